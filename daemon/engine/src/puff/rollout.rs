//! Playing positions to their end many times, with each throw's luck taken out of the result.

use spielwerk_games::{
    Rng,
    puff::{Phase, Position},
};

use super::{
    chances::Chances,
    expectimax::{Expectimax, Search},
    root::{Candidate, Root},
};
use crate::Reason;

/// Two closed boards can keep a game going for ever. It then ends with the evaluation.
const MAX_THROWS: usize = 2000;

/// The games so far of a root's candidates.
pub(super) struct Rollouts {
    trials: Vec<(Position, Tally)>,
    pub(super) games: u32,
}

/// The results of one position's games, each as the six numbers of its chances: their sums, and those of their products.
#[derive(Default)]
struct Tally {
    sums: [f64; 6],
    products: [[f64; 6]; 6],
}

impl Rollouts {
    pub(super) fn new(root: &Root<'_>) -> Self {
        Self { trials: root.open_positions().into_iter().map(|at| (at, Tally::default())).collect(), games: 0 }
    }

    /// Plays on until each position has so many games, all with the same dice, and ranks the candidates by them.
    pub(super) fn play_until(&mut self, root: &mut Root<'_>, games: u32) -> Result<(), Reason> {
        let search = &root.search;
        let jobs: Vec<_> =
            (self.games..games).flat_map(|game| (0..self.trials.len()).map(move |at| (at, game))).collect();
        let results = search.share(&jobs, |expectimax, &(at, game)| {
            play(search, expectimax, self.trials[at].0, Rng::new(search.task.seed, game.into()))
        })?;
        jobs.iter().zip(results).for_each(|(&(at, _), result)| self.trials[at].1.add(numbers(result)));
        self.games = games;
        for candidate in &mut root.candidates {
            if let Some(tally) = self.tally(candidate) {
                candidate.rate(search, chances(tally.sums.map(|sum| sum / f64::from(games))).made_possible());
            }
        }
        root.rank();
        Ok(())
    }

    fn tally(&self, candidate: &Candidate) -> Option<&Tally> {
        self.trials.iter().find(|(position, _)| *position == candidate.position).map(|(_, tally)| tally)
    }

    /// That of the score, from how the chances vary together and how much it depends on each. It needs two games.
    pub(super) fn standard_error(&self, search: &Search<'_>, candidate: &Candidate) -> f64 {
        const NUDGE: f64 = 1e-7;
        let (Some(Tally { sums, products }), games) = (self.tally(candidate), f64::from(self.games)) else {
            return 0.0;
        };
        let score = |numbers| search.stakes.of_move(&candidate.mv, &candidate.position, chances(numbers));
        let mean = numbers(candidate.chances);
        let slopes: [f64; 6] = std::array::from_fn(|at| {
            let mut nudged = mean;
            nudged[at] += if mean[at] < 0.5 { NUDGE } else { -NUDGE };
            (score(nudged) - score(mean)) / (nudged[at] - mean[at])
        });
        let covariance =
            |one: usize, other: usize| (products[one][other] - sums[one] * sums[other] / games) / (games - 1.0);
        let pairs = (0..6).flat_map(|one| (0..6).map(move |other| (one, other)));
        let variance: f64 = pairs.map(|(one, other)| slopes[one] * slopes[other] * covariance(one, other)).sum();
        (variance.max(0.0) / games).sqrt()
    }
}

impl Tally {
    fn add(&mut self, result: [f64; 6]) {
        for (at, number) in result.into_iter().enumerate() {
            self.sums[at] += number;
            self.products[at].iter_mut().zip(result).for_each(|(product, other)| *product += number * other);
        }
    }
}

/// One game's result less its luck: what each throw that fell seemed to be worth above the average of all.
fn play(
    search: &Search<'_>,
    player: &mut Expectimax<'_, '_>,
    mut position: Position,
    mut dice: Rng,
) -> Result<Chances, Reason> {
    let (mut result, mut latest) = (Chances::default(), Chances::default());
    for _ in 0..MAX_THROWS {
        let before = position;
        let fallen = dice.weighted(search.game.throws(before.viewer()).map(|(_, probability)| probability));
        for (at, (throw, probability)) in search.game.throws(before.viewer()).enumerate() {
            let (played, chances) = player.play_throw(&before, throw)?;
            result.add(chances, probability);
            if at == fallen {
                result.add(chances, -1.0);
                (position, latest) = (played, chances);
            }
        }
        if position.phase() == Phase::Lost {
            break;
        }
    }
    result.add(latest, 1.0);
    Ok(result)
}

fn numbers(Chances { wins: [a, b, c], losses: [d, e, f] }: Chances) -> [f64; 6] {
    [a, b, c, d, e, f]
}

fn chances([a, b, c, d, e, f]: [f64; 6]) -> Chances {
    Chances { wins: [a, b, c], losses: [d, e, f] }
}
