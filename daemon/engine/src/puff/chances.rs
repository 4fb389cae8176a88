//! How a game is expected to end, the cube aside, and who estimates that.

use spielwerk_games::{
    Color,
    options::Settings,
    puff::{Phase, Position, Puff},
};

use crate::Probabilities;

/// A static evaluation.
pub(super) trait Evaluator: Send + Sync {
    /// The chances of the position's viewer, as if it were about to throw. The game is not over.
    fn chances(&self, game: &Puff, position: &Position) -> Chances;

    /// What the chances were derived from.
    fn terms(&self, game: &Puff, position: &Position) -> Settings;

    /// White's chances, which are certain once a side has borne off.
    #[inline]
    fn for_white(&self, game: &Puff, position: &Position) -> Chances {
        let for_viewer = match position.phase() {
            Phase::Lost => Chances::certain_loss(game.degree_of_loss(position.board().own)),
            _ => self.chances(game, position),
        };
        for_viewer.turned_for(position.viewer())
    }
}

/// One side's probabilities of winning and of losing, each at least a single game, a gammon and a backgammon.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Chances {
    pub(super) wins: [f64; 3],
    pub(super) losses: [f64; 3],
}

impl Chances {
    fn certain_loss(degree: u32) -> Self {
        Self { wins: [0.0; 3], losses: [1, 2, 3].map(|least| f64::from(degree >= least)) }
    }

    /// Turns White's chances into this colour's, and this colour's into White's.
    #[inline]
    pub(super) fn turned_for(self, color: Color) -> Self {
        if color == Color::White { self } else { Self { wins: self.losses, losses: self.wins } }
    }

    pub(super) fn add(&mut self, other: Self, weight: f64) {
        for degree in 0..3 {
            self.wins[degree] += weight * other.wins[degree];
            self.losses[degree] += weight * other.losses[degree];
        }
    }

    pub(super) fn probabilities(self) -> Probabilities {
        // A sum over 21 throws can exceed 1 in its last digit.
        let [[win, win_gammon, win_backgammon], [_, lose_gammon, lose_backgammon]] =
            [self.wins, self.losses].map(|side| side.map(|probability| probability.min(1.0)));
        Probabilities { win, win_gammon, win_backgammon, lose_gammon, lose_backgammon }
    }
}
