//! The search as a bot: its options, its levels and its threads.

use std::sync::{Arc, LazyLock};

use spielwerk_games::{
    GameState,
    options::{Kind, OptionSpec, Options},
};

use super::{
    Evaluator, MAX_DEPTH, Score, SearchPolicy, Tuning,
    transpositions::Transpositions,
    worker::{Memory, Shared, Worker},
};
use crate::{Bot, BotError, BotKind, Evaluation, Report, Task, book::Book, common_options, parallel::with_helpers};

const DEFAULT_HASH: u32 = 16;

/// The depth and the evaluation's noise at levels 1 to 9.
pub(crate) type Levels = [(u32, Score); 9];

/// The options of a bot that is not selective, before its own.
pub(crate) fn full_width_options() -> Vec<OptionSpec> {
    common_options(DEFAULT_HASH)
}

/// A game's `spielwerk` bot.
pub(crate) fn selective_kind(
    unit: &'static str,
    create: impl Fn(&dyn GameState, &Options) -> Result<Box<dyn Bot>, BotError> + Send + Sync + 'static,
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
        options: full_width_options().into_iter().chain(own).chain(Tuning::options()).collect(),
        create: Arc::new(create),
    }
}

/// For a bot that is made [`with_book`](AlphaBeta::with_book).
pub(crate) fn book_option() -> OptionSpec {
    let about = "when to use the opening book: in timed play, in every search, or never";
    OptionSpec::new("book", Kind::choice(&["play", "always", "never"]), "play", about)
}

pub(crate) fn wants_handwritten(options: &Options) -> bool {
    options.text("evaluation") == "handwritten"
}

pub(crate) struct AlphaBeta<P, E> {
    policy: P,
    evaluator: E,
    tuning: Tuning,
    hash: usize,
    max_depth: u32,
    notice: Option<String>,
    /// With whether it also answers a task that does not ask for it.
    book: Option<(&'static LazyLock<Book>, bool)>,
    transpositions: Option<Transpositions>,
    /// One for each thread.
    memories: Vec<Memory>,
}

impl<P: SearchPolicy, E: Evaluator<P::Game>> AlphaBeta<P, E> {
    /// A search with every reduction and pruning off.
    pub(crate) fn new(policy: P, evaluator: E, options: &Options) -> Self {
        Self {
            policy,
            evaluator,
            tuning: Tuning::OFF,
            hash: options.integer("hash"),
            max_depth: MAX_DEPTH,
            notice: None,
            book: None,
            transpositions: None,
            memories: Vec::new(),
        }
    }

    /// The search of a [`selective_kind`], at the level that its options name.
    pub(crate) fn tuned(self, tuning: &Tuning, levels: &Levels, options: &Options) -> Self {
        let tuning = tuning.overridden_by(options);
        let level = levels.get(options.integer::<usize>("level") - 1);
        let (max_depth, noise) = level.copied().unwrap_or((MAX_DEPTH, tuning.noise));
        Self { tuning: Tuning { noise, ..tuning }, max_depth, ..self }
    }

    /// Only the full strength has it.
    pub(crate) fn with_book(self, book: Option<&'static LazyLock<Book>>, options: &Options) -> Self {
        let book = book.filter(|_| options.text("book") != "never" && self.max_depth == MAX_DEPTH);
        Self { book: book.map(|book| (book, options.text("book") == "always")), ..self }
    }

    pub(crate) fn with_notice(self, notice: Option<String>) -> Self {
        Self { notice, ..self }
    }
}

impl<P: SearchPolicy, E: Evaluator<P::Game>> Bot for AlphaBeta<P, E> {
    /// Lazy SMP: every thread searches the root, and they share only the transposition table.
    fn go(
        &mut self,
        state: &dyn GameState,
        task: &Task<'_>,
        progress: &mut dyn FnMut(Report),
    ) -> Result<Report, BotError> {
        let book = self.book.filter(|&(_, always)| (always || task.book) && state.move_count() > 1);
        if let Some(report) = book.and_then(|(book, _)| book.answer(state, task)) {
            return Ok(report);
        }
        let transpositions = match &mut self.transpositions {
            Some(transpositions) => transpositions,
            none => none.insert(Transpositions::new(self.hash)?),
        };
        transpositions.age();
        self.memories.resize_with(task.threads.max(1), || Memory::new(&self.policy, &self.tuning));
        let shared = Shared::new(&self.policy, &self.evaluator, state.typed(), task, self.tuning, transpositions);
        let (own, others) = self.memories.split_first_mut().expect("there is a memory for one thread at least");
        with_helpers(
            others,
            |number, memory| Worker::new(&shared, memory).help(number as u32 + 1),
            || {
                let _finish = shared.finish_on_drop();
                Worker::new(&shared, own).lead(self.max_depth, progress)
            },
        )
    }

    fn evaluate(&mut self, state: &dyn GameState) -> Result<Evaluation, BotError> {
        Ok(self.evaluator.explain(state.typed::<P::Game>().current()))
    }

    fn notice(&self) -> Option<String> {
        self.notice.clone()
    }

    fn forget(&mut self) {
        self.transpositions.iter_mut().for_each(Transpositions::clear);
        self.memories.clear();
    }
}
