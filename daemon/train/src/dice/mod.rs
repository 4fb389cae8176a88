//! The model of the dice games' nets, which learn by temporal differences. The nets change after every few games.

mod games;
mod parameters;
mod passes;
mod record;
mod starts;

use rayon::prelude::*;
use spielwerk_engine::{
    BotError, Weights,
    puff::net::{HIDDEN, MAX_WEIGHT, NETS, Nets},
};
use spielwerk_games::{Error, GameState, Rng, options::Settings, puff::Puff};

use self::{
    games::{Played, Start, Throws},
    parameters::{FIRST, NET_SIZE, OUTPUT, PRUNING_FIRST, SECOND, THIRD_LAYER},
    record::{Example, Game},
};
use crate::{
    adam::{Adam, Hyperparameters},
    basis::Layer,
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
    /// The games after which the nets are fitted to just those. Without it, each generation is fitted to the last few.
    round: Option<u64>,
    /// How often a position is learned from.
    reuse: usize,
    /// The learning rate at its beginning and end.
    rates: [f32; 2],
}

const STAGES: [Stage; 3] = [
    Stage { span: [0.0, 0.02], throws: Throws::Fallen, lambda: 0.9, round: Some(16), reuse: 1, rates: [2e-3, 2e-3] },
    Stage { span: [0.02, 0.8], throws: Throws::Fallen, lambda: 0.4, round: Some(128), reuse: 1, rates: [2e-3, 1.6e-3] },
    Stage { span: [0.8, 1.0], throws: Throws::All, lambda: 0.75, round: None, reuse: 6, rates: [1.6e-3, 4e-5] },
];

/// The generations of the last stage that are learned from together.
const WINDOW: usize = 10;

/// Nets that know the game already would only be unsettled by the first stages.
const REFINING: Stage = Stage { span: [0.0, 1.0], rates: [3e-3, 3e-5], ..STAGES[2] };

fn stage(phase: Phase) -> &'static Stage {
    if phase.refines {
        return &REFINING;
    }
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

    const ADAM: Hyperparameters = Hyperparameters { epsilon: 1e-4, weight_decay: 0.03, averaging: 0.03 };
    const BATCH: usize = 16_384;
    const NETS: usize = NETS;

    fn rate(_: bool) -> f32 {
        REFINING.rates[0]
    }

    fn layers(&self) -> Vec<Layer> {
        parameters::layers()
    }

    fn untrained(&self, rng: &mut Rng) -> Vec<f32> {
        let mut values = vec![0.0; NETS * NET_SIZE];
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
        Some((Adam { values, average, first_moments, second_moments, bases: Vec::new(), steps: 10_000 }, Vec::new()))
    }

    fn schedule(&self, phase: Phase) -> Schedule {
        let &Stage { span: [begin, end], round, reuse, rates, .. } = stage(phase);
        let rates = phase.span().map(|done| between(rates, ((done - begin) / (end - begin)).min(1.0)));
        let is_of_this_stage = |&generation: &u32| stage(Phase { generation, ..phase }).span[0] == begin;
        let earlier = (0..phase.generation).rev().take(WINDOW - 1).take_while(is_of_this_stage).count();
        Schedule { round, window: if round.is_some() { 1 } else { 1 + earlier }, reuse, rates }
    }

    fn play(
        &self,
        weights: &Weights,
        phase: Phase,
        chance: Vec<Rng>,
        played: &(dyn Fn() + Sync),
    ) -> Result<Vec<Game>, BotError> {
        let (nets, stage) = (Nets::read(weights)?, stage(phase));
        let play = |starts: Vec<Start>, chance: &[Rng]| -> Vec<Played> {
            let game = |(start, rng): (Start, &Rng)| {
                games::play(&self.game, &nets, start, stage.throws, stage.lambda, rng.clone())
            };
            starts.into_par_iter().zip(chance).map(game).inspect(|_| played()).collect()
        };
        // In the last stage a quarter of the games have varied starts, and a quarter go back to the others' disputes.
        let is_varied = stage.throws == Throws::All;
        let (fresh, again) = chance.split_at(chance.len() - if is_varied { chance.len() / 4 } else { 0 });
        let start = |number| if is_varied && number % 3 == 2 { Start::Varied } else { Start::Usual };
        let mut games = play((0..fresh.len()).map(start).collect(), fresh);
        let mut disputes = Vec::from_iter(games.iter().map(|game| game.disputed));
        disputes.sort_by(|one, other| other.0.total_cmp(&one.0));
        games.extend(play(disputes.iter().map(|&(_, position)| Start::Disputed(position)).collect(), again));
        Ok(games.into_iter().map(|played| played.game).collect())
    }

    fn examples(&self, game: &Game) -> Option<Vec<Example>> {
        game.examples(&self.game)
    }

    fn net_for(example: &Example) -> usize {
        Nets::index_for(example.position.board())
    }

    fn pass(&self, values: &[f32], examples: &[&Example], mut gradient: Option<&mut [f32]>) -> f64 {
        let gammons = self.game.options().gammons;
        let outputs = passes::net(values, examples, gammons, gradient.as_deref_mut());
        if let Some(gradient) = gradient {
            passes::pruning_net(values, examples, gammons, gradient);
        }
        outputs
            .rows()
            .zip(examples)
            .map(|(outputs, example)| (f64::from(outputs[0]) - example.target.wins[0]).powi(2))
            .sum()
    }
}

#[cfg(test)]
mod tests;
