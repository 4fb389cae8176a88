//! The model of the dice games' nets, which learn by temporal differences. The nets change after every few games.

mod games;
mod parameters;
mod passes;
mod record;

use rayon::prelude::*;
use spielwerk_engine::{
    BotError, Weights,
    puff::net::{HIDDEN, MAX_WEIGHT, Nets},
};
use spielwerk_games::{Error, GameState, Rng, options::Settings, puff::Puff};

use self::{
    games::Throws,
    parameters::{FIRST, NET_SIZE, OUTPUT, PRUNING_FIRST, SECOND, THIRD_LAYER},
    record::{Example, Game},
};
use crate::{
    adam::{Adam, Hyperparameters},
    fit::between,
    model::{Model, Phase, Schedule},
};

/// A part of a run.
struct Stage {
    /// Where it begins and ends, as shares of the generations.
    span: [f32; 2],
    throws: Throws,
    /// How much of a position's error is handed back to the one before.
    lambda: f64,
    /// The games of a round, and for how many rounds they are learned from.
    round: u64,
    window: usize,
    /// The learning rate at its beginning and end.
    rates: [f32; 2],
}

const STAGES: [Stage; 3] = [
    Stage { span: [0.0, 0.02], throws: Throws::Fallen, lambda: 0.9, round: 16, window: 1, rates: [1e-3, 1e-3] },
    Stage { span: [0.02, 0.8], throws: Throws::Fallen, lambda: 0.4, round: 128, window: 1, rates: [1e-3, 4e-4] },
    Stage { span: [0.8, 1.0], throws: Throws::All, lambda: 0.6, round: 256, window: 6, rates: [6e-4, 1e-5] },
];

fn stage(phase: Phase) -> &'static Stage {
    STAGES.iter().rfind(|stage| stage.span[0] <= phase.span()[0]).expect("the first begins at 0")
}

pub(crate) struct Dice {
    game: Puff,
    rules: Settings,
}

impl Dice {
    pub(crate) fn new(start: &dyn GameState) -> Self {
        Self { game: start.typed::<Puff>().game().clone(), rules: start.rules() }
    }
}

impl Model for Dice {
    type Game = Game;
    type Example = Example;
    type Scratch = passes::Active;

    const ADAM: Hyperparameters = Hyperparameters { beta2: 0.998, epsilon: 1e-4, weight_decay: 0.01, averaging: 0.01 };
    const BATCH: usize = 640;
    const RATE: f32 = 6e-4;

    fn untrained(&self, rng: &mut Rng) -> Vec<f32> {
        let mut values = vec![0.0; 2 * NET_SIZE];
        for net in values.chunks_mut(NET_SIZE) {
            for (weights, most) in [
                (FIRST.start..SECOND.start, 0.12),
                (SECOND.start..SECOND.biases(), (3.0 / HIDDEN as f32).sqrt()),
                (THIRD_LAYER.start..THIRD_LAYER.biases(), 0.35),
                (OUTPUT.start..OUTPUT.biases(), 0.2),
                (PRUNING_FIRST.start..NET_SIZE, 0.15),
            ] {
                net[weights].fill_with(|| most * (2.0 * rng.unit() - 1.0) as f32);
            }
        }
        values
    }

    fn import(&self, weights: &Weights) -> Result<Vec<f32>, Error> {
        Ok(parameters::flatten(Nets::read(weights)?.to_floats()))
    }

    fn export(&self, values: &[f32]) -> Weights {
        Nets::quantised(&parameters::unflatten(values)).to_weights(self.game.variant().name(), self.rules.clone())
    }

    fn bound(&self, values: &mut [f32]) {
        values.iter_mut().for_each(|weight| *weight = weight.clamp(-MAX_WEIGHT, MAX_WEIGHT));
    }

    fn read_first_checkpoint(&self, payload: &[u8]) -> Option<(Adam, Vec<Vec<Game>>)> {
        let [values, average, first_moments, second_moments] = parameters::read_first_checkpoint(payload)?;
        // The steps were not counted. They matter only while the moments are new, which those are not.
        Some((Adam { values, average, first_moments, second_moments, steps: 10_000 }, Vec::new()))
    }

    fn schedule(&self, phase: Phase) -> Schedule {
        let &Stage { span: [begin, end], round, window, rates, .. } = stage(phase);
        let rates = phase.span().map(|done| between(rates, ((done - begin) / (end - begin)).min(1.0)));
        Schedule { round: Some(round), window, reuse: window, rates }
    }

    fn play(
        &self,
        weights: &Weights,
        phase: Phase,
        chance: Vec<Rng>,
        played: &(dyn Fn() + Sync),
    ) -> Result<Vec<Game>, BotError> {
        let (nets, stage) = (Nets::read(weights)?, stage(phase));
        let games = chance.into_par_iter().map(|rng| games::play(&self.game, &nets, stage.throws, stage.lambda, rng));
        Ok(games.inspect(|_| played()).collect())
    }

    fn examples(&self, game: &Game) -> Option<Vec<Example>> {
        game.examples(&self.game)
    }

    #[inline(always)]
    fn pass(
        &self,
        values: &[f32],
        example: &Example,
        _: bool,
        active: &mut passes::Active,
        gradient: Option<&mut [f32]>,
    ) -> f32 {
        let first = NET_SIZE * Nets::index_for(example.position.board());
        let (values, mut gradient) = (&values[first..], gradient.map(|gradient| &mut gradient[first..]));
        let [win, ..] = passes::net(values, example, active, gradient.as_deref_mut());
        if let Some(gradient) = gradient {
            passes::pruning_net(values, example, self.game.options().gammons, active, gradient);
        }
        (win - example.target.wins[0] as f32).powi(2)
    }
}

#[cfg(test)]
mod tests;
