//! What chances are worth, given the cube and the match score.

use spielwerk_games::{
    Color, Game,
    puff::{Move, Phase, Position, Puff},
};

use super::{
    chances::Chances,
    cube::{Access, Cube, Ladder},
    efficiency,
    match_equity::MatchEquity,
    outlook::{Cubes, Outlook},
    two_sided::{self, Solved},
};

/// The table, and the points that this side and the other still need.
type InMatch<'a> = Option<(&'a MatchEquity, [i64; 2])>;

/// The stakes of one game for a position's viewer. Its scores are points: in a match, the chances of winning it are
/// scaled so that a single game at the present cube is worth the cube's value.
pub(super) struct Stakes<'a> {
    side: Color,
    in_match: InMatch<'a>,
    /// The cube as it is, and after the double that is in question, if one is.
    pub(super) cubes: Cubes,
    ladder: Ladder,
    has_table: bool,
    pub(super) beavers: bool,
    /// Whether the other side may answer in kind if this one doubles, or beavers.
    may_be_beavered: bool,
}

impl<'a> Stakes<'a> {
    pub(super) fn new(game: &Puff, position: &Position, table: &'a MatchEquity) -> Self {
        let (side, rules, value) = (position.viewer(), game.options(), position.cube().value);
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
        let (taker, may_be_beavered) = match position.phase() {
            Phase::MayDouble => (Some(Access::Other), game.allows_beaver(value)),
            Phase::Doubled => (Some(Access::Own), game.allows_beaver(2 * value)),
            Phase::Beavered | Phase::Raccooned => (Some(access), false),
            _ => (None, false),
        };
        let level = value.ilog2() as usize;
        let turned = taker.map(|access| Cube { level: level + 1, access });
        Self {
            side,
            in_match,
            cubes: [Cube { level, access }].into_iter().chain(turned).collect(),
            ladder: Ladder::new(level, rules.jacoby, |points| worth(in_match, value.into(), points)),
            has_table: rules.bears_off_as_backgammon(),
            beavers: game.allows_beaver(value),
            may_be_beavered,
        }
    }

    pub(super) fn cube(&self) -> f64 {
        self.cubes[0].value()
    }

    /// The chance of winning the match that a score stands for.
    pub(super) fn match_chance(&self, score: f64) -> Option<f64> {
        let (table, needs) = self.in_match?;
        let [won, lost] = [1, -1].map(|sign| table.after(needs, sign * self.cube() as i64));
        Some((1.0 + lost + (won - lost) * (1.0 + score / self.cube()) / 2.0) / 2.0)
    }

    pub(super) fn worth(&self, points: i64) -> f64 {
        worth(self.in_match, self.cube() as i64, points)
    }

    /// Whether no search could change the position's score: the game is over, or the two-sided table has it.
    #[inline]
    pub(super) fn is_exact(&self, position: &Position) -> bool {
        position.phase() == Phase::Lost || self.has_table && self.fits_table() && two_sided::covers(position.board())
    }

    fn fits_table(&self) -> bool {
        self.in_match.is_none() || self.cubes[0].access == Access::Nobody
    }

    /// The score by the chances alone, with the cube not turned before this position's throw.
    #[inline]
    pub(super) fn equity(&self, position: &Position, chances: Chances, cube: Cube) -> f64 {
        if cube.access == Access::Nobody {
            return self.ladder.equity(chances, cube, 0.0);
        }
        let (board, is_reply) = (position.board(), position.viewer() != self.side);
        let access = cube.access.turned_if(is_reply);
        match self.has_table.then(|| Solved::of(board)).flatten() {
            Some(solved) if self.fits_table() => {
                solved.points(access) * cube.value() * if is_reply { -1.0 } else { 1.0 }
            }
            Some(solved) => self.ladder.equity(chances, cube, solved.efficiency(access)),
            None => self.ladder.equity(chances, cube, efficiency::of(board)),
        }
    }

    /// The [`equity`](Self::equity) under each cube.
    #[inline]
    pub(super) fn outlook(&self, position: &Position, chances: Chances, cubes: &[Cube]) -> Outlook {
        let mut outlook = Outlook { chances, ..Outlook::default() };
        for (score, &cube) in outlook.scores.iter_mut().zip(cubes) {
            *score = self.equity(position, chances, cube);
        }
        outlook
    }

    /// The position's viewer, as one that may have access to the cube.
    fn doubler(&self, position: &Position) -> Access {
        Access::Own.turned_if(position.viewer() != self.side)
    }

