//! The trainer: a model and its optimiser, playing games and learning from them.

use std::{collections::VecDeque, path::PathBuf};

use rayon::prelude::*;
use serde::Serialize;
use spielwerk_engine::{
    Weights, registry,
    training::{NetKind, Training},
};
use spielwerk_games::{GameState, Rng, mix};

use crate::{
    adam::Adam,
    dice::Dice,
    error::{Error, Result},
    fit::{between, fit, loss},
    model::{Model, Phase},
    nnue::Nnue,
    shard,
};

/// The most examples that are held, which take about 1 GiB. A shard has at most one for every 3 bytes.
const MAX_EXAMPLES: usize = 12_000_000;
/// One game in so many of a dataset is not learned from, and shows how good the fit is.
const HELD_OUT: usize = 50;

/// Hears of each game that has been played.
pub(crate) type Played<'a> = &'a (dyn Fn() + Sync);

/// A trainer of any model. What it learns depends on the seeds and shards alone, not on the threads or the CPU.
pub(crate) trait Trainer: Send {
    fn weights(&self) -> Weights;
    fn save(&self) -> Vec<u8>;
    fn restore(&mut self, payload: &[u8]) -> Option<()>;
    /// Takes up a checkpoint of version 1, and returns its games as a shard for each of its last generations.
    fn restore_first_format(&mut self, payload: &[u8]) -> Option<Vec<Vec<u8>>>;
    /// Reads back what the coming generation learns from, given each earlier generation's shard.
    fn recall(&mut self, phase: Phase, shards: &[PathBuf]) -> Result<()>;

