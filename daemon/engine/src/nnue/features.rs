//! How an NNUE sees a game.

use spielwerk_games::{Color, Game};

use super::{Architecture, Tallies};
use crate::alphabeta::Score;

/// The feature that is never on. Its weights are zero.
pub(crate) const NO_FEATURE: usize = 0;
/// How many accumulators a thread keeps.
pub(super) const ACCUMULATORS: usize = 4;

pub(super) type Position<F> = <<F as FeatureSet>::Game as Game>::Position;
pub(super) type Move<F> = <<F as FeatureSet>::Game as Game>::Move;

/// A game's features, always from the side of the mover.
pub(crate) trait FeatureSet: Send + Sync + 'static {
    type Game: Game;
    /// The position that an accumulator stands for. The default is the empty board.
    type Seen: Copy + Default + Send;

    /// As in the [`Architecture`].
    const PERSPECTIVES: usize = 1;

    fn architecture(&self) -> Architecture;
    /// The score, in hundredths of a piece, at which the odds of winning are e to 1.
    fn scale(&self) -> Score;
    /// The score that the net corrects. It keeps a lead in order where the odds no longer tell.
    fn material(&self, position: &Position<Self>) -> Score;
    fn pieces(&self, position: &Position<Self>, color: Color) -> Vec<(&'static str, i32)>;
    fn output_bucket(&self, position: &Position<Self>) -> usize;
    /// The accumulator to use, below [`ACCUMULATORS`]. Positions that share one differ in few features when they are
    /// near in the tree.
    fn accumulator(&self, position: &Position<Self>) -> usize;
    /// Brings `seen` up to a position of the same accumulator, and names each feature that goes with one that comes.
    fn update(&self, seen: &mut Self::Seen, position: &Position<Self>, swap: impl FnMut(usize, usize));

    /// The position's other features, which come last.
    #[inline(always)]
    fn tallies(&self, _position: &Position<Self>) -> Tallies {
        Tallies::default()
    }

    /// The position with the other side to move, for a second perspective.
    #[inline(always)]
    fn passed(&self, position: &Position<Self>) -> Position<Self> {
        *position
    }

    /// The feature that stands for the same in the second perspective.
    fn opposite(&self, feature: usize) -> usize {
        feature
    }

    /// Whether the search asks the net for the position's value.
    fn is_evaluated(&self, _position: &Position<Self>) -> bool {
        true
    }

    /// The policy head's row for a quiet move, if the architecture has that head.
    #[inline(always)]
    fn move_kind(&self, _position: &Position<Self>, _mv: &Move<Self>) -> usize {
        0
    }

    /// The feature that stands for the same in the mirror image, if that is as good.
    fn mirrored(&self, feature: usize) -> usize {
        feature
    }
}
