//! The model of an NNUE. Each generation plays games with the latest net, and is then fitted to the recent generations'
//! games.

mod examples;
mod games;
mod passes;

use std::hint::black_box;

use rayon::prelude::*;
use spielwerk_engine::{
    Bot, BotError, Endgames, Weights,
    nnue::{Architecture, Encoder, HIDDEN, MAX_HIDDEN_WEIGHT, MAX_POLICY_WEIGHT},
    registry,
    training::SelfPlay,
};
use spielwerk_games::{
    Error, GameState, Rng,
    cpu::vectorised,
    options::{Options, Settings},
};

use self::{examples::Example, games::Game, passes::Activations};
use crate::{
    adam::{Adam, Hyperparameters},
    basis::Layer,
    model::{Model, Phase, Schedule},
    trial::with_small_hash,
};

/// So many examples are touched before their passes, so that the CPU waits for their memory only once.
const FETCHED: usize = 64;

pub(crate) struct Nnue {
    start: Box<dyn GameState>,
    encoder: Box<dyn Encoder>,
    architecture: Architecture,
    mirror: Vec<u16>,
    opposites: Vec<u16>,
    self_play: SelfPlay,
}

impl Nnue {
    pub(crate) fn new(start: &dyn GameState, encoder: Box<dyn Encoder>, self_play: SelfPlay) -> Self {
        let (architecture, mirror, opposites) = (encoder.architecture(), encoder.mirror(), encoder.opposites());
        Self { start: start.duplicate(), encoder, architecture, mirror, opposites, self_play }
    }

    /// Each output bucket's weights of the hidden layer, and its other weights.
    fn buckets<'a>(&self, values: &'a mut [f32]) -> impl Iterator<Item = (&'a mut [f32], &'a mut [f32])> + use<'a> {
        let architecture = self.architecture;
        let buckets = values[architecture.buckets()].chunks_mut(architecture.bucket_size());
        buckets.map(move |bucket| bucket.split_at_mut(HIDDEN * architecture.products()))
    }

    fn bot(&self, weights: &Weights) -> Result<Box<dyn Bot>, BotError> {
        let kind = registry::trained(weights, &Endgames::default())?;
        (kind.create)(&*self.start, &Options::resolve(&kind.options, &with_small_hash(&Settings::new()))?)
    }

    /// `mirrored` asks for the position's mirror image, where the game has one.
    #[inline(always)]
    fn pass_one(
        &self,
        values: &[f32],
        example: &Example,
        mirrored: bool,
        activations: &mut Activations,
        gradient: Option<&mut [f32]>,
    ) -> f32 {
        let feature = |&feature: &u16| if mirrored { self.mirror[usize::from(feature)] } else { feature };
        let (features, moves) = example.features_and_moves();
        activations.see(self.architecture, features.iter().map(feature), &self.opposites);
        let expected = activations.forward(self.architecture, values, example.encoded);
        let error = expected - example.target;
        if let Some(gradient) = gradient {
            // The squared error, with a little cross-entropy so that a net which is sure and wrong still learns.
            let slope = error * (expected * (1.0 - expected) + 0.02);
            activations.backward(self.architecture, values, slope, gradient);
            if !moves.is_empty() {
                activations.priors(self.architecture, values, moves);
                activations.policy_backward(self.architecture, values, moves, gradient);
            }
        }
        error * error
    }
}

impl Model for Nnue {
    type Game = Game;
    type Example = Example;

    const ADAM: Hyperparameters = Hyperparameters { epsilon: 1e-3, weight_decay: 0.1, averaging: 1.0 };
    const BATCH: usize = 4096;

    /// Long steps teach a new net quickly, and would unsettle a trained one.
    fn rate(refines: bool) -> f32 {
        if refines { 0.0015 } else { 0.01 }
    }

    fn layers(&self) -> Vec<Layer> {
        let architecture = self.architecture;
        let (rows, columns) = (1 + architecture.features, architecture.width);
        let transformers = (0..architecture.transformers()).map(|index| Layer {
            start: architecture.transformer(index).start,
            rows,
            columns,
        });
        let hidden = (0..architecture.output_buckets).map(|bucket| passes::layers(architecture, bucket)[0].matrix());
        let policy = Some(passes::policy_head(architecture)).filter(|head| head.rows > 0);
        transformers.chain(hidden).chain(policy).collect()
    }

