//! A league of bots whose true strengths are known, with the real ratings and the real choice of pairings.

use spielwerk_arena::league::{Goal, Ladder, Matchmaker, store::StoredPair};
use spielwerk_games::Rng;

pub(super) struct Field {
    elos: Vec<f64>,
    rng: Rng,
}

impl Field {
    /// The strengths are about normally distributed.
    pub(super) fn new(bots: usize, deviation: f64, seed: u64) -> Self {
        let mut rng = Rng::new(seed, 0);
        let elos = (0..bots).map(|_| deviation * ((0..12).map(|_| uniform(&mut rng)).sum::<f64>() - 6.0)).collect();
        Self { elos, rng }
    }

    /// Spearman's correlation between the true order and the league's, after so many pairs of games.
    pub(super) fn correlation(mut self, goal: Goal, pairs: u64) -> f64 {
        let (versions, mut ladder) = (Vec::from_iter(0..self.elos.len() as i64), Ladder::default());
        let (mut matchmaker, mut next_rating) = (Matchmaker::new(goal, versions.clone(), &ladder, &[]), 0);
        for pair in 0..pairs {
            if pair >= next_rating && matches!(goal, Goal::Precision(_)) {
                matchmaker.learn(&ladder.standings(&versions), &ladder);
                next_rating = pair + (pair / 30).max(10);
            }
            let Some((versions, round)) = matchmaker.choose() else { break };
            let gap = self.elos[versions[1] as usize] - self.elos[versions[0] as usize];
            let mut points = || if uniform(&mut self.rng) < 1.0 / (1.0 + 10f64.powf(gap / 400.0)) { 1 } else { -1 };
            let games = [(points(), None), (-points(), None)];
            ladder.add(&StoredPair { versions, round, games, fingerprints: [self.rng.word(), self.rng.word()] });
        }
        let found = Vec::from_iter(ladder.standings(&versions).iter().map(|bot| bot.rating.unwrap().elo));
        let rank = |elos: &[f64], bot: usize| elos.iter().filter(|&&elo| elo > elos[bot]).count() as f64;
        let squares: f64 = (0..found.len()).map(|bot| (rank(&found, bot) - rank(&self.elos, bot)).powi(2)).sum();
        let bots = found.len() as f64;
        1.0 - 6.0 * squares / (bots * (bots * bots - 1.0))
    }
}

fn uniform(rng: &mut Rng) -> f64 {
    (rng.word() >> 11) as f64 / (1u64 << 53) as f64
}
