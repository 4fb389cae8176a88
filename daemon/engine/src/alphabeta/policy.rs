//! What the search needs to know of a game, beyond its rules and its evaluation. The two sides must move in turn.

use spielwerk_games::{Game, Notation};

use super::Score;
use crate::blocks::DamagedBlock;

pub(super) type Position<P> = <<P as SearchPolicy>::Game as Game>::Position;
pub(super) type Move<P> = <<P as SearchPolicy>::Game as Game>::Move;

/// Which moves to try first, where a line may be cut short, and what is known without a search.
pub(crate) trait SearchPolicy: Send + Sync + 'static {
    type Game: Notation;

    /// Without selectivity, the score at each depth is exactly the minimax value.
    const SELECTIVE: bool = true;

    fn game(&self) -> &Self::Game;

    /// One more than the highest [`history_index`](SearchPolicy::history_index).
    fn history_size(&self) -> usize;

    /// A small number that like moves share, so that what was good elsewhere is tried first.
    fn history_index(&self, position: &Position<Self>, mv: &Move<Self>) -> usize;

    /// Roughly the material that the move wins: 0 for a quiet move.
    fn gain(&self, position: &Position<Self>, mv: &Move<Self>) -> Score;

    fn tension(&self, position: &Position<Self>) -> Tension;

    /// Of a [forced](Tension::Forced) position's moves, which begin at `first`, drops some that lose at once, but never all.
    fn keep_evasions(&self, _position: &Position<Self>, _moves: &mut Vec<Move<Self>>, _first: usize) {}

    /// Whether a quiet move seems to threaten a win.
    fn threatens(&self, _position: &Position<Self>, _mv: &Move<Self>) -> bool {
        false
    }

    /// Whether a quiet move leaves its piece to be taken for nothing.
    fn hangs(&self, _position: &Position<Self>, _mv: &Move<Self>) -> bool {
        false
    }

    /// Appends the moves that quiescence tries where the mover may stand pat.
    fn generate_noisy(&self, _position: &Position<Self>, _moves: &mut Vec<Move<Self>>) {}

    /// The position after a null move, unless zugzwang is likely.
    fn null_move(&self, _position: &Position<Self>) -> Option<Position<Self>> {
        None
    }

    /// What endgame tables say of the position, with so many plies left without progress.
    fn probe(&self, _position: &Position<Self>, _plies_left: i32) -> Result<Option<Known>, DamagedBlock> {
        Ok(None)
    }

    /// What is added to the value of a move, to steer a search that is not selective.
    fn bonus(&self, _mv: &Move<Self>, _after: &Position<Self>) -> Score {
        0
    }
}

/// How far the static evaluation of a position can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tension {
    /// The mover has a move, and can expect the evaluation at least.
    Quiet,
    /// The mover stands to lose something, so a high evaluation is no reason to skip the search.
    Threatened,
    /// The evaluation means nothing: the mover must capture, must parry a threat to win, or has no move at all.
    Forced,
    /// The mover wins with its next move.
    Winning,
}

impl Tension {
    #[inline(always)]
    pub(crate) fn allows_standing_pat(self) -> bool {
        matches!(self, Self::Quiet | Self::Threatened)
    }
}

/// What endgame tables say of a position. The `plies` are those to the end if there were no limit to the plies without
/// progress. The mover wins if they are odd, and else loses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Known {
    Draw,
    /// The end comes before the limit can.
    Mate {
        plies: u8,
    },
    /// The winner can make progress in time, though the limit may force it onto a longer way.
    Decided {
        plies: u8,
        to_progress: u8,
    },
    /// The tables cannot tell whether the win comes in time.
    Unsure {
        plies: u8,
    },
}
