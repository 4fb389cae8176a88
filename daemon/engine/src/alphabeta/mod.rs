//! The search of the games without dice: iterative deepening over a principal variation search.
//!
//! It is generic over a [`Knowledge`] of the game. The historical bots run on it too, with every risk switched off.

mod deepening;
mod endgames;
mod knowledge;
mod node;
mod ordering;
mod quiescence;
mod score;
mod transpositions;
mod tuning;
mod worker;

use std::{sync::Arc, thread};

pub(crate) use knowledge::{Knowledge, Known, Move, Position, Tables, Tactics, Tension};
pub(crate) use score::{Score, heuristic};
use spielwerk_games::{
    Table,
    options::{Kind, OptionSpec, Options},
};
pub(crate) use tuning::Tuning;

use self::{
    ordering::MoveHistory,
    transpositions::Transpositions,
    worker::{Shared, Worker},
};
use crate::{Bot, BotError, BotKind, Evaluation, Report, Task, common_options};

/// The deepest iteration.
pub const MAX_DEPTH: u32 = 200;
const DEFAULT_HASH: u32 = 16;

/// The depth and the evaluation's noise at levels 1 to 9.
pub(crate) type Levels = [(u32, Score); 9];

/// The options of a bot that is not selective, before its own.
pub(crate) fn plain_options() -> Vec<OptionSpec> {
    common_options(DEFAULT_HASH)
}

/// A game's `spielwerk` bot.
pub(crate) fn selective_kind(
    unit: &'static str,
    tuning: &Tuning,
    create: impl Fn(&dyn Table, &Options) -> Result<Box<dyn Bot>, BotError> + Send + Sync + 'static,
) -> BotKind {
    let own = [
        OptionSpec::new("level", Kind::Integer { min: 1, max: 10 }, 10, "from a beginner to full strength"),
        OptionSpec::new(
            "evaluation",
            Kind::choice(&["learned", "handwritten"]),
            "learned",
            "the net, where there is one for the board, or terms that a person can read",
        ),
    ];
    BotKind {
        name: "spielwerk".into(),
        about: "a selective alpha-beta search".into(),
        unit: unit.into(),
        options: plain_options().into_iter().chain(own).chain(tuning.options()).collect(),
        create: Arc::new(create),
    }
}

pub(crate) fn wants_handwritten(options: &Options) -> bool {
    options.text("evaluation") == "handwritten"
}

pub(crate) struct AlphaBeta<K: Knowledge> {
    knowledge: K,
    tables: Option<Arc<Tables<K>>>,
    tuning: Tuning,
    hash: usize,
    max_depth: u32,
    transpositions: Option<Transpositions>,
    /// One for each thread.
    histories: Vec<MoveHistory>,
}

impl<K: Knowledge> AlphaBeta<K> {
    pub(crate) fn plain(knowledge: K, options: &Options) -> Self {
        let (tuning, hash) = (Tuning::default(), options.integer("hash"));
        Self {
            knowledge,
            tables: None,
            tuning,
            hash,
            max_depth: MAX_DEPTH,
            transpositions: None,
            histories: Vec::new(),
        }
    }

    pub(crate) fn selective(knowledge: K, tuning: &Tuning, levels: &Levels, options: &Options) -> Self {
        let tuning = tuning.overridden_by(options);
        let level = levels.get(options.integer::<usize>("level") - 1);
        let (max_depth, noise) = level.copied().unwrap_or((MAX_DEPTH, tuning.noise));
        Self { tuning: Tuning { noise, ..tuning }, max_depth, ..Self::plain(knowledge, options) }
    }

    pub(crate) fn with_tables(self, tables: Option<Arc<Tables<K>>>) -> Self {
        Self { tables, ..self }
    }
}

impl<K: Knowledge> Bot for AlphaBeta<K> {
    fn go(&mut self, table: &dyn Table, task: &Task<'_>, progress: &mut dyn FnMut(Report)) -> Result<Report, BotError> {
        let transpositions = match &mut self.transpositions {
            Some(transpositions) => transpositions,
            none => none.insert(Transpositions::new(self.hash)?),
        };
        transpositions.age();
        self.histories.resize_with(task.threads.max(1), || MoveHistory::new(self.knowledge.game().move_kinds()));
        let shared =
            Shared::new(&self.knowledge, self.tables.as_deref(), table.typed(), task, self.tuning, transpositions);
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
