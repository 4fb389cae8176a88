//! Ranking a root's candidates by many games of each.

use super::{
    outlook::Outlook,
    root::{Candidate, Root},
    stakes::Stakes,
    trial::{STRATA, StratifiedDice, Trial},
};
use crate::{Reason, RolloutPlan};

/// An early stop needs so many games, and a lead of so many standard errors of the difference.
const EARLY_STOP: (u32, f64) = (2 * STRATA, 3.0);

/// The games so far of a root's candidates.
pub(super) struct Rollouts {
    plan: RolloutPlan,
    /// For each position, one under each of the stakes' cubes.
    tallies: Vec<Tally>,
    /// The games of those that are in the race.
    pub(super) games: u32,
}

struct Tally {
    trial: Trial,
    games: u32,
    sum: Outlook,
    /// The sum of the squared scores.
    squares: f64,
    is_in_race: bool,
}

impl Tally {
    fn mean(&self) -> Outlook {
        let mut mean = Outlook::default();
        mean.add(self.sum, 1.0 / f64::from(self.games));
        mean
    }

    /// It needs two games.
    fn standard_error(&self) -> f64 {
        let games = f64::from(self.games);
        ((self.squares / games - self.mean().scores[0].powi(2)).max(0.0) / (games - 1.0)).sqrt()
    }
}

impl Rollouts {
    pub(super) fn new(root: &Root<'_>, plan: RolloutPlan) -> Self {
        let tallies = root.distinct().flat_map(|&Candidate { position, glance: chances, .. }| {
            root.search.stakes.cubes.iter().map(move |&cube| Tally {
                trial: Trial { position, chances, cube },
                games: 0,
                sum: Outlook::default(),
                squares: 0.0,
                is_in_race: true,
            })
        });
        Self { plan, tallies: tallies.collect(), games: 0 }
    }

    /// Whether all games are played, or the early stop has left one play.
    pub(super) fn is_done(&self) -> bool {
        let in_race = self.tallies.iter().filter(|tally| tally.is_in_race).count();
        self.games == self.plan.games || in_race == 1 && self.tallies.len() > 1
    }

    /// Plays up to so many more games of each position, all with the same dice, and ranks the candidates by them.
    pub(super) fn play(&mut self, root: &mut Root<'_>, more: u32) -> Result<(), Reason> {
        // The race is looked at after each round of first throws, however the games were shared out.
        let until = (self.games + more).min(self.plan.games).min((self.games + 1).next_multiple_of(STRATA));
        let (search, running) = (&root.search, self.tallies.iter().enumerate().filter(|(_, tally)| tally.is_in_race));
        let jobs = Vec::from_iter(running.flat_map(|(at, tally)| (tally.games..until).map(move |game| (at, game))));
        let results = search.share(&jobs, self.plan.depth, |player, &(at, game)| {
            self.tallies[at].trial.play(search, player, self.plan, StratifiedDice::new(search.task.seed, game))
        })?;
        for (&(at, _), result) in jobs.iter().zip(results) {
            let tally = &mut self.tallies[at];
            tally.sum.add(result, 1.0);
            (tally.games, tally.squares) = (tally.games + 1, tally.squares + result.scores[0].powi(2));
        }
        self.games = until;
        for candidate in &mut root.candidates {
            let mut outlook = Outlook::default();
            for (at, tally) in self.tallies_of(candidate).enumerate() {
                (outlook.chances, outlook.scores[at]) = (tally.mean().chances.made_possible(), tally.mean().scores[0]);
            }
            candidate.rate(&search.stakes, outlook);
        }
        // A cube decision needs both of its values.
        if self.plan.early_stop
            && search.stakes.cubes.len() == 1
            && until >= EARLY_STOP.0
            && until.is_multiple_of(STRATA)
        {
            self.sift();
        }
        root.rank();
        Ok(())
    }

    /// A play that has dropped out catches up again if the leader falls back.
    fn sift(&mut self) {
        let standing = |tally: &Tally| (tally.mean().scores[0], tally.standard_error());
        let leader = self.tallies.iter().map(standing).max_by(|one, other| one.0.total_cmp(&other.0));
        let (best, best_error) = leader.expect("there is a candidate");
        for tally in &mut self.tallies {
            let (score, error) = standing(tally);
            tally.is_in_race = best - score <= EARLY_STOP.1 * (error * error + best_error * best_error).sqrt();
        }
    }

    fn tallies_of(&self, candidate: &Candidate) -> impl Iterator<Item = &Tally> + use<'_> {
        let position = candidate.position;
        self.tallies.iter().filter(move |tally| tally.trial.position == position)
    }

    pub(super) fn games_of(&self, candidate: &Candidate) -> u32 {
        self.tallies_of(candidate).map(|tally| tally.games).max().unwrap_or(0)
    }

    /// Those of the scores of the candidate's outlook.
    pub(super) fn standard_errors(&self, candidate: &Candidate) -> Outlook {
        let mut errors = Outlook::default();
        errors.scores.iter_mut().zip(self.tallies_of(candidate)).for_each(|(error, it)| *error = it.standard_error());
        errors
    }

    /// How far the score would move if the mean of the games were off by its standard error.
    pub(super) fn standard_error(&self, stakes: &Stakes<'_>, candidate: &Candidate) -> f64 {
        let moved = |way: f64| {
            let mut outlook = candidate.outlook;
            outlook.add(self.standard_errors(candidate), way);
            (stakes.of_move(&candidate.mv, &outlook) - candidate.score).abs()
        };
        moved(1.0).max(moved(-1.0))
    }
}
