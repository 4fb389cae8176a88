//! What chances are worth, given the cube and the match score.
//!
//! The cube is valued by Janowski's method: between a dead cube, and one that is always turned at the very point where
//! taking and dropping cost the same.

use std::cell::OnceCell;

use spielwerk_games::{
    Color, Game,
    puff::{MAX_CUBE, Position, Puff, STONES},
};

use super::{chances::Chances, match_equity::MatchEquity};

/// How much of a perfectly timed cube's worth a real one has, where luck comes in leaps.
pub(super) const CUBE_EFFICIENCY: f64 = 0.68;
/// Redoubles beyond so many hardly move the take point.
const REDOUBLES: u32 = 5;

/// Who may turn the cube, from the view of the side whose chances are valued.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Access {
    Nobody,
    Own,
    Other,
    Both,
}

/// The worth of a game that may still be doubled.
pub(super) struct Cubeful<'a> {
    pub(super) chances: Chances,
    /// The worth of winning so many points, or of losing them if negative.
    pub(super) worth: &'a dyn Fn(i64) -> f64,
    pub(super) jacoby: bool,
}

/// A rising line through four points, each a probability of winning and a worth.
type Curve = [(f64, f64); 4];

impl Cubeful<'_> {
    pub(super) fn equity(&self, cube: i64, access: Access, efficiency: f64) -> f64 {
        let (win, live) = (self.chances.wins[0], self.curve(cube, access, REDOUBLES));
        let dead = along(&[live[0], live[3]], win);
        dead + efficiency * (along(&live, win) - dead)
    }

    /// With a perfectly timed cube, the worth runs straight between a loss, a drop, a cash and a win.
    fn curve(&self, cube: i64, access: Access, redoubles: u32) -> Curve {
        let worth = self.worth;
        let average = |degrees: [f64; 3], cube: i64| {
            let share = |degree: usize| match self.jacoby && access == Access::Both || degrees[0] == 0.0 {
                true => 0.0,
                false => degrees[degree] / degrees[0],
            };
            worth(cube) + share(1) * (worth(2 * cube) - worth(cube)) + share(2) * (worth(3 * cube) - worth(2 * cube))
        };
        let doubling_point = |doubler: Access, taker: Access, stake: i64| {
            let has_access = access == doubler || access == Access::Both;
            let gains = redoubles > 0 && cube < MAX_CUBE.into() && worth(2 * stake) != worth(stake);
            let by_worth = || self.curve(2 * cube, taker, redoubles - 1).map(|(win, worth)| (worth, win));
            (has_access && gains).then(|| (along(&by_worth(), worth(stake)), worth(stake)))
        };
        let (loss, win) = ((0.0, average(self.chances.losses, -cube)), (1.0, average(self.chances.wins, cube)));
        let drop = doubling_point(Access::Other, Access::Own, -cube).unwrap_or(loss);
        let cash = doubling_point(Access::Own, Access::Other, cube).unwrap_or(win);
        [loss, drop, cash, win]
    }
}

/// The line through these points at `x`, and level beyond its ends.
fn along(points: &[(f64, f64)], x: f64) -> f64 {
    match points.iter().position(|point| point.0 > x) {
        None => points[points.len() - 1].1,
        Some(0) => points[0].1,
        Some(after) => {
            let ((x0, y0), (x1, y1)) = (points[after - 1], points[after]);
            y0 + (y1 - y0) * (x - x0) / (x1 - x0)
        }
    }
}

/// What each of the [`Chances`] adds to the score while the cube stays where it is.
#[derive(Clone, Copy)]
pub(super) struct Prices(Chances);

impl Prices {
    #[inline]
    pub(super) fn of(&self, chances: Chances) -> f64 {
        (0..3).map(|at| self.0.wins[at] * chances.wins[at] + self.0.losses[at] * chances.losses[at]).sum()
    }
}

/// The stakes of one game for one side. Its scores are points: in a match, the chances of winning it are scaled so that
/// a single game at the present cube is worth the cube's value.
pub(super) struct Stakes<'a> {
    /// The table, and the points that this side and the other still need.
    in_match: Option<(&'a MatchEquity, [i64; 2])>,
    cube: i64,
    access: Access,
    efficiency: f64,
    jacoby: bool,
}

impl<'a> Stakes<'a> {
    pub(super) fn new(game: &Puff, position: &Position, side: Color, table: &'a OnceCell<MatchEquity>) -> Self {
        let in_match = game.stakes(position, None).score.map(|score| {
            let needs = [score.white, score.black].map(|points| i64::from(score.length - points));
            (table.get_or_init(|| MatchEquity::new(game.options())), [needs[side as usize], needs[!side as usize]])
        });
        let access = match position.cube().owner {
            _ if !game.has_live_cube(position) => Access::Nobody,
            None => Access::Both,
            Some(owner) if owner == side => Access::Own,
            Some(_) => Access::Other,
        };
        // In the last throws no time is left to use the cube.
        let fewest = STONES - position.board().own.off().max(position.board().other.off());
        let efficiency = CUBE_EFFICIENCY * (f64::from(fewest.saturating_sub(2)) / 4.0).min(1.0);
        Self { in_match, cube: position.cube().value.into(), access, efficiency, jacoby: game.options().jacoby }
    }

    pub(super) fn cube(&self) -> f64 {
        self.cube as f64
    }

    fn worth(&self, points: i64) -> f64 {
        let Some((table, needs)) = self.in_match else { return points as f64 };
        let [won, lost, after] = [self.cube, -self.cube, points].map(|points| table.after(needs, points));
        // In a hopeless match the difference vanishes in rounding, and it might as well be played for points.
        if won - lost < 1e-12 { points as f64 } else { self.cube() * (2.0 * (after - lost) / (won - lost) - 1.0) }
    }

    fn equity_at(&self, chances: Chances, cube: i64, access: Access) -> f64 {
        Cubeful { chances, worth: &|points| self.worth(points), jacoby: self.jacoby }.equity(
            cube,
            access,
            self.efficiency,
        )
    }

    /// With the cube where it is.
    pub(super) fn equity(&self, chances: Chances) -> f64 {
        self.equity_at(chances, self.cube, self.access)
    }

    /// After a double that the other side answers as it should.
    pub(super) fn doubling(&self, chances: Chances) -> f64 {
        self.equity_at(chances, 2 * self.cube, Access::Other).min(self.cube())
    }

    pub(super) fn taking(&self, chances: Chances) -> f64 {
        self.equity_at(chances, 2 * self.cube, Access::Own)
    }

    pub(super) fn prices(&self) -> Prices {
        let counted = if self.jacoby && self.access == Access::Both { 1 } else { 3 };
        let worth =
            |degree: i64, sign: i64| if degree == 0 { 0.0 } else { self.worth(sign * degree.min(counted) * self.cube) };
        let [wins, losses] = [1, -1].map(|sign| [1, 2, 3].map(|degree| worth(degree, sign) - worth(degree - 1, sign)));
        Prices(Chances { wins, losses })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_take_point_is_a_quarter_with_a_dead_cube_and_a_fifth_with_a_perfect_one() {
        for (win, efficiency) in [(0.25, 0.0), (0.2, 1.0)] {
            let chances = Chances { wins: [win, 0.0, 0.0], losses: [1.0 - win, 0.0, 0.0] };
            let cubeful = Cubeful { chances, worth: &|points| points as f64, jacoby: false };
            assert!((cubeful.equity(2, Access::Own, efficiency) + 1.0).abs() < 0.002);
        }
    }
}
