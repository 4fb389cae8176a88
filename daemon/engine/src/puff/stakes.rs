//! What chances are worth, given the cube and the match score.

use spielwerk_games::{
    Color, Game,
    puff::{MAX_CUBE, Move, Phase, Position, Puff},
};

use super::{
    chances::Chances,
    cube::{Access, Cubeful, efficiency},
    match_equity::MatchEquity,
};

/// What each of the [`Chances`] adds to the score while the cube stays where it is.
#[derive(Clone, Copy)]
pub(super) struct GammonValues(Chances);

impl GammonValues {
    #[inline]
    pub(super) fn of(&self, chances: Chances) -> f64 {
        (0..3).map(|at| self.0.wins[at] * chances.wins[at] + self.0.losses[at] * chances.losses[at]).sum()
    }
}

/// Chances, and their worth when each side turns the cube as a search has found it should.
#[derive(Clone, Copy, Default)]
pub(super) struct Outlook {
    pub(super) chances: Chances,
    /// With the cube as it is, and after the double that is in question, if one is.
    pub(super) scores: [f64; 2],
}

impl Outlook {
    pub(super) fn add(&mut self, other: Self, weight: f64) {
        self.chances.add(other.chances, weight);
        self.scores = [0, 1].map(|at| self.scores[at] + weight * other.scores[at]);
    }
}

#[derive(Clone, Copy)]
pub(super) struct Cube {
    value: i64,
    access: Access,
}

/// The cube as it is, and after the double that is in question, if one is.
pub(super) type Cubes = [Option<Cube>; 2];

/// The stakes of one game for a position's viewer. Its scores are points: in a match, the chances of winning it are
/// scaled so that a single game at the present cube is worth the cube's value.
pub(super) struct Stakes<'a> {
    side: Color,
    /// The table, and the points that this side and the other still need.
    in_match: Option<(&'a MatchEquity, [i64; 2])>,
    cube: i64,
    access: Access,
    /// Who owns the cube if the double that is in question is taken.
    taker: Option<Access>,
    jacoby: bool,
}

impl<'a> Stakes<'a> {
    pub(super) fn new(game: &Puff, position: &Position, table: &'a MatchEquity) -> Self {
        let side = position.viewer();
        let in_match = game.stakes(position, None).score.map(|score| {
            let needs = [score.white, score.black].map(|points| i64::from(score.length - points));
            (table, [needs[side as usize], needs[!side as usize]])
        });
        let access = match position.cube().owner {
            _ if !game.has_live_cube(position) => Access::Nobody,
            None => Access::Both,
            Some(owner) if owner == side => Access::Own,
            Some(_) => Access::Other,
        };
        let taker = match position.phase() {
            Phase::MayDouble => Some(Access::Other),
            Phase::Doubled => Some(Access::Own),
            _ => None,
        };
        Self { side, in_match, cube: position.cube().value.into(), access, taker, jacoby: game.options().jacoby }
    }

    pub(super) fn cube(&self) -> f64 {
        self.cube as f64
    }

    /// The chance of winning the match that a score stands for.
    pub(super) fn match_chance(&self, score: f64) -> Option<f64> {
        let (table, needs) = self.in_match?;
        let [won, lost] = [self.cube, -self.cube].map(|points| table.after(needs, points));
        Some((1.0 + lost + (won - lost) * (1.0 + score / self.cube()) / 2.0) / 2.0)
    }

    pub(super) fn worth(&self, points: i64) -> f64 {
        let Some((table, needs)) = self.in_match else { return points as f64 };
        let [won, lost, after] = [self.cube, -self.cube, points].map(|points| table.after(needs, points));
        // In a hopeless match the difference vanishes in rounding, and it might as well be played for points.
        if won - lost < 1e-12 { points as f64 } else { self.cube() * (2.0 * (after - lost) / (won - lost) - 1.0) }
    }

    fn equity(&self, position: &Position, chances: Chances, Cube { value, access }: Cube) -> f64 {
        let cubeful = Cubeful { chances, worth: &|points| self.worth(points), jacoby: self.jacoby };
        cubeful.equity(value, access, if access == Access::Nobody { 0.0 } else { efficiency(position.board()) })
    }

    /// The cube of each of an outlook's scores.
    pub(super) fn cubes(&self) -> Cubes {
        let turned = self.taker.map(|taker| Cube { value: 2 * self.cube, access: taker });
        [Some(Cube { value: self.cube, access: self.access }), turned]
    }

    /// The outlook by the chances alone, with the cube not turned before this position's throw.
    pub(super) fn outlook(&self, position: &Position, chances: Chances) -> Outlook {
        self.outlook_under(self.cubes(), position, chances)
    }

