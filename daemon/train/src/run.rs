//! A training run: generations of learning, each followed by a match against the one before.

use serde::{Deserialize, Serialize};
use spielwerk_engine::{BotError, Weights, registry, sealed::Format};
use spielwerk_games::{Error, Table, mix, options::Settings, text::excerpt};

use crate::{
    Course, Margin,
    course::{Learner, Lesson},
    selfplay::{SelfPlay, thread_pool},
};

const CHECKPOINT: Format = Format { kind: "checkpoint", version: 1 };

#[derive(Clone, Copy)]
pub struct Plan {
    pub generations: u32,
    /// In each generation.
    pub games: u64,
    pub seed: u64,
    /// They change only the speed.
    pub threads: usize,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Generation {
    /// It counts from 1.
    pub generation: u32,
    pub games: u64,
    pub loss: f64,
    pub against_previous: Margin,
}

/// A checkpoint's header.
#[derive(Serialize, Deserialize)]
struct Ledger {
    game: String,
    rules: Settings,
    seed: u64,
    /// The checksum of the weights that it started from.
    from: Option<u32>,
    generations: Vec<Generation>,
}

pub struct Run<'a> {
    start: &'a dyn Table,
    course: &'static Course,
    plan: Plan,
    learner: Box<dyn Learner>,
    ledger: Ledger,
}

impl<'a> Run<'a> {
    pub fn new(start: &'a dyn Table, plan: Plan, from: Option<&Weights>) -> Result<Self, Error> {
        let course = Course::of(start.name())?;
        let explain = |error| from.and_then(|from| check_game(start, &from.game, &from.rules).err()).unwrap_or(error);
        let learner = (course.open)(start, from, plan.seed).map_err(explain)?;
        let (game, from) = (start.name().to_owned(), from.map(Weights::checksum));
        let ledger = Ledger { game, rules: start.rules(), seed: plan.seed, from, generations: vec![] };
        Ok(Self { start, course, plan, learner, ledger })
    }

    /// Goes on from a checkpoint of the same game, rules and seed, and of the same first weights if any were given.
    /// The plan's sizes may have changed.
    pub fn resume(mut self, checkpoint: &[u8]) -> Result<Self, Error> {
        let (ledger, state): (Ledger, _) =
            CHECKPOINT.open(checkpoint).map_err(|damage| Error::Refused(damage.to_string()))?;
        check_game(self.start, &ledger.game, &ledger.rules)?;
        if ledger.seed != self.plan.seed {
            return Err(Error::Refused(format!(
                "it was trained with the seed {}, not {}",
                ledger.seed, self.plan.seed
            )));
        }
        if self.ledger.from.is_some() && self.ledger.from != ledger.from {
            return Err(Error::Refused("it did not start from the weights that were given".to_owned()));
        }
        self.learner.restore(state)?;
        Ok(Self { ledger, ..self })
    }

    pub fn generations(&self) -> &[Generation] {
        &self.ledger.generations
    }

    /// Trains one more generation, if the plan has one. `progress` hears how many games have just been played.
    pub fn advance(&mut self, progress: &(dyn Fn(u64) + Sync)) -> Result<Option<Generation>, BotError> {
        let (Plan { generations, games, seed, threads }, generation) = (self.plan, self.generations().len() as u32);
        if generation >= generations {
            return Ok(None);
        }
        let (loss, against_previous) = thread_pool(threads)?.install(|| {
            let previous = registry::trained(&self.weights(), &Default::default())?;
            let loss = self.learner.learn(&Lesson { generation, generations, games, seed, progress })?;
            let (latest, defaults) = (registry::trained(&self.weights(), &Default::default())?, Settings::new());
            let trial =
                SelfPlay { start: self.start, conditions: self.course.trial, seed: mix(seed, generation.into()) };
            let pairs = (games.min(self.course.trial_games) / 2).max(2);
            Ok::<_, BotError>((loss, trial.compare([(&latest, &defaults), (&previous, &defaults)], 0..pairs)?))
        })?;
        self.ledger.generations.push(Generation { generation: generation + 1, games, loss, against_previous });
        Ok(self.generations().last().copied())
    }

    pub fn weights(&self) -> Weights {
        self.learner.weights()
    }

    pub fn checkpoint(&self) -> Vec<u8> {
        CHECKPOINT.seal(&self.ledger, &self.learner.save())
    }
}

fn check_game(start: &dyn Table, game: &str, rules: &Settings) -> Result<(), Error> {
    let own_rules = start.rules();
    let mismatch = match rules.iter().find(|&(name, value)| own_rules.get(name) != Some(value)) {
        _ if game != start.name() => format!("it is for {}, not for {}", excerpt(game), start.name()),
        Some((name, value)) => format!("it was trained with the rule {}", excerpt(&format!("{name}={value}"))),
        None => return Ok(()),
    };
    Err(Error::Refused(mismatch))
}
