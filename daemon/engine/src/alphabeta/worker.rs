//! One thread's state, and what the threads share.

use std::sync::{
    LazyLock,
    atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
};

use spielwerk_games::{Game, History, TooManyMoves, mix};

use super::{
    Evaluator, Prior, Score, Tuning,
    eval_cache::EvalCache,
    heuristic,
    history::MoveHistory,
    policy::{Move, Position, SearchPolicy, Tension},
    score,
    transpositions::Transpositions,
};
use crate::{Budget, Reason, Task};

/// The deepest iteration.
pub const MAX_DEPTH: u32 = 200;
pub(super) const MAX_PLY: usize = 255;
/// The nodes between two looks at the clock.
const POLL_INTERVAL: u64 = 512;

/// Hundredths of the natural logarithm.
static LOGARITHMS: LazyLock<[i32; 64]> =
    LazyLock::new(|| std::array::from_fn(|number| (100.0 * libm::log(number.max(1) as f64)) as i32));

pub(super) enum Halt {
    Limit(Reason),
    TooManyMoves,
    DamagedTables,
}

impl From<TooManyMoves> for Halt {
    fn from(_: TooManyMoves) -> Self {
        Self::TooManyMoves
    }
}

pub(super) struct Shared<'a, P: SearchPolicy, E: Evaluator<P::Game>> {
    policy: &'a P,
    evaluator: &'a E,
    pub(super) root: &'a History<P::Game>,
    pub(super) task: &'a Task<'a>,
    tuning: Tuning,
    transpositions: &'a Transpositions,
    /// The nodes that the threads have reported.
    nodes: AtomicU64,
    finished: AtomicBool,
}

impl<'a, P: SearchPolicy, E: Evaluator<P::Game>> Shared<'a, P, E> {
    pub(super) fn new(
        policy: &'a P,
        evaluator: &'a E,
        root: &'a History<P::Game>,
        task: &'a Task<'a>,
        tuning: Tuning,
        transpositions: &'a Transpositions,
    ) -> Self {
        Self { policy, evaluator, root, task, tuning, transpositions, nodes: 0.into(), finished: false.into() }
    }

    /// Calls the helpers off however the leading thread ends, even by a panic.
    pub(super) fn finish_on_drop(&self) -> impl Drop {
        struct Finish<'a>(&'a AtomicBool);
        impl Drop for Finish<'_> {
            fn drop(&mut self) {
                self.0.store(true, Relaxed);
            }
        }
        Finish(&self.finished)
    }
}

/// What a thread keeps from one search to the next.
pub(super) struct Memory {
    history: MoveHistory,
    evaluations: EvalCache,
}

impl Memory {
    pub(super) fn new(policy: &impl SearchPolicy, tuning: &Tuning) -> Self {
        let history = MoveHistory::new(policy.history_size(), tuning.continuation_history > 0);
        Self { history, evaluations: EvalCache::new(tuning.eval_cache_bits) }
    }
}

/// What belongs to one node of the current line.
pub(super) struct Ply<M> {
    /// The plies since the last progress.
    pub(super) idle: usize,
    /// The history index of the last quiet move that caused a cutoff this far from the root.
    pub(super) killer: usize,
    /// The history index of the move that led here.
    pub(super) before: usize,
    pub(super) static_eval: Option<Score>,
    /// Whether its moves cost no depth.
    pub(super) extended: bool,
    /// The best line from here, last move first.
    pub(super) line: Vec<M>,
}

pub(super) struct Worker<'a, P: SearchPolicy, E: Evaluator<P::Game>> {
    pub(super) shared: &'a Shared<'a, P, E>,
    pub(super) policy: &'a P,
    pub(super) evaluator: &'a E,
    pub(super) cache: E::Cache,
    pub(super) tuning: Tuning,
    pub(super) transpositions: &'a Transpositions,
    pub(super) history: &'a mut MoveHistory,
    evaluations: &'a mut EvalCache,
    pub(super) budget: Budget<'a>,
    /// The move lists of the current line, end to end, and a sort key for each move.
    pub(super) moves: Vec<Move<P>>,
    pub(super) keys: Vec<u32>,
    /// Where a list has priors, by how much each move's falls short of the best.
    pub(super) shortfalls: Vec<Prior>,
    pub(super) plies: Box<[Ply<Move<P>>]>,
    /// The hashes of the game's repeatable positions, the root last, and then those of the current line.
    hashes: Vec<u64>,
    root_index: usize,
    logarithms: [i32; 64],
    unreported_nodes: u64,
    /// The work left until the next poll.
    pub(super) fuel: i64,
}

impl<'a, P: SearchPolicy, E: Evaluator<P::Game>> Worker<'a, P, E> {
    pub(super) fn new(shared: &'a Shared<'a, P, E>, Memory { history, evaluations }: &'a mut Memory) -> Self {
        let mut hashes: Vec<u64> = shared.root.repeatable().iter().map(|past| shared.root.game().hash(past)).collect();
        let root_index = hashes.len() - 1;
        hashes.resize(root_index + MAX_PLY + 1, 0);
        let mut worker = Self {
            shared,
            policy: shared.policy,
            evaluator: shared.evaluator,
            cache: shared.evaluator.cache(),
            tuning: shared.tuning,
            transpositions: shared.transpositions,
            history,
            evaluations,
            budget: Budget::new(shared.task),
            moves: Vec::new(),
            keys: Vec::new(),
            shortfalls: Vec::new(),
            plies: (0..=MAX_PLY)
                .map(|_| Ply {
                    idle: root_index,
                    killer: usize::MAX,
                    before: 0,
                    static_eval: None,
                    extended: false,
                    line: Vec::new(),
                })
                .collect(),
            hashes,
            root_index,
            logarithms: *LOGARITHMS,
            unreported_nodes: 0,
            fuel: 0,
        };
        worker.refuel(0);
        worker
    }

