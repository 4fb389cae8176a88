//! Temporal-difference learning of the nets of Puff and backgammon.

mod gradient;
mod selfplay;
mod student;

use std::collections::VecDeque;

use rayon::prelude::*;
use spielwerk_engine::{BotError, Weights, puff::net::Nets};
use spielwerk_games::{Error, Rng, Table, mix, options::Settings, puff::Puff};

use self::{
    selfplay::{Sample, Throws},
    student::Student,
};
use crate::{
    Course,
    course::{Learner, Lesson},
    selfplay::Conditions,
};

pub(crate) const BACKGAMMON: Course = Course {
    game: "backgammon",
    open,
    generations: 100,
    games: 18_000,
    trial: Conditions::depth(1, 0),
    trial_games: 1000,
};
pub(crate) const PUFF: Course = Course { game: "puff", ..BACKGAMMON };

const BATCH: usize = 512;

/// A part of the course.
struct Stage {
    /// Where it begins and ends, as shares of the generations.
    span: [f64; 2],
    throws: Throws,
    /// How much of a position's error is handed back to the one before.
    lambda: f64,
    /// The games of a round, within which the nets that play do not change.
    games: u64,
    /// For how many rounds a sample is studied.
    rounds: usize,
    /// The learning rate at its beginning and end.
    rates: [f64; 2],
}

const STAGES: [Stage; 3] = [
    Stage { span: [0.0, 0.02], throws: Throws::Fallen, lambda: 0.9, games: 16, rounds: 1, rates: [1e-3, 1e-3] },
    Stage { span: [0.02, 0.8], throws: Throws::Fallen, lambda: 0.4, games: 128, rounds: 1, rates: [1e-3, 4e-4] },
    Stage { span: [0.8, 1.0], throws: Throws::All, lambda: 0.6, games: 256, rounds: 6, rates: [6e-4, 1e-5] },
];

struct Pupil {
    game: Puff,
    rules: Settings,
    /// As [`Nets`] has them.
    students: [Student; 2],
}

fn open(start: &dyn Table, from: Option<&Weights>, seed: u64) -> Result<Box<dyn Learner>, Error> {
    let students = match from {
        Some(weights) => Nets::read(weights)?.both().each_ref().map(|net| Student::new(net.to_floats())),
        None => [0, 1].map(|stream| Student::random(&mut Rng::new(seed, stream))),
    };
    Ok(Box::new(Pupil { game: start.typed::<Puff>().game().clone(), rules: start.rules(), students }))
}

impl Pupil {
    fn nets(&self) -> Nets {
        Nets::new(self.students.each_ref().map(Student::net))
    }

    /// Studies the samples once in a random order, and returns their summed loss.
    fn study(&mut self, mut samples: Vec<&Sample>, rate: f64, rng: &mut Rng) -> f64 {
        (1..samples.len()).rev().for_each(|at| samples.swap(at, rng.below(at + 1)));
        let gammons = self.game.options().gammons;
        let study = |(index, student): (usize, &mut Student)| {
            let is_own = |sample: &&Sample| Nets::index_for(sample.position.board()) == index;
            let own: Vec<&Sample> = samples.iter().copied().filter(is_own).collect();
            let even_size = own.len().div_ceil(own.len().div_ceil(BATCH).max(1)).max(1);
            student.study(own.chunks(even_size), rate as f32, gammons)
        };
        self.students.par_iter_mut().enumerate().map(study).collect::<Vec<f64>>().iter().sum()
    }
}

impl Learner for Pupil {
    fn learn(&mut self, lesson: &Lesson<'_>) -> Result<f64, BotError> {
        let share = |games: u64| {
            (f64::from(lesson.generation) + games as f64 / lesson.games as f64) / f64::from(lesson.generations)
        };
        let stage = STAGES.iter().rfind(|stage| stage.span[0] <= share(0)).expect("the first begins at 0");
        let seed = mix(mix(0, lesson.seed), lesson.generation.into());
        let (mut recent, mut order) = (VecDeque::new(), Rng::new(seed, u64::MAX));
        let (mut loss, mut studied) = (0.0, 0);
        for first in (0..lesson.games).step_by(stage.games as usize) {
            let (games, nets) = (first..lesson.games.min(first + stage.games), self.nets());
            let play = |game| selfplay::play(&self.game, &nets, stage.throws, stage.lambda, Rng::new(seed, game));
            recent.truncate(stage.rounds - 1);
            recent.push_front(games.clone().into_par_iter().map(play).collect::<Vec<_>>());

            let ([begin, end], [high, low]) = (stage.span, stage.rates);
            let rate = high + (low - high) * ((share(first) - begin) / (end - begin)).min(1.0);
            let samples: Vec<&Sample> = recent.iter().flatten().flatten().collect();
            studied += samples.len();
            loss += self.study(samples, rate, &mut order);
            (lesson.progress)(games.end - games.start);
        }
        Ok(loss / studied.max(1) as f64)
    }

    fn weights(&self) -> Weights {
        self.nets().to_weights(self.game.variant().name(), self.rules.clone())
    }

    fn save(&self) -> Vec<u8> {
        self.students.iter().flat_map(Student::numbers).flat_map(f32::to_le_bytes).collect()
    }

    fn restore(&mut self, state: &[u8]) -> Result<(), Error> {
        let saved = || state.as_chunks().0.iter().copied().map(f32::from_le_bytes);
        if state.len() != self.save().len() || !saved().all(f32::is_finite) {
            return Err(Error::Refused("it holds no nets of this release's shape".to_owned()));
        }
        self.students
            .iter_mut()
            .flat_map(Student::numbers_mut)
            .zip(saved())
            .for_each(|(number, saved)| *number = saved);
        Ok(())
    }
}
