//! The worth of the cube by Janowski's method: between a dead cube, and one that is always turned at the very point
//! where taking and dropping cost the same.

use spielwerk_games::puff::{Board, MAX_CUBE, STONES};

use super::chances::Chances;

/// How much of a perfectly timed cube's worth a real one has, where luck comes in leaps.
pub(super) const CUBE_EFFICIENCY: f64 = 0.68;
/// Redoubles beyond so many hardly move the take point.
const REDOUBLES: u32 = 5;

/// The [`CUBE_EFFICIENCY`] of this position. A short race swings more with each throw, and in the last throws no time is
/// left to use the cube.
pub(super) fn efficiency(board: Board) -> f64 {
    if board.has_contact() {
        return CUBE_EFFICIENCY;
    }
    let (pips, fewest) = (board.own.pips().min(board.other.pips()), STONES - board.own.off().max(board.other.off()));
    (0.55 + f64::from(pips) / 800.0).clamp(0.6, 0.7) * (f64::from(fewest.saturating_sub(2)) / 4.0).min(1.0)
}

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
