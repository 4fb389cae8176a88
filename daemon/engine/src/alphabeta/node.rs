//! The search of one node.

use spielwerk_games::cpu::accelerated;

use super::{
    Evaluator, Score,
    policy::{Move, Position, SearchPolicy, Tension},
    score,
    selectivity::Treatment,
    transpositions::{Bound, Entry},
    window::Window,
    worker::{Halt, MAX_PLY, Worker},
};

/// How one move is to be searched.
#[derive(Clone, Copy)]
pub(super) struct Attempt {
    pub(super) depth: i32,
    pub(super) reduction: i32,
    /// The first move is expected to be the best. Any other has to show that it is better before its score is sought.
    pub(super) first: bool,
}

impl<P: SearchPolicy, E: Evaluator<P::Game>> Worker<'_, P, E> {
    #[inline(always)]
    fn search(&mut self, position: &Position<P>, window: Window, depth: i32, ply: usize) -> Result<Score, Halt> {
        if depth <= 0 || ply >= MAX_PLY {
            return self.quiescence(position, window, ply);
        }
        accelerated(
            #[inline(always)]
            || self.node(position, window, depth, ply),
        )
    }

    #[inline(always)]
    fn node(&mut self, position: &Position<P>, window: Window, depth: i32, ply: usize) -> Result<Score, Halt> {
        let (hash, tension) = (self.remember(position, ply), self.policy.tension(position));
        let may_be_only = P::SELECTIVE && tension == Tension::Forced && self.tuning.only_move > 0;
        if !may_be_only {
            self.transpositions.prefetch(hash);
        }
        self.plies[ply].line.clear();

        // Draws by repetition and by lack of progress.
        if self.is_draw(position, ply) {
            return Ok(score::DRAW);
        }

        // Mate distance pruning: no line from here can better a win that is nearer to the root.
        if window.alpha >= score::win_at(ply) {
            return Ok(window.alpha);
        }

        // Endgame tables.
        if let Some(score) = self.probe_tables(position, window, depth, ply)? {
            return Ok(score);
        }

        // A win in one needs no depth.
        if tension == Tension::Winning {
            return self.quiescence(position, window, ply);
        }

        // An only move leaves all questions to the next node.
        if may_be_only && let Some(mv) = self.only_move(position)? {
            let cost = self.move_cost(depth <= self.tuning.only_move_extension, ply);
            let after = self.advance(position, &mv, ply)?;
            let score = -self.search(&after, window.flipped(), depth - cost, ply + 1)?;
            if window.is_principal() {
                self.adopt_line(mv, ply);
            }
            return Ok(score);
        }

        // Static evaluation. Where it is used to prune, an earlier search may know better.
        let may_prune = P::SELECTIVE && window.allows_pruning();
        self.plies[ply].static_eval = (P::SELECTIVE && tension == Tension::Quiet).then(
            #[inline(always)]
            || self.evaluate(position),
        );
        let static_eval = self.plies[ply].static_eval.filter(|_| may_prune).map(|eval| {
            let knows_better =
                |it: &Entry| !score::is_proven(it.score) && (it.is_at_least(eval) || it.is_at_most(eval));
            let entry = if self.tuning.hash_eval > 0 { self.transpositions.probe(hash, ply) } else { None };
            entry.filter(knows_better).map_or(eval, |entry| entry.score)
        });

        // Reverse futility pruning: near the leaves, an evaluation far above beta is believed.
        if may_prune && depth <= self.tuning.reverse_futility_depth {
            let is_threatened = tension == Tension::Threatened && self.tuning.threat_margin > 0;
            let estimate =
                if is_threatened { Some(self.evaluate(position) - self.tuning.threat_margin) } else { static_eval };
            let least = estimate.map(|estimate| estimate - self.tuning.reverse_futility_margin * depth);
            if let Some(least) = least.filter(|&least| least >= window.beta) {
                return Ok(least);
            }
        }

        // Transposition table cutoff.
        let entry = self.transpositions.probe(hash, ply);
        if let Some(entry) = entry.filter(|entry| self.cuts_off(entry, window, depth, ply)) {
            return Ok(entry.score);
        }
        let hash_move = entry.and_then(|entry| entry.best);

        // Null move pruning: if passing is enough for beta, a move will be too.
        if self.tuning.null_move_reduction > 0
            && depth >= 2
            && let Some(surplus @ 0..) = static_eval.map(|static_eval| static_eval - window.beta)
            && let Some(passed) = self.policy.null_move(position)
        {
            let shallow = depth - 1 - self.tuning.null_move_reduction - depth / 4 - (surplus / E::UNIT).min(3);
            (self.plies[ply + 1].idle, self.plies[ply + 1].before) = (0, 0);
            let score = -self.search(&passed, Window::above(window.beta - 1).flipped(), shallow, ply + 1)?;
            if score >= window.beta {
                return Ok(if score::is_proven(score) { window.beta } else { score });
            }
        }

        // ProbCut: a shallow search that ends far above beta is believed.
        let tuning = &self.tuning;
        if may_prune
            && tuning.probcut_depth > 0
            && depth >= tuning.probcut_depth
            && (tuning.probcut_reach == 0 || static_eval.is_none_or(|eval| eval + tuning.probcut_reach >= window.beta))
        {
            let (margin, shallow) = (
                tuning.probcut_base + tuning.probcut_margin * depth,
                (depth * tuning.probcut_share / 100).min(depth - 1),
            );
            let raised = score::steered(window.beta, margin);
            if !entry.is_some_and(|entry| entry.depth >= shallow && entry.is_at_most(raised - 1)) {
                let score = self.search(position, Window::above(raised - 1), shallow, ply)?;
                if score >= raised {
                    return Ok(score::steered(score, -margin));
                }
            }
        }

        // Internal iterative reduction: a node without a hash move has not mattered so far.
        let depth =
            depth - i32::from(self.tuning.iir_depth > 0 && depth >= self.tuning.iir_depth && hash_move.is_none());

        // Move generation and ordering.
        let first = self.moves.len();
        self.generate(position, tension)?;
        if self.moves.len() == first {
            return Ok(self.verdict(position, ply));
        }
        let has_priors = self.tuning.priors > 0 && tension != Tension::Forced && self.evaluator.has_priors(position);
        let hash_move = hash_move.filter(|&index| index < self.moves.len() - first);
        let listed = if has_priors { self.list(first, hash_move) } else { self.rank(position, first, ply, hash_move) };

        // Forced move extension.
        let extends = tension == Tension::Forced && depth <= self.tuning.forced_extension;
        let new_depth = depth - self.move_cost(extends, ply);

        let outlook = self.outlook(window, static_eval, tension, depth, ply);
        let mut best = Entry { score: -score::INFINITE, bound: Bound::Upper, depth, best: hash_move };
        for tried in 0..listed.count {
            if has_priors && tried == usize::from(hash_move.is_some()) {
                self.rank_by_priors(position, listed, ply);
            }
            let (index, mv) = self.pick(listed);
            let is_quiet = self.policy.gain(position, &mv) == 0;

            // Pruning and reductions of quiet moves.
            let may_skip = tried > 0 && !score::is_proven(best.score);
            let reduction = match (P::SELECTIVE && is_quiet).then(
                #[inline(always)]
                || match has_priors && tried > 0 {
                    true => self.treatment_by_prior(self.shortfalls[first + index], tried, may_skip, outlook),
                    false => self.treatment(position, &mv, tried, may_skip, outlook),
                },
            ) {
                Some(Treatment::SkipTheRest) => break,
                Some(Treatment::Skip) => continue,
                Some(Treatment::Reduce(plies)) => plies,
                None => 0,
            };

            let attempt = Attempt { depth: new_depth, reduction: reduction.min(new_depth - 1), first: tried == 0 };
            let remaining = Window { alpha: window.alpha.max(best.score), beta: window.beta };
            let score = self.try_move(position, &mv, remaining, attempt, ply)?;
            best.score = best.score.max(score);
            if score <= remaining.alpha {
                continue;
            }
            best.best = Some(index);

            // Beta cutoff, and the history update.
            if score >= window.beta {
                best.bound = Bound::Lower;
                if is_quiet {
                    self.update_history(position, listed, index, depth, ply);
                }
                break;
            }
            best.bound = Bound::Exact;
            self.adopt_line(mv, ply);
        }
        self.moves.truncate(first);

        // A bound does not replace the result of a much deeper search.
        let is_deeper = |old: Entry| self.tuning.keep_deeper > 0 && old.depth >= depth + self.tuning.keep_deeper;
        if best.bound == Bound::Exact || !entry.is_some_and(is_deeper) {
            self.transpositions.store(hash, ply, best);
        }
        Ok(best.score)
    }

    #[inline(always)]
    fn only_move(&mut self, position: &Position<P>) -> Result<Option<Move<P>>, Halt> {
        let first = self.moves.len();
        self.generate(position, Tension::Forced)?;
        let only = (self.moves.len() == first + 1).then(|| self.moves[first]);
        self.moves.truncate(first);
        Ok(only)
    }

    /// The depth that the node's moves take. An extension makes that 0, but never twice in a row.
    #[inline(always)]
    fn move_cost(&mut self, extends: bool, ply: usize) -> i32 {
        self.plies[ply].extended = extends && !self.plies[ply - 1].extended;
        i32::from(!self.plies[ply].extended)
    }

    /// Principal variation search: the score of a move from the mover's view, searched again only if it surprises.
    #[inline(always)]
    pub(super) fn try_move(
        &mut self,
        position: &Position<P>,
        mv: &Move<P>,
        window: Window,
        Attempt { depth, reduction, first }: Attempt,
        ply: usize,
    ) -> Result<Score, Halt> {
        let after = self.advance(position, mv, ply)?;
        let bonus = self.policy.bonus(mv, &after);
        let (mut asked, mut asked_depth) =
            (if first { window } else { Window::above(window.alpha) }, depth - reduction.max(0));
        loop {
            let shifted =
                Window { alpha: score::steered(asked.alpha, -bonus), beta: score::steered(asked.beta, -bonus) };
            let score = score::steered(-self.search(&after, shifted.flipped(), asked_depth, ply + 1)?, bonus);
            if score > window.alpha && asked_depth < depth {
                asked_depth = depth;
            } else if score >= asked.beta && score < window.beta {
                asked = window;
            } else {
                return Ok(score);
            }
        }
    }

    /// Whether an earlier visit answers the question. A principal node is always searched, for its line.
    #[inline(always)]
    fn cuts_off(&self, entry: &Entry, window: Window, depth: i32, ply: usize) -> bool {
        // A win that was found with more plies in hand may come too late here.
        let in_time =
            score::mate_plies(entry.score).is_none_or(|plies| plies.abs() - ply as i32 <= self.plies_to_draw(ply));
        let deep_enough = if P::SELECTIVE { entry.depth >= depth } else { entry.depth == depth };
        !window.is_principal()
            && deep_enough
            && in_time
            && (entry.is_at_least(window.beta) || entry.is_at_most(window.alpha))
    }
}
