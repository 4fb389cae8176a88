//! The worth of each score of a match between equals, from -1 (lost) to 1 (won), worked back from its end.

use spielwerk_games::puff::Rules;

use super::{
    chances::Chances,
    cube::{Access, CUBE_EFFICIENCY, Cubeful},
};

/// The shares of games that end in at least a gammon, and in a backgammon, as the net expects them at the start.
const GAMMON_RATES: [f64; 2] = [0.275, 0.012];

pub(super) struct MatchEquity {
    /// By the points that each side needs. Where one needs 1, this is the Crawford game.
    before_crawford: Vec<Vec<f64>>,
    /// For the side that needs 1, by the points that the other needs.
    after_crawford: Vec<f64>,
}

impl MatchEquity {
    pub(super) fn new(rules: &Rules) -> Self {
        let size = rules.match_length as usize + 1;
        let [gammon, backgammon] = if rules.gammons { GAMMON_RATES } else { [0.0; 2] };
        let even = [0.5, gammon / 2.0, backgammon / 2.0];
        let game = |table: &Self, needs: [usize; 2], cube: i64, access: Access| {
            let worth = &|points| table.after(needs.map(|need| need as i64), points);
            Cubeful { chances: Chances { wins: even, losses: even }, worth, jacoby: false }.equity(
                cube,
                access,
                CUBE_EFFICIENCY,
            )
        };
        let mut table = Self { before_crawford: vec![vec![0.0; size]; size], after_crawford: vec![0.0; size] };
        for other in 1..size {
            // The trailer has nothing to lose, and doubles at once.
            table.after_crawford[other] = game(&table, [1, other], if rules.cube { 2 } else { 1 }, Access::Nobody);
        }
        for (own, other) in (1..size).flat_map(|own| (1..size).map(move |other| (own, other))) {
            let access = if rules.cube && own.min(other) > 1 { Access::Both } else { Access::Nobody };
            table.before_crawford[own][other] = game(&table, [own, other], 1, access);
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

    #[test]
    fn it_is_near_the_tables_that_players_know() {
        let table = (BACKGAMMON.open)(&settings([("cube", true.into()), ("match_length", 7.into())]), None).unwrap();
        let equity = MatchEquity::new(table.typed::<Puff>().game().options()).before_crawford;
        for (own, other, percent) in
            [(1, 2, 68.0), (1, 4, 81.5), (2, 4, 67.0), (3, 5, 65.0), (3, 7, 76.0), (5, 5, 50.0)]
        {
            let ours = 50.0 + 50.0 * equity[own][other];
            assert!((ours - percent).abs() < 2.0, "{own} and {other} away: {ours}");
            assert!((equity[own][other] + equity[other][own]).abs() < 1e-12);
        }
    }
}
