//! The exact odds of one match.

use crate::goals::Goals;
use crate::rules::Side;
use crate::{Error, Lineup, Place, Rules, Tournament};

/// Pairs name the first line-up first, and `win` and `loss` take its view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Odds {
    pub chances: [u32; 2],
    pub goals: [f64; 2],
    pub win: f64,
    pub draw: f64,
    pub loss: f64,
}

impl Odds {
    /// The points that each side can expect.
    pub(crate) fn points(&self) -> [f64; 2] {
        [2.0 * self.win + self.draw, 2.0 * self.loss + self.draw]
    }
}

/// The odds between two line-ups, legal or not, under the tournament's rules.
pub fn odds(tournament: &Tournament, lineups: [Lineup; 2]) -> Result<Odds, Error> {
    let rules = tournament.rules();
    for (index, lineup) in lineups.into_iter().enumerate() {
        rules.check_size(lineup, &Place::Field(format!("lineups[{index}]")))?;
    }
    Ok(Pairing::default().set(rules, lineups.map(|lineup| rules.side(lineup)), 0.0).odds())
}

/// Both sides' goals in one match. It is set anew for each pairing, which saves allocating.
#[derive(Debug, Default)]
pub(crate) struct Pairing {
    pub goals: [Goals; 2],
    chances: [usize; 2],
    mean_goals: [f64; 2],
}

impl Pairing {
    pub(crate) fn set(&mut self, rules: &Rules, sides: [Side; 2], cutoff: f64) -> &Self {
        self.chances = rules.chances(sides);
        for (own, other) in [(0, 1), (1, 0)] {
            self.goals[own].set(self.chances[own], sides[other].leak, cutoff);
            self.mean_goals[own] = self.chances[own] as f64 * sides[other].leak;
        }
        self
    }

    /// Swapping the sides swaps the figures to the last bit, so equal line-ups tie in the exact table.
    pub(crate) fn odds(&self) -> Odds {
        let [a, b] = &self.goals;
        let beats = |winner: &Goals, loser: &Goals| loser.mean_of(|goals| winner.at_least(goals + 1)).min(1.0);
        Odds {
            chances: self.chances.map(|chances| chances as u32),
            goals: self.mean_goals,
            win: beats(a, b),
            draw: a.mean_of(|goals| b.exactly(goals)),
            loss: beats(b, a),
        }
    }
}
