//! The worth of the cube by Janowski's method: between a dead cube, and one that is always turned at the very point
//! where taking and dropping cost the same.

use spielwerk_games::puff::MAX_CUBE;

use super::chances::Chances;

/// The values that the cube can show.
const LEVELS: usize = MAX_CUBE.ilog2() as usize + 1;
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

impl Access {
    /// From the other side's view, if the condition holds.
    pub(super) fn turned_if(self, condition: bool) -> Self {
        match self {
            Self::Own if condition => Self::Other,
            Self::Other if condition => Self::Own,
            access => access,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Cube {
    /// Its value is 2 to this power.
    pub(super) level: usize,
    pub(super) access: Access,
}

impl Cube {
    pub(super) fn value(self) -> f64 {
        f64::from(1 << self.level)
    }

    /// The cube after a double by [`Access::Own`] or [`Access::Other`] is taken, if that side may double.
    pub(super) fn turned_by(self, doubler: Access) -> Option<Self> {
        let may_double = (self.access == doubler || self.access == Access::Both) && self.level + 1 < LEVELS;
        may_double.then(|| Self { level: self.level + 1, access: doubler.turned_if(true) })
    }
}

/// What a game's results are worth at each value of the cube.
pub(super) struct Ladder {
    /// What a single game is worth, and what a gammon and then a backgammon add to that.
    steps: [Chances; LEVELS],
    jacoby: bool,
}

/// A rising line through four points, each a probability of winning and a worth.
type Curve = [(f64, f64); 4];

impl Ladder {
    /// From this level up. `worth` is that of winning so many points, or of losing them if negative.
    pub(super) fn new(lowest: usize, jacoby: bool, worth: impl Fn(i64) -> f64) -> Self {
        let mut steps = [Chances::default(); LEVELS];
        for (level, steps) in steps.iter_mut().enumerate().skip(lowest) {
            let [wins, losses] = [1 << level, -1 << level].map(|cube: i64| {
                let (single, gammon, backgammon) = (worth(cube), worth(2 * cube), worth(3 * cube));
                [single, gammon - single, backgammon - gammon]
            });
            *steps = Chances { wins, losses };
        }
        Self { steps, jacoby }
    }

    /// The worth of a double by this side that is dropped.
    pub(super) fn cash(&self, cube: Cube, doubler: Access) -> f64 {
        self.steps[cube.level].turned_if(doubler == Access::Other).wins[0]
    }

    /// `efficiency` is how much of a perfectly timed cube's worth a real one has, where luck comes in leaps.
    #[inline]
    pub(super) fn equity(&self, chances: Chances, cube: Cube, efficiency: f64) -> f64 {
        let [losses, wins] = self.totals(&chances, cube);
        let dead = losses + wins;
        if cube.access == Access::Nobody {
            return dead;
        }
        let given = |[any, gammon, backgammon]: [f64; 3]| {
            let scale = if any > 0.0 { 1.0 / any } else { 0.0 };
            [1.0, gammon * scale, backgammon * scale]
        };
        let shares = Chances { wins: given(chances.wins), losses: given(chances.losses) };
        dead + efficiency * (along(&self.curve(&shares, cube, REDOUBLES), chances.wins[0]) - dead)
    }

    /// What the losses and the wins contribute while the cube stays where it is.
    #[inline]
    fn totals(&self, chances: &Chances, cube: Cube) -> [f64; 2] {
        let (steps, gammons_count) = (&self.steps[cube.level], !self.jacoby || cube.access != Access::Both);
        let total = |steps: &[f64; 3], chances: &[f64; 3]| {
            let gammons = steps[1] * chances[1] + steps[2] * chances[2];
            steps[0] * chances[0] + if gammons_count { gammons } else { 0.0 }
        };
        [total(&steps.losses, &chances.losses), total(&steps.wins, &chances.wins)]
    }

    /// With a perfectly timed cube, the worth runs straight between a loss, a drop, a cash and a win. `shares` are the
    /// chances given a win and given a loss.
    fn curve(&self, shares: &Chances, cube: Cube, redoubles: u32) -> Curve {
        let doubling_point = |doubler: Access| {
            // Where a gammon adds nothing, neither does a double.
            let gains = redoubles > 0 && self.steps[cube.level].turned_if(doubler == Access::Other).wins[1] != 0.0;
            let [a, b, c, d] = self.curve(shares, cube.turned_by(doubler).filter(|_| gains)?, redoubles - 1);
            let cash = self.cash(cube, doubler);
            Some((along(&[(a.1, a.0), (b.1, b.0), (c.1, c.0), (d.1, d.0)], cash), cash))
        };
        let [loss, win] = self.totals(shares, cube);
        let (loss, win) = ((0.0, loss), (1.0, win));
        [loss, doubling_point(Access::Other).unwrap_or(loss), doubling_point(Access::Own).unwrap_or(win), win]
    }
}

/// The line through these points at `x`, and level beyond its ends.
#[inline]
fn along(points: &Curve, x: f64) -> f64 {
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
        let (ladder, cube) = (Ladder::new(0, false, |points| points as f64), Cube { level: 1, access: Access::Own });
        for (win, efficiency) in [(0.25, 0.0), (0.2, 1.0)] {
            let chances = Chances { wins: [win, 0.0, 0.0], losses: [1.0 - win, 0.0, 0.0] };
            assert!((ladder.equity(chances, cube, efficiency) + 1.0).abs() < 0.002);
        }
    }
}
