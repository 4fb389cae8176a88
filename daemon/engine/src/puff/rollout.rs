//! Playing positions to their end many times, cube and all, with each throw's luck taken out of the result.

use spielwerk_games::{
    Rng,
    puff::{Phase, Position},
};

use super::{
    chances::Chances,
    expectimax::{Expectimax, Search},
    root::{Candidate, Root},
    stakes::Outlook,
};
use crate::Reason;

/// Two closed boards can keep a game going for ever. It then ends with the evaluation.
const MAX_THROWS: usize = 2000;

/// The games so far of a root's candidates.
pub(super) struct Rollouts {
    trials: Vec<Trial>,
    pub(super) games: u32,
}

/// The games of one position.
struct Trial {
    position: Position,
    /// What the search made of the position, which decides the first cube action.
    chances: Chances,
    sum: Outlook,
    /// The sums of the squared scores.
    squares: [f64; 2],
}

impl Rollouts {
    pub(super) fn new(root: &Root<'_>) -> Self {
        let trial = |position| {
            let candidate = root.candidates.iter().find(|candidate| candidate.position == position)?;
            Some(Trial { position, chances: candidate.chances, sum: Outlook::default(), squares: [0.0; 2] })
        };
        Self { trials: root.open_positions().into_iter().filter_map(trial).collect(), games: 0 }
    }

    /// Plays on until each position has so many games, all with the same dice, and ranks the candidates by them.
    pub(super) fn play_until(&mut self, root: &mut Root<'_>, games: u32) -> Result<(), Reason> {
        let search = &root.search;
        let jobs: Vec<_> =
            (self.games..games).flat_map(|game| (0..self.trials.len()).map(move |at| (at, game))).collect();
        let results = search.share(&jobs, |expectimax, &(at, game)| {
            self.trials[at].play(search, expectimax, Rng::new(search.task.seed, game.into()))
        })?;
        for (&(at, _), result) in jobs.iter().zip(results) {
            let trial = &mut self.trials[at];
            trial.sum.add(result, 1.0);
            trial.squares.iter_mut().zip(result.scores).for_each(|(sum, score)| *sum += score * score);
        }
        self.games = games;
        for candidate in &mut root.candidates {
            if let Some(mean) = self.trial(candidate).map(|trial| trial.mean(games)) {
                candidate.rate(search, mean.chances.made_possible());
                candidate.score = search.stakes.of_cube_action(&candidate.mv, mean);
            }
        }
        root.rank();
        Ok(())
    }

    fn trial(&self, candidate: &Candidate) -> Option<&Trial> {
        self.trials.iter().find(|trial| trial.position == candidate.position)
    }

    /// How far the score would move if the mean of the games were off by its standard error. It needs two games.
    pub(super) fn standard_error(&self, search: &Search<'_>, candidate: &Candidate) -> f64 {
        let Some(trial) = self.trial(candidate) else { return 0.0 };
        let (mean, games) = (trial.mean(self.games), f64::from(self.games));
        let error = |at: usize| ((trial.squares[at] / games - mean.scores[at].powi(2)).max(0.0) / (games - 1.0)).sqrt();
        let moved = |way: f64| {
            let outlook = Outlook { scores: [0, 1].map(|at| mean.scores[at] + way * error(at)), ..mean };
            (search.stakes.of_cube_action(&candidate.mv, outlook) - candidate.score).abs()
        };
        moved(1.0).max(moved(-1.0))
    }
}

impl Trial {
    fn mean(&self, games: u32) -> Outlook {
        let mut mean = Outlook::default();
        mean.add(self.sum, 1.0 / f64::from(games));
        mean
    }

    /// One game's result less its luck: what each throw that fell seemed to be worth above the average of all. The stones
    /// go on after a drop, for the chances.
    fn play(&self, search: &Search<'_>, player: &mut Expectimax<'_, '_>, mut dice: Rng) -> Result<Outlook, Reason> {
        let (stakes, mut position, mut latest) = (&search.stakes, self.position, self.chances);
        let (mut result, mut cubes) = (Outlook::default(), stakes.cubes());
        let mut may_double = position.phase() == Phase::MayDouble;
        for _ in 0..MAX_THROWS {
            let before = position;
            if may_double {
                result.add(stakes.play_cube_action(&mut cubes, &before, latest), 1.0);
            }
            let fallen = dice.weighted(search.game.throws(before.viewer()).map(|(_, probability)| probability));
            for (at, (throw, probability)) in search.game.throws(before.viewer()).enumerate() {
                let (played, chances) = player.play_throw(&before, throw)?;
                result.add(stakes.outlook_under(cubes, &played, chances), probability - f64::from(at == fallen));
                if at == fallen {
                    (position, latest) = (played, chances);
                }
            }
            if position.phase() == Phase::Lost {
                break;
            }
            may_double = position.viewer() != before.viewer();
        }
        result.add(stakes.outlook_under(cubes, &position, latest), 1.0);
        Ok(result)
    }
}
