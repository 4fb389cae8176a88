//! How each game's evaluation is trained.

use spielwerk_engine::{BotError, Weights};
use spielwerk_games::{Error, Table};

use crate::{net, puff, selfplay::Conditions};

const COURSES: &[Course] = &[net::CHECKERS, net::DUELL, puff::PUFF, puff::BACKGAMMON];

/// Starts from these weights, or else from nothing but the seed.
type Open = fn(start: &dyn Table, from: Option<&Weights>, seed: u64) -> Result<Box<dyn Learner>, Error>;

pub struct Course {
    pub(crate) game: &'static str,
    pub(crate) open: Open,
    /// The defaults, with the games of one generation.
    pub generations: u32,
    pub games: u64,
    /// How a generation plays against the one before it.
    pub(crate) trial: Conditions,
    /// The most games of that match.
    pub(crate) trial_games: u64,
}

impl Course {
    pub fn of(game: &str) -> Result<&'static Self, Error> {
        let course = COURSES.iter().find(|course| course.game == game);
        course.ok_or_else(|| Error::Refused(format!("{game} has no evaluation to train")))
    }
}

/// An evaluation in training. What it learns depends on its lessons alone, not on the threads or the CPU.
pub(crate) trait Learner: Send {
    /// Plays and fits one generation on the current thread pool, and returns the mean loss.
    fn learn(&mut self, lesson: &Lesson<'_>) -> Result<f64, BotError>;

    fn weights(&self) -> Weights;

    /// All that [`restore`](Learner::restore) needs to go on as if there had been no break.
    fn save(&self) -> Vec<u8>;

    fn restore(&mut self, state: &[u8]) -> Result<(), Error>;
}

pub(crate) struct Lesson<'a> {
    /// It counts from 0.
    pub(crate) generation: u32,
    /// How many are planned, so that the learning rate can fall.
    pub(crate) generations: u32,
    pub(crate) games: u64,
    pub(crate) seed: u64,
    /// Hears how many games have just been played.
    pub(crate) progress: &'a (dyn Fn(u64) + Sync),
}