    /// Small random weights, with every unit in the range where it can learn.
    fn untrained(&self, rng: &mut Rng) -> Vec<f32> {
        let mut values: Vec<f32> = (0..self.architecture.size()).map(|_| 0.1 * (rng.unit() as f32 - 0.5)).collect();
        for index in 0..self.architecture.transformers() {
            values[self.architecture.transformer(index)][..self.architecture.width].fill(0.3);
        }
        for (hidden, rest) in self.buckets(&mut values) {
            hidden.iter_mut().for_each(|weight| *weight *= 3.0);
            rest[..HIDDEN].fill(0.5);
            // Equal and opposite, so that the net begins by adding next to nothing.
            rest[HIDDEN..].iter_mut().zip([0.5, -0.5].iter().cycle()).for_each(|(weight, size)| *weight = *size);
            rest[2 * HIDDEN] = 0.0;
        }
        values
    }

    fn import(&self, weights: &Weights) -> Result<Vec<f32>, Error> {
        Ok(self.widened(self.architecture.dequantise(weights)?))
    }

    fn export(&self, values: &[f32]) -> Weights {
        let (game, rules) = (self.start.name().to_owned(), self.start.rules());
        Weights { game, rules, layout: self.architecture.layout(), payload: self.architecture.quantise(values) }
    }

    fn bound(&self, values: &mut [f32]) {
        for weight in self.buckets(values).flat_map(|(hidden, _)| hidden) {
            *weight = weight.clamp(-MAX_HIDDEN_WEIGHT, MAX_HIDDEN_WEIGHT);
        }
        for weight in &mut values[self.architecture.policy_head()] {
            *weight = weight.clamp(-MAX_POLICY_WEIGHT, MAX_POLICY_WEIGHT);
        }
    }

    /// A policy whose transformer is all zeros could never learn. Its head is too, so that transformer may change.
    fn widened(&self, values: Vec<f32>) -> Vec<f32> {
        let mut values = self.architecture.widened(values);
        let policy = self.architecture.transformer(1).start..self.architecture.buckets().start;
        if let Some(weights) = values.get_mut(policy.clone()).filter(|it| it.iter().all(|&weight| weight == 0.0)) {
            weights.copy_from_slice(&self.untrained(&mut Rng::new(0, 0))[policy]);
        }
        values
    }

    fn read_first_checkpoint(&self, payload: &[u8]) -> Option<(Adam, Vec<Vec<Game>>)> {
        let (values, generations) = postcard::from_bytes(payload).ok()?;
        Some((Adam::new(values), generations))
    }

    fn schedule(&self, phase: Phase) -> Schedule {
        Schedule {
            round: None,
            // The oldest third of all generations played too badly to learn from.
            window: 1 + 2 * phase.generation as usize / 3,
            reuse: self.self_play.reuse,
            rates: [Self::rate(phase.refines) * (1.0 - 0.85 * phase.span()[0]), 0.0],
        }
    }

    fn play(
        &self,
        weights: &Weights,
        _: Phase,
        chance: Vec<Rng>,
        played: &(dyn Fn() + Sync),
    ) -> Result<Vec<Game>, BotError> {
        let play = |bot: &mut Result<Box<dyn Bot>, BotError>, mut rng| {
            let bot = bot.as_mut().map_err(|error| error.clone())?;
            games::play(self.self_play, &mut **bot, &*self.start, &mut rng).inspect(|_| played())
        };
        chance.into_par_iter().map_init(|| self.bot(weights), play).collect()
    }

    fn examples(&self, game: &Game) -> Option<Vec<Example>> {
        examples::of(game, &*self.encoder, &*self.start, self.self_play.hindsight)
    }

    fn pass(&self, values: &[f32], examples: &[&Example], mut gradient: Option<&mut [f32]>) -> f64 {
        vectorised(
            #[inline(always)]
            || {
                let (mut activations, mut total) = (Activations::default(), 0.0);
                for group in examples.chunks(FETCHED) {
                    black_box(group.iter().fold(0, |bits, example| bits ^ touch(example)));
                    for (number, example) in group.iter().enumerate() {
                        let (mirrored, gradient) = (gradient.is_some() && number % 2 == 1, gradient.as_deref_mut());
                        total += f64::from(self.pass_one(values, example, mirrored, &mut activations, gradient));
                    }
                }
                total
            },
        )
    }
}

/// Reads a little from each part of the example's memory, which brings it into the cache.
fn touch(example: &Example) -> u32 {
    let ends = example.features.first().zip(example.features.last());
    example.target.to_bits() ^ ends.map_or(0, |(first, last)| u32::from(first ^ last))
}

#[cfg(test)]
mod tests;
