//! How a game is expected to end, the cube aside.

use crate::Probabilities;

/// One side's probabilities of winning and of losing, each at least a single game, a gammon and a backgammon.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Chances {
    pub wins: [f64; 3],
    pub losses: [f64; 3],
}

impl Chances {
    #[inline]
    pub(super) fn certain_loss(degree: u32) -> Self {
        Self { wins: [0.0; 3], losses: [1, 2, 3].map(|least| f64::from(degree >= least)) }
    }

    /// The other side's chances, if the condition holds.
    #[inline]
    pub fn turned_if(self, condition: bool) -> Self {
        if condition { Self { wins: self.losses, losses: self.wins } } else { self }
    }

    /// The points to expect without a cube.
    #[inline]
    pub fn points(&self, gammons: bool) -> f64 {
        (0..if gammons { 3 } else { 1 }).map(|degree| self.wins[degree] - self.losses[degree]).sum()
    }

    pub fn add(&mut self, other: Self, weight: f64) {
        for degree in 0..3 {
            self.wins[degree] += weight * other.wins[degree];
            self.losses[degree] += weight * other.losses[degree];
        }
    }

    /// The nearest chances that can be, for an estimate that noise or rounding may have pushed beyond them.
    pub(super) fn made_possible(self) -> Self {
        let nested = |any: f64, [_, gammon, backgammon]: [f64; 3]| {
            let gammon = gammon.clamp(0.0, any);
            [any, gammon, backgammon.clamp(0.0, gammon)]
        };
        let win = self.wins[0].clamp(0.0, 1.0);
        Self { wins: nested(win, self.wins), losses: nested(1.0 - win, self.losses) }
    }

    pub(super) fn probabilities(self) -> Probabilities {
        let Self { wins: [win, win_gammon, win_backgammon], losses: [_, lose_gammon, lose_backgammon] } =
            self.made_possible();
        Probabilities { win, win_gammon, win_backgammon, lose_gammon, lose_backgammon }
    }
}