    /// Plays games with the weights as they are, and returns their shard.
    fn play(&self, games: u64, seed: u64, played: Played<'_>) -> Result<Vec<u8>>;
    /// Plays and fits one generation, and returns its shard and its loss.
    fn generation(&mut self, phase: Phase, games: u64, seed: u64, played: Played<'_>) -> Result<(Vec<u8>, f64)>;
    /// Fits the model to a dataset. `progress` hears the share of the work that is done.
    fn fit_shards(
        &mut self,
        shards: &[PathBuf],
        epochs: u32,
        seed: u64,
        refines: bool,
        progress: &dyn Fn(f32),
    ) -> Result<Fitted>;
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Fitted {
    pub shards: usize,
    pub games: usize,
    pub examples: usize,
    /// The mean squared errors on the games that were held out.
    pub loss_before: f64,
    pub loss: f64,
}

pub fn training_of(game: &str) -> Result<&'static Training> {
    let training = registry::game(game).and_then(|entry| entry.training.as_ref());
    training.ok_or_else(|| Error::Refused(format!("{game} has no evaluation to train")))
}

/// A trainer for the state's game and rules, which starts from these weights or else from nothing but the seed.
pub(crate) fn open(start: &dyn GameState, from: Option<&Weights>, seed: u64) -> Result<Box<dyn Trainer>> {
    match training_of(start.name())?.net {
        NetKind::Nnue { encoder, self_play } => {
            boxed(Nnue::new(start, encoder(start), self_play(start)), start, from, seed)
        }
        NetKind::Dice => boxed(Dice::new(start), start, from, seed),
    }
}

fn boxed<M: Model>(model: M, start: &dyn GameState, from: Option<&Weights>, seed: u64) -> Result<Box<dyn Trainer>> {
    let values = match from {
        Some(weights) => model.import(weights).map_err(|misfit| {
            let other_game = shard::check_game(start, &weights.game, &weights.rules).err();
            Error::UnfitWeights(other_game.unwrap_or(misfit.to_string()))
        })?,
        None => model.untrained(&mut Rng::new(seed, u64::MAX)),
    };
    Ok(Box::new(ModelTrainer { model, start: start.duplicate(), adam: Adam::new(values), window: VecDeque::new() }))
}

struct ModelTrainer<M: Model> {
    model: M,
    start: Box<dyn GameState>,
    adam: Adam,
    /// The examples of each recent round, the latest last.
    window: VecDeque<Vec<M::Example>>,
}

impl<M: Model> ModelTrainer<M> {
    /// The examples of each game, unless one has an illegal move.
    fn examples(&self, games: &[M::Game]) -> Option<Vec<Vec<M::Example>>> {
        games.par_iter().map(|game| self.model.examples(game)).collect()
    }

    fn read(&self, path: &std::path::Path) -> Result<Vec<Vec<M::Example>>> {
        let examples = self.examples(&shard::read(&*self.start, path)?);
        examples.ok_or_else(|| Error::unusable(path, "it holds a game with an illegal move"))
    }

    fn held(&self) -> usize {
        self.window.iter().map(Vec::len).sum()
    }

    fn adopt(&mut self, mut adam: Adam) -> Option<()> {
        if adam.values.len() != self.adam.values.len() {
            adam = Adam::new(self.model.widened(adam.average));
        }
        adam.is_sound(self.adam.values.len(), &self.model.layers()).then(|| self.adam = adam)
    }
}

impl<M: Model> Trainer for ModelTrainer<M> {
    fn weights(&self) -> Weights {
        let mut values = self.adam.average.clone();
        self.model.bound(&mut values);
        self.model.export(&values)
    }

    fn save(&self) -> Vec<u8> {
        postcard::to_stdvec(&self.adam).expect("numbers are plain data")
    }

    fn restore(&mut self, payload: &[u8]) -> Option<()> {
        self.adopt(postcard::from_bytes(payload).ok()?)
    }

    fn restore_first_format(&mut self, payload: &[u8]) -> Option<Vec<Vec<u8>>> {
        let (adam, generations) = self.model.read_first_checkpoint(payload)?;
        self.adopt(adam)?;
        Some(generations.iter().map(|games| shard::to_bytes(&*self.start, games)).collect())
    }

    fn recall(&mut self, phase: Phase, shards: &[PathBuf]) -> Result<()> {
        let schedule = self.model.schedule(phase);
        let wanted = if schedule.round.is_some() { 0 } else { schedule.window - 1 };
        for path in shards.iter().rev().take(wanted) {
            // A shard that was deleted leaves a gap, and training goes on with the others.
            if path.exists() && self.held() <= MAX_EXAMPLES {
                self.window.push_front(self.read(path)?.into_iter().flatten().collect());
            }
        }
        Ok(())
    }

    fn play(&self, games: u64, seed: u64, played: Played<'_>) -> Result<Vec<u8>> {
        let chance = (0..games).map(|game| Rng::new(seed, game)).collect();
        Ok(shard::to_bytes(&*self.start, &self.model.play(&self.weights(), Phase::LAST, chance, played)?))
    }

    fn generation(&mut self, phase: Phase, games: u64, seed: u64, played: Played<'_>) -> Result<(Vec<u8>, f64)> {
        let (schedule, mut rng) = (self.model.schedule(phase), Rng::new(seed, u64::MAX));
        if schedule.round.is_some() {
            self.window.clear();
        }
        let (round, mut all, mut mean_loss) = (schedule.round.unwrap_or(games), Vec::new(), 0.0);
        for first in (0..games).step_by(round as usize) {
            let numbers = first..games.min(first + round);
            let [begin, end] = [numbers.start, numbers.end].map(|done| done as f32 / games as f32);
            let chance = numbers.map(|game| Rng::new(seed, game)).collect();
            let new_games = self.model.play(&self.weights(), phase, chance, played)?;
            let new = Vec::from_iter(self.examples(&new_games).expect("they were just played").into_iter().flatten());
            all.extend(new_games);

            let sample = Vec::from_iter(new.iter().step_by(5));
            mean_loss += f64::from(end - begin) * loss(&self.model, &self.adam.average, &sample);
            let count = schedule.reuse * new.len();
            self.window.push_back(new);
            while self.window.len() > schedule.window || self.window.len() > 1 && self.held() > MAX_EXAMPLES {
                self.window.pop_front();
            }
            let rates = [begin, end].map(|share| between(schedule.rates, share));
            fit(&self.model, &mut self.adam, self.window.iter().flatten().collect(), count, rates, &mut rng, &drop);
        }
        Ok((shard::to_bytes(&*self.start, &all), mean_loss))
    }

    fn fit_shards(
        &mut self,
        shards: &[PathBuf],
        epochs: u32,
        seed: u64,
        refines: bool,
        progress: &dyn Fn(f32),
    ) -> Result<Fitted> {
        // A dataset that is too large for memory is read anew in each epoch, in parts that each span all of it.
        let bytes: u64 = shards.iter().filter_map(|path| Some(path.metadata().ok()?.len())).sum();
        let parts = (bytes as usize).div_ceil(3 * MAX_EXAMPLES).clamp(1, shards.len());
        let (before, mut rng) = (self.adam.average.clone(), Rng::new(mix(seed, self.adam.steps), 0));
        let (mut fitted, mut held_out, mut examples) = (Fitted::default(), Vec::new(), Vec::new());
        let passes = epochs as usize * parts;
        for pass in 0..passes {
            if pass == 0 || parts > 1 {
                examples.clear();
                for path in shards.iter().skip(pass % parts).step_by(parts) {
                    for (number, game) in self.read(path)?.into_iter().enumerate() {
                        if pass < parts {
                            (fitted.games, fitted.examples) = (fitted.games + 1, fitted.examples + game.len());
                        }
                        if number % HELD_OUT != 1 {
                            examples.extend(game);
                        } else if pass < parts && held_out.len() < MAX_EXAMPLES / HELD_OUT {
                            held_out.extend(game);
                        }
                    }
                }
            }
            let span = [pass, pass + 1].map(|done| done as f32 / passes as f32);
            let (rates, progress) =
                (span.map(|done| M::rate(refines) * (1.0 - done)), |done| progress(between(span, done)));
            fit(&self.model, &mut self.adam, examples.iter().collect(), examples.len(), rates, &mut rng, &progress);
        }
        let [loss_before, loss] =
            [&before, &self.adam.average].map(|values| loss(&self.model, values, &Vec::from_iter(&held_out)));
        Ok(Fitted { shards: shards.len(), loss_before, loss, ..fitted })
    }
}
