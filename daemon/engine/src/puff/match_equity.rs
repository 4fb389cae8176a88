//! The worth of each score of a match between equals, from -1 (lost) to 1 (won). It is the published table where that
//! applies, and is otherwise worked back from the match's end.

use spielwerk_games::puff::Rules;

use super::{
    chances::Chances,
    cube::{Access, Cube, Ladder},
    efficiency::CONTACT,
    kazaross,
};

/// The shares of games that end in at least a gammon, and in a backgammon, as the net expects them at the start.
const GAMMON_RATES: [f64; 2] = [0.275, 0.012];
/// What the leader's chance in a game gains if it may give up a bad opening at no cost.
const FREE_DROP: f64 = 0.012;

pub(super) struct MatchEquity {
    /// By the points that each side needs. Where one needs 1, this is the Crawford game.
    before_crawford: Vec<Vec<f64>>,
    /// For the side that needs 1, by the points that the other needs.
    after_crawford: Vec<f64>,
}

impl MatchEquity {
    pub(super) fn new(rules: &Rules) -> Self {
        let (size, is_usual) = (rules.match_length as usize + 1, rules.gammons && rules.cube);
        let [gammon, backgammon] = if rules.gammons { GAMMON_RATES } else { [0.0; 2] };
        let game = |table: &Self, needs: [usize; 2], win: f64, cube: Cube| {
            let [wins, losses] = [win, 1.0 - win].map(|any| [any, any * gammon, any * backgammon]);
            let ladder = Ladder::new(0, false, |points| table.after(needs.map(|need| need as i64), points));
            ladder.equity(Chances { wins, losses }, cube, CONTACT)
        };
        let mut table = Self { before_crawford: vec![vec![0.0; size]; size], after_crawford: vec![0.0; size] };
        for other in 1..size {
            // The trailer has nothing to lose, and doubles at once. If it needs an even number, one point is no use to it.
            let win = if rules.cube && other % 2 == 0 { 0.5 + FREE_DROP } else { 0.5 };
            let cube = Cube { level: rules.cube.into(), access: Access::Nobody };
            let published = kazaross::after_crawford(other).filter(|_| is_usual);
            table.after_crawford[other] = published.unwrap_or_else(|| game(&table, [1, other], win, cube));
        }
        for (own, other) in (1..size).flat_map(|own| (1..size).map(move |other| (own, other))) {
            let cube =
                Cube { level: 0, access: if rules.cube && own.min(other) > 1 { Access::Both } else { Access::Nobody } };
            let published = kazaross::before_crawford(own, other).filter(|_| is_usual);
            table.before_crawford[own][other] = published.unwrap_or_else(|| game(&table, [own, other], 0.5, cube));
        }
        table
    }

    /// For the first side, after it has won these points in a game that began with these needs.
    pub(super) fn after(&self, needs: [i64; 2], points: i64) -> f64 {
        match (needs[0] - points.max(0), needs[1] + points.min(0)) {
            (..=0, _) => 1.0,
            (_, ..=0) => -1.0,
            (_, other) if needs[0] == 1 => self.after_crawford[other as usize],
            (own, _) if needs[1] == 1 => -self.after_crawford[own as usize],
            (own, other) => self.before_crawford[own as usize][other as usize],
        }
    }
}

#[cfg(test)]
mod tests {
    use spielwerk_games::{
        options::settings,
        puff::{BACKGAMMON, Puff},
    };

    use super::*;

    fn table(gammons: bool) -> MatchEquity {
        let rules = settings([("cube", true.into()), ("gammons", gammons.into()), ("match_length", 40.into())]);
        MatchEquity::new((BACKGAMMON.open)(&rules, None).unwrap().typed::<Puff>().game().options())
    }

    #[test]
    fn it_is_the_table_that_players_know() {
        let (table, percent) = (table(true), |worth: f64| (500.0 + 500.0 * worth).round() / 10.0);
        for (own, other, known) in [(1, 2, 67.7), (2, 4, 66.9), (4, 2, 33.1), (3, 7, 76.2), (5, 5, 50.0), (6, 15, 87.0)]
        {
            assert_eq!(percent(table.before_crawford[own][other]), known, "{own} and {other} away");
        }
        assert_eq!([1, 2, 3, 4].map(|need| percent(-table.after_crawford[need])), [50.0, 48.8, 32.3, 31.0]);
    }

    #[test]
    fn each_point_counts_also_beyond_that_table_and_without_gammons() {
        for table in [table(true), table(false)] {
            for (own, other) in (1..=40).flat_map(|own| (2..=40).map(move |other| (own, other))) {
                let equity = &table.before_crawford;
                assert!((equity[own][other] + equity[other][own]).abs() < 1e-12);
                assert!(equity[own][other] >= equity[own][other - 1], "{own} and {other} away");
                assert!(table.after_crawford[other] >= table.after_crawford[other - 1], "{other} away");
            }
            assert!((0.02..0.03).contains(&table.after_crawford[2]), "the free drop");
        }
    }
}