    /// The nodes of all threads.
    pub(super) fn nodes(&mut self) -> u64 {
        let own = std::mem::take(&mut self.unreported_nodes);
        self.shared.nodes.fetch_add(own, Relaxed) + own
    }

    fn refuel(&mut self, nodes: u64) {
        self.fuel = self.budget.nodes_left(nodes).map_or(POLL_INTERVAL, |left| left.min(POLL_INTERVAL)) as i64;
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Halt> {
        let nodes = self.nodes();
        if let Some(reason) =
            self.budget.exhausted(nodes).or(self.shared.finished.load(Relaxed).then_some(Reason::Stopped))
        {
            return Err(Halt::Limit(reason));
        }
        self.refuel(nodes);
        Ok(())
    }

    /// Plays the move at `ply`, and counts the node that it leads to.
    #[inline(always)]
    pub(super) fn advance(&mut self, position: &Position<P>, mv: &Move<P>, ply: usize) -> Result<Position<P>, Halt> {
        if self.fuel <= 0 {
            self.poll()?;
        }
        // Large boards make for slow nodes.
        self.fuel -= 1 + (size_of::<Move<P>>() / 32) as i64;
        self.unreported_nodes += 1;
        let game = self.policy.game();
        self.plies[ply + 1].idle = if game.makes_progress(position, mv) { 0 } else { self.plies[ply].idle + 1 };
        if self.tuning.continuation_history > 0 {
            self.plies[ply + 1].before = self.policy.history_index(position, mv);
        }
        Ok(game.play(position, mv))
    }

    /// Puts the moves on the stack.
    #[inline(always)]
    pub(super) fn generate(&mut self, position: &Position<P>, tension: Tension) -> Result<(), TooManyMoves> {
        let first = self.moves.len();
        self.policy.game().generate(position, &mut self.moves)?;
        if tension == Tension::Forced {
            self.policy.keep_evasions(position, &mut self.moves, first);
        }
        Ok(())
    }

    /// Hashes a node of the current line, and keeps that for the nodes below it.
    #[inline(always)]
    pub(super) fn remember(&mut self, position: &Position<P>, ply: usize) -> u64 {
        let hash = self.policy.game().hash(position);
        self.hashes[self.root_index + ply] = hash;
        hash
    }

    /// Whether a position that is not lost is a draw. A line that comes back once could do so again, so within the
    /// search one repetition is enough.
    #[inline(always)]
    pub(super) fn is_draw(&self, position: &Position<P>, ply: usize) -> bool {
        let idle = self.plies[ply].idle;
        if idle < 4 {
            return false;
        }
        let game = self.policy.game();
        if self.plies_to_draw(ply) <= 0 {
            return game.count_moves(position, &mut Vec::new()) != Ok(0);
        }
        let (here, mut seen) = (self.root_index + ply, false);
        for back in (4..=idle).step_by(2).filter(|back| self.hashes[here - back] == self.hashes[here]) {
            if back < ply || seen {
                return true;
            }
            seen = true;
        }
        false
    }

    #[inline(always)]
    pub(super) fn plies_to_draw(&self, ply: usize) -> i32 {
        P::Game::NO_PROGRESS_PLIES.map_or(i32::MAX, |limit| limit as i32 - self.plies[ply].idle as i32)
    }

    #[inline(always)]
    pub(super) fn evaluate(&mut self, position: &Position<P>) -> Score {
        let value = self.evaluations.get_or(
            #[inline(always)]
            || self.policy.game().hash(position),
            #[inline(always)]
            || self.evaluator.evaluate(&mut self.cache, position),
        );
        let noise = self.tuning.noise;
        if noise == 0 {
            return value;
        }
        let draw = mix(self.policy.game().hash(position), self.shared.task.seed) % (2 * noise as u64 + 1);
        heuristic(i64::from(value - noise) + draw as i64)
    }

    /// The score of a position without moves.
    #[cold]
    pub(super) fn verdict(&self, position: &Position<P>, ply: usize) -> Score {
        let game = self.policy.game();
        match game.outcome(position).winner {
            None => score::DRAW,
            winner if winner == game.side(position) => score::win_at(ply),
            Some(_) => -score::win_at(ply),
        }
    }

    /// In hundredths.
    #[inline(always)]
    pub(super) fn logarithm(&self, number: usize) -> i32 {
        self.logarithms[number.min(63)]
    }

    /// The hundredths of a ply by which a late move is searched less deeply.
    #[inline(always)]
    pub(super) fn late_move_reduction(&self, depth: i32, tried: usize) -> i32 {
        let product = self.logarithm(depth as usize) * self.logarithm(tried + 1);
        product / 100 * self.tuning.lmr_scale / 100
    }

    /// Makes the move and the best line after it the best line at `ply`.
    pub(super) fn adopt_line(&mut self, mv: Move<P>, ply: usize) {
        let [here, next, ..] = &mut self.plies[ply..] else { return };
        std::mem::swap(&mut here.line, &mut next.line);
        here.line.push(mv);
    }
}