    /// These cubes, and as far as there is room those that a double by the position's viewer would make of them.
    pub(super) fn with_doubles(&self, position: &Position, cubes: &[Cube]) -> Cubes {
        let mut all = Cubes::from_iter(cubes.iter().copied());
        for turned in cubes.iter().filter_map(|cube| cube.turned_by(self.doubler(position))) {
            if !all.contains(&turned) && !all.is_full() {
                all.push(turned);
            }
        }
        all
    }

    /// The score after a double by the position's viewer and the right answer to it, if that is better for the viewer
    /// than no double. With it comes the new cube, unless the double is dropped. `at` is a place among the `cubes` that
    /// the outlook is under.
    pub(super) fn double(
        &self,
        position: &Position,
        outlook: &Outlook,
        cubes: &[Cube],
        at: usize,
    ) -> Option<(f64, Option<Cube>)> {
        let doubler = self.doubler(position);
        let turned = cubes[at].turned_by(doubler).filter(|_| position.phase() != Phase::Lost)?;
        let taken = match cubes.iter().position(|&cube| cube == turned) {
            Some(known) => outlook.scores[known],
            None => self.equity(position, outlook.chances, turned),
        };
        let (dropped, sign) = (self.ladder.cash(cubes[at], doubler), if doubler == Access::Own { 1.0 } else { -1.0 });
        let answered = if sign * taken > sign * dropped { (dropped, None) } else { (taken, Some(turned)) };
        let invites_beaver = self.beavers && sign * taken < 0.0;
        (sign * answered.0 > sign * outlook.scores[at] && !invites_beaver).then_some(answered)
    }

    /// Lets the position's viewer double before its throw, under the first so many of the outlook's cubes.
    pub(super) fn with_option_to_double(
        &self,
        position: &Position,
        mut outlook: Outlook,
        cubes: &[Cube],
        count: usize,
    ) -> Outlook {
        for at in 0..count {
            if let Some((doubled, _)) = self.double(position, &outlook, cubes, at) {
                outlook.scores[at] = doubled;
            }
        }
        outlook
    }

    /// The score of a move by the outlook under the stakes' own cubes. The other side answers as it should.
    pub(super) fn of_move(&self, mv: &Move, outlook: &Outlook) -> f64 {
        let [kept, turned, ..] = outlook.scores;
        let offer = |taken: f64, dropped: f64| {
            let beavered = if self.may_be_beavered { (2.0 * taken).max(-2.0 * dropped) } else { taken };
            taken.min(dropped).min(beavered)
        };
        match mv {
            Move::Double => offer(turned, self.cube()),
            Move::Beaver | Move::Raccoon => offer(2.0 * turned, 2.0 * self.cube()),
            Move::Take => turned,
            Move::Drop => -self.cube(),
            _ => kept,
        }
    }

    /// The score of the position that these are the stakes of, after the best cube action.
    pub(super) fn of_position(&self, position: &Position, chances: Chances) -> f64 {
        let outlook = self.outlook(&position.before_throw(), chances, &self.cubes);
        let actions: &[Move] = match position.phase() {
            Phase::MayDouble => &[Move::NoDouble, Move::Double],
            Phase::Doubled | Phase::Beavered if self.beavers => &[Move::Take, Move::Drop, Move::Beaver],
            phase if phase.offers() > 0 => &[Move::Take, Move::Drop],
            _ => &[Move::NoDouble],
        };
        actions.iter().map(|action| self.of_move(action, &outlook)).fold(f64::NEG_INFINITY, f64::max)
    }

    /// What the mover makes of a play that leads to this position, given its own chances there.
    #[inline]
    pub(super) fn of_play(&self, mover: Color, played: &Position, chances: Chances, cube: Cube) -> f64 {
        let is_reply = mover != self.side;
        self.equity(played, chances.turned_if(is_reply), cube) * if is_reply { -1.0 } else { 1.0 }
    }
}

/// The score of winning so many points, or of losing them if negative, in a game with this cube.
fn worth(in_match: InMatch<'_>, cube: i64, points: i64) -> f64 {
    let Some((table, needs)) = in_match else { return points as f64 };
    let [won, lost, after] = [cube, -cube, points].map(|points| table.after(needs, points));
    // In a hopeless match the difference vanishes in rounding, and it might as well be played for points.
    if won - lost < 1e-12 { points as f64 } else { cube as f64 * (2.0 * (after - lost) / (won - lost) - 1.0) }
}
