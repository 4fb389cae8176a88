//! The learned evaluation of the games without dice: a small quantised net that corrects the count of material.
//!
//! A position switches on a few inputs, whose columns are summed. Each sum is clipped and multiplied by another, so a
//! unit can stand for two things being true at once. One of several heads, chosen by the game's stage, then takes the
//! products through [`HEAD_UNITS`] units to the log-odds of a win.

mod evaluation;
mod head;
mod parameters;

pub use parameters::{HEAD_UNITS, MAX_HEAD_WEIGHT, Parameters, Shape};
use spielwerk_games::{Color, Game, Table};

pub(crate) use self::{evaluation::Learned, parameters::Quantised};
use crate::alphabeta::{Score, Tactics, Tension};

/// The input that is never on. Its column is zero.
pub(crate) const NO_INPUT: usize = 0;
/// How many sets of sums a search keeps.
pub(crate) const PLACES: usize = 4;

type Position<I> = <<I as Inputs>::Game as Game>::Position;

/// How a net sees a game, always from the side of the mover.
pub(crate) trait Inputs: Send + Sync + 'static {
    type Game: Tactics;
    /// What a set of sums holds. The default is the empty board.
    type Seen: Copy + Default + Send;

    fn game(&self) -> &Self::Game;
    fn shape(&self) -> Shape;
    /// The score, in hundredths of a piece, at which the odds of winning are e to 1.
    fn scale(&self) -> Score;
    /// What the net corrects. It keeps a lead in order where the odds no longer tell.
    fn material(&self, position: &Position<Self>) -> Score;
    fn pieces(&self, position: &Position<Self>, color: Color) -> Vec<(&'static str, i32)>;
    fn head(&self, position: &Position<Self>) -> usize;
    /// Positions with the same place, below [`PLACES`], differ in few inputs when they are near in the tree.
    fn place(&self, position: &Position<Self>) -> usize;
    /// Brings `seen` up to a position of the same place, and names each input that goes with one that comes.
    fn update(&self, seen: &mut Self::Seen, position: &Position<Self>, swap: impl FnMut(usize, usize));

    /// The input that stands for the same in the mirror image, if that is as good.
    fn mirrored(&self, input: usize) -> usize {
        input
    }
}

/// How the game and rules of this table are shown to a net, if one of this kind evaluates it.
pub fn encoder(table: &dyn Table) -> Option<Box<dyn Encoder>> {
    match table.name() {
        "checkers" => Some(crate::checkers::encoder(table)),
        "duell" => Some(crate::duell::encoder(table)),
        _ => None,
    }
}

/// What training needs of a game's inputs.
pub trait Encoder: Send + Sync {
    fn shape(&self) -> Shape;
    /// The log-odds of a win at a score of 1.
    fn odds_per_unit(&self) -> f32;
    /// For each input, the one of the mirror image.
    fn mirror(&self) -> Vec<u16>;
    /// Appends the inputs that are on, unless the position is too wild to learn from when `best` is its best move.
    fn encode(&self, table: &dyn Table, best: usize, inputs: &mut Vec<u16>) -> Option<Encoded>;
}

pub struct Encoded {
    pub head: usize,
    /// The log-odds that the net's output is added to.
    pub material: f32,
}

impl<I: Inputs> Encoder for I {
    fn shape(&self) -> Shape {
        Inputs::shape(self)
    }

    fn odds_per_unit(&self) -> f32 {
        100.0 / self.scale() as f32
    }

    fn mirror(&self) -> Vec<u16> {
        (0..Inputs::shape(self).inputs).map(|input| self.mirrored(input) as u16).collect()
    }

    fn encode(&self, table: &dyn Table, best: usize, inputs: &mut Vec<u16>) -> Option<Encoded> {
        let (game, history) = (self.game(), table.typed::<I::Game>());
        let position = history.current();
        let may_stand = matches!(game.tension(position), Tension::Quiet | Tension::Threatened);
        (may_stand && game.gain(position, &history.legal()[best]) == 0).then(|| {
            self.update(&mut I::Seen::default(), position, |_, on| {
                inputs.extend((on != NO_INPUT).then_some(on as u16))
            });
            Encoded { head: self.head(position), material: self.material(position) as f32 / self.scale() as f32 }
        })
    }
}
