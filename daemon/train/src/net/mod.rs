//! Training the nets of checkers and Duell: each generation plays games with the latest net, and is then fitted to the
//! recent generations' games.

mod examples;
mod fitting;
mod games;
mod gradient;

use std::collections::VecDeque;

use rayon::prelude::*;
use spielwerk_engine::{
    Bot, BotError, Weights,
    net::{self, Encoder, Parameters},
    registry,
};
use spielwerk_games::{Error, Rng, Table, mix, options::Settings};

use self::{
    examples::Examples,
    games::{Record, Style},
};
use crate::{
    Course,
    course::{Learner, Lesson},
    selfplay::{self, Conditions},
};

pub(crate) const CHECKERS: Course = Course {
    game: "checkers",
    open: |start, from, seed| {
        open(start, from, seed, Style { nodes: 1_500, opening_plies: 12, decided: 130, even: 10, plies: 90, reuse: 16 })
    },
    generations: 73,
    games: 2_000,
    trial: Conditions::nodes(1_500, 4),
    trial_games: 200,
};

pub(crate) const DUELL: Course = Course {
    game: "duell",
    open: |start, from, seed| {
        open(start, from, seed, Style { nodes: 1_000, opening_plies: 8, decided: 250, even: 5, plies: 1_000, reuse: 6 })
    },
    generations: 80,
    games: 3_200,
    trial: Conditions::nodes(1_500, 2),
    trial_games: 100,
};

/// The most examples that are kept, which is about 1 GiB.
const MAX_EXAMPLES: usize = 12_000_000;

struct Pupil {
    start: Box<dyn Table>,
    encoder: Box<dyn Encoder>,
    style: Style,
    parameters: Parameters,
    /// The games of each recent generation, and what they teach.
    window: VecDeque<(Vec<Record>, Examples)>,
}

fn open(start: &dyn Table, from: Option<&Weights>, seed: u64, style: Style) -> Result<Box<dyn Learner>, Error> {
    let encoder = net::encoder(start).expect("the game has a net");
    let parameters = match from {
        Some(weights) => Parameters::from_weights(encoder.shape(), weights)?,
        None => fitting::untrained(encoder.shape(), &mut Rng::new(seed, u64::MAX)),
    };
    Ok(Box::new(Pupil { start: start.duplicate(), encoder, style, parameters, window: VecDeque::new() }))
}

impl Pupil {
    fn remember(&mut self, records: Vec<Record>) -> Result<(), Error> {
        let examples = Examples::new(&*self.encoder, &*self.start, &records)?;
        self.window.push_back((records, examples));
        Ok(())
    }

    /// The oldest third of all generations played too badly to learn from.
    fn forget(&mut self, generation: u32) {
        let held = |window: &VecDeque<(_, Examples)>| window.iter().map(|(_, examples)| examples.len()).sum::<usize>();
        let wanted = 1 + 2 * generation as usize / 3;
        while self.window.len() > wanted || self.window.len() > 1 && held(&self.window) > MAX_EXAMPLES {
            self.window.pop_front();
        }
    }
}

impl Learner for Pupil {
    /// The loss is that on the new games before the net has seen them.
    fn learn(&mut self, lesson: &Lesson<'_>) -> Result<f64, BotError> {
        let (kind, seed) =
            (registry::trained(&self.weights(), &Default::default())?, mix(lesson.seed, lesson.generation.into()));
        let play = |bot: &mut Result<Box<dyn Bot>, BotError>, number| {
            let bot = bot.as_mut().map_err(|error| error.clone())?;
            let record = self.style.play(&mut **bot, &*self.start, &mut Rng::new(!seed, number));
            (lesson.progress)(1);
            record
        };
        let create = || selfplay::create((&kind, &Settings::new()), &*self.start);
        let records = (0..lesson.games).into_par_iter().map_init(create, play).collect::<Result<_, _>>()?;
        self.remember(records)?;
        self.forget(lesson.generation);

        let window: Vec<&Examples> = self.window.iter().map(|(_, examples)| examples).collect();
        let newest = window[window.len() - 1];
        let loss = fitting::loss(&self.parameters, newest);
        let left = 1.0 - lesson.generation as f32 / lesson.generations as f32;
        let schedule = fitting::Schedule { examples: self.style.reuse * newest.len(), rate: 0.0004 + 0.002 * left };
        fitting::fit(&mut self.parameters, &window, &self.encoder.mirror(), schedule, &mut Rng::new(seed, u64::MAX));
        Ok(loss)
    }

    fn weights(&self) -> Weights {
        let (game, rules) = (self.start.name().to_owned(), self.start.rules());
        Weights { game, rules, layout: self.parameters.shape.layout(), payload: self.parameters.payload() }
    }

    fn save(&self) -> Vec<u8> {
        let games: Vec<&Vec<Record>> = self.window.iter().map(|(records, _)| records).collect();
        postcard::to_stdvec(&(&self.parameters.values, games)).expect("they are plain data")
    }

    fn restore(&mut self, state: &[u8]) -> Result<(), Error> {
        let misfit = || Error::Refused(format!("it does not hold a net `{}`", self.parameters.shape.layout()));
        let (values, games): (Vec<f32>, Vec<Vec<Record>>) = postcard::from_bytes(state).map_err(|_| misfit())?;
        if values.len() != self.parameters.values.len() {
            return Err(misfit());
        }
        self.parameters.values = values;
        games.into_iter().try_for_each(|records| self.remember(records))
    }
}