    /// Where there is no cube, the score is 0.
    pub(super) fn outlook_under(&self, cubes: Cubes, position: &Position, chances: Chances) -> Outlook {
        Outlook { chances, scores: cubes.map(|cube| cube.map_or(0.0, |cube| self.equity(position, chances, cube))) }
    }

    /// The score after a double by the position's viewer and the right answer to it, if that is better for the viewer
    /// than the score `undoubled`. With it comes the new cube, unless the double is dropped.
    fn double(
        &self,
        position: &Position,
        chances: Chances,
        cube: Cube,
        undoubled: impl FnOnce() -> f64,
    ) -> Option<(f64, Option<Cube>)> {
        let (doubler, taker, sign) = match position.viewer() == self.side {
            true => (Access::Own, Access::Other, 1),
            false => (Access::Other, Access::Own, -1),
        };
        let has_access = cube.access == doubler || cube.access == Access::Both;
        if !has_access || cube.value >= MAX_CUBE.into() || position.phase() == Phase::Lost {
            return None;
        }
        let turned = Cube { value: 2 * cube.value, access: taker };
        let (taken, dropped) = (self.equity(position, chances, turned), self.worth(sign * cube.value));
        let doubler_prefers = |one: f64, other: f64| if sign > 0 { one > other } else { one < other };
        let answered = if doubler_prefers(taken, dropped) { (dropped, None) } else { (taken, Some(turned)) };
        doubler_prefers(answered.0, undoubled()).then_some(answered)
    }

    /// Lets the position's viewer double before its throw, where it gains by that.
    pub(super) fn with_option_to_double(&self, position: &Position, mut outlook: Outlook) -> Outlook {
        for (score, cube) in outlook.scores.iter_mut().zip(self.cubes().into_iter().flatten()) {
            *score = self.double(position, outlook.chances, cube, || *score).map_or(*score, |(doubled, _)| doubled);
        }
        outlook
    }

    /// Plays the cube action before this position's throw. A drop removes its cube, and gives the scores returned.
    pub(super) fn play_cube_action(&self, cubes: &mut Cubes, position: &Position, chances: Chances) -> Outlook {
        let mut dropped = Outlook::default();
        for (slot, final_score) in cubes.iter_mut().zip(&mut dropped.scores) {
            if let Some(cube) = *slot
                && let Some((score, turned)) =
                    self.double(position, chances, cube, || self.equity(position, chances, cube))
            {
                (*slot, *final_score) = (turned, if turned.is_none() { score } else { 0.0 });
            }
        }
        dropped
    }

    /// The score of a move that leads to this position. The other side answers a double as it should.
    pub(super) fn of_move(&self, mv: &Move, position: &Position, chances: Chances) -> f64 {
        self.of_cube_action(mv, self.outlook(position, chances))
    }

    /// The score of a move by the average outlook after the position's throws.
    pub(super) fn of_searched_move(&self, mv: &Move, position: &Position, outlook: Outlook) -> f64 {
        let may_double = position.phase() == Phase::MayDouble;
        self.of_cube_action(mv, if may_double { self.with_option_to_double(position, outlook) } else { outlook })
    }

    pub(super) fn of_cube_action(&self, mv: &Move, Outlook { scores: [kept, turned], .. }: Outlook) -> f64 {
        match mv {
            Move::Double => turned.min(self.cube()),
            Move::Take => turned,
            Move::Drop => -self.cube(),
            _ => kept,
        }
    }

    /// The score of the position that these are the stakes of, after the best cube action.
    pub(super) fn of_position(&self, position: &Position, chances: Chances) -> f64 {
        let outlook = self.outlook(position, chances);
        let [one, other] = match position.phase() {
            Phase::MayDouble => [Move::NoDouble, Move::Double],
            Phase::Doubled => [Move::Take, Move::Drop],
            _ => return outlook.scores[0],
        };
        self.of_cube_action(&one, outlook).max(self.of_cube_action(&other, outlook))
    }

    pub(super) fn gammon_values(&self) -> GammonValues {
        let counted = if self.jacoby && self.access == Access::Both { 1 } else { 3 };
        let worth =
            |degree: i64, sign: i64| if degree == 0 { 0.0 } else { self.worth(sign * degree.min(counted) * self.cube) };
        let [wins, losses] = [1, -1].map(|sign| [1, 2, 3].map(|degree| worth(degree, sign) - worth(degree - 1, sign)));
        GammonValues(Chances { wins, losses })
    }
}
