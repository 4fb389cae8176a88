//! The search of the games without dice: iterative deepening over a principal variation search.
//!
//! It is generic over a [`Knowledge`] of the game. The historical bots run on it too, with every risk switched off.

mod deepening;
mod node;
mod ordering;
mod quiescence;
mod score;
mod transpositions;
mod tuning;
mod worker;

use std::thread;

pub(crate) use score::{Score, heuristic};
use spielwerk_games::{
    Game, Notation, Table,
    options::{Kind, OptionSpec, Options},
};
pub(crate) use tuning::Tuning;

use self::{
    ordering::MoveHistory,
    transpositions::Transpositions,
    worker::{Shared, Worker},
};
use crate::{Bot, BotError, Evaluation, Report, Task, common_options};

/// The deepest iteration.
pub const MAX_DEPTH: u32 = 200;
const DEFAULT_HASH: u32 = 16;

pub(crate) type Position<K> = <<K as Knowledge>::Game as Game>::Position;
pub(crate) type Move<K> = <<K as Knowledge>::Game as Game>::Move;

/// What a search needs to know of a game, beyond its rules. The two sides must move in turn.
pub(crate) trait Knowledge: Send + Sync + 'static {
    type Game: Notation;

    /// The [`Score`] that is reported as 1.
    const UNIT: Score;
    /// Without selectivity, the score at each depth is exactly the minimax value.
    const SELECTIVE: bool;
    /// One more than the highest [`move_kind`](Knowledge::move_kind).
    fn move_kinds(&self) -> usize;

    fn game(&self) -> &Self::Game;

    /// From the mover's view.
    fn evaluate(&self, position: &Position<Self>) -> Score;

    /// The evaluation with its terms.
    fn explain(&self, position: &Position<Self>) -> Evaluation;

    fn tension(&self, position: &Position<Self>) -> Tension;

    /// A small number that like moves share, so that what was good elsewhere is tried first.
    fn move_kind(&self, position: &Position<Self>, mv: &Move<Self>) -> usize;

    /// Roughly the material that the move wins: 0 for a quiet move.
    fn gain(&self, position: &Position<Self>, mv: &Move<Self>) -> Score;

    /// Appends the moves that could upset a [quiet](Tension::Quiet) position's evaluation.
    fn generate_noisy(&self, _position: &Position<Self>, _moves: &mut Vec<Move<Self>>) {}

    /// The position with the other side to move, where having to move is hardly ever a burden.
    fn pass(&self, _position: &Position<Self>) -> Option<Position<Self>> {
        None
    }

    /// What is added to the value of a move, to steer a search that is not selective.
    fn steering(&self, _position: &Position<Self>, _mv: &Move<Self>, _after: &Position<Self>) -> Score {
        0
    }
}

/// How far the evaluation of a position can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tension {
    /// The mover has a move, and can expect the evaluation at least.
    Quiet,
    /// The mover stands to lose something, so a high evaluation is no reason to skip the search.
    Threatened,
    /// The evaluation means nothing: the mover must capture, must parry a threat to win, or has no move at all.
    Forced,
    /// The mover wins with its next move.
    Winning,
}

/// The depth and the evaluation's noise, in hundredths of a unit, at levels 1 to 9.
const LEVELS: [(u32, Score); 9] = [(1, 200), (2, 120), (3, 80), (4, 50), (6, 35), (8, 25), (10, 15), (12, 8), (15, 4)];

/// The options of a bot that is not selective, before its own.
pub(crate) fn plain_options() -> Vec<OptionSpec> {
    common_options(DEFAULT_HASH)
}

pub(crate) fn selective_options(tuning: &Tuning) -> Vec<OptionSpec> {
    let level = OptionSpec::new("level", Kind::Integer { min: 1, max: 10 }, 10, "from a beginner to full strength");
    plain_options().into_iter().chain([level]).chain(tuning.options()).collect()
}

pub(crate) struct AlphaBeta<K: Knowledge> {
    knowledge: K,
    tuning: Tuning,
    hash: usize,
    max_depth: u32,
    noise: Score,
    transpositions: Option<Transpositions>,
    /// One for each thread.
    histories: Vec<MoveHistory>,
}

impl<K: Knowledge> AlphaBeta<K> {
    pub(crate) fn plain(knowledge: K, options: &Options) -> Self {
        let (tuning, hash) = (Tuning::default(), options.integer("hash"));
        Self { knowledge, tuning, hash, max_depth: MAX_DEPTH, noise: 0, transpositions: None, histories: Vec::new() }
    }

    pub(crate) fn selective(knowledge: K, tuning: &Tuning, options: &Options) -> Self {
        let (max_depth, noise) = LEVELS.get(options.integer::<usize>("level") - 1).copied().unwrap_or((MAX_DEPTH, 0));
        let (tuning, noise) = (tuning.overridden_by(options), noise * K::UNIT / 100);
        Self { tuning, max_depth, noise, ..Self::plain(knowledge, options) }
    }
}

impl<K: Knowledge> Bot for AlphaBeta<K> {
    fn go(&mut self, table: &dyn Table, task: &Task<'_>, progress: &mut dyn FnMut(Report)) -> Result<Report, BotError> {
        let transpositions = match &mut self.transpositions {
            Some(transpositions) => transpositions,
            none => none.insert(Transpositions::new(self.hash)?),
        };
        transpositions.age();
        self.histories.resize_with(task.threads.max(1), || MoveHistory::new(self.knowledge.move_kinds()));
        let shared = Shared::new(&self.knowledge, table.typed(), task, self.tuning, transpositions, self.noise);
        let (own, others) = self.histories.split_first_mut().expect("there is a history for one thread at least");
        thread::scope(|scope| {
            let _finish = shared.finish_on_drop();
            for (number, history) in (1..).zip(others) {
                let shared = &shared;
                // A helper that cannot be started only makes the search slower.
                drop(thread::Builder::new().spawn_scoped(scope, move || Worker::new(shared, history).help(number)));
            }
            Worker::new(&shared, own).lead(self.max_depth, progress)
        })
    }

    fn evaluate(&mut self, table: &dyn Table) -> Result<Evaluation, BotError> {
        Ok(self.knowledge.explain(table.typed::<K::Game>().current()))
    }

    fn forget(&mut self) {
        self.transpositions.iter_mut().for_each(Transpositions::clear);
        self.histories.clear();
    }
}
