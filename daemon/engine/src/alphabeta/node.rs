//! The search of one node.

use spielwerk_games::{Game, cpu::accelerated};

use super::{
    Knowledge, Move, Position, Score, Tactics, Tension, score,
    transpositions::{Bound, Entry},
    worker::{Halt, MAX_PLY, Worker},
};

/// A score at or below `alpha` is an upper bound, and one at or above `beta` a lower bound.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub(super) alpha: Score,
    pub(super) beta: Score,
}

impl Window {
    /// Asks only whether the score is above `score`.
    #[inline(always)]
    pub(super) fn above(score: Score) -> Self {
        Self { alpha: score, beta: score + 1 }
    }

    /// The same question from the other side's view.
    #[inline(always)]
    pub(super) fn flipped(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }

    /// Whether the exact score, and so the line, is wanted.
    #[inline(always)]
    pub(super) fn is_principal(self) -> bool {
        self.alpha + 1 < self.beta
    }
}

/// How one move is to be searched.
#[derive(Clone, Copy)]
pub(super) struct Attempt {
    pub(super) depth: i32,
    pub(super) reduction: i32,
    /// The first move is expected to be the best. Any other has to show that it is better before its score is sought.
    pub(super) first: bool,
}

impl<K: Knowledge> Worker<'_, K> {
    #[inline(always)]
    pub(super) fn search(
        &mut self,
        position: &Position<K>,
        window: Window,
        depth: i32,
        ply: usize,
    ) -> Result<Score, Halt> {
        if depth <= 0 || ply >= MAX_PLY {
            return self.horizon(position, window, ply);
        }
        accelerated(
            #[inline(always)]
            || self.node(position, window, depth, ply),
        )
    }

    #[inline(always)]
    fn node(&mut self, position: &Position<K>, window: Window, depth: i32, ply: usize) -> Result<Score, Halt> {
        let hash = self.remember(position, ply);
        self.transpositions.prefetch(hash);
        self.plies[ply].line.clear();
        if self.is_draw(position, ply) {
            return Ok(score::DRAW);
        }
        // No line from here can better a win that is nearer to the root.
        if window.alpha >= score::win_at(ply) {
            return Ok(window.alpha);
        }

        if let Some(score) = self.look_up(position, window, depth, ply) {
            return Ok(score);
        }

        let tension = self.knowledge.tension(position);
        if tension == Tension::Winning {
            return self.horizon(position, window, ply);
        }
        let speculative = K::SELECTIVE && !window.is_principal() && !score::is_proven(window.beta);
        let standing = (speculative && tension == Tension::Quiet).then(
            #[inline(always)]
            || self.evaluate(position),
        );
        if let Some(standing) = standing
            && depth <= self.tuning.standing_depth
            && standing - self.tuning.standing_margin * depth >= window.beta
        {
            return Ok(standing - self.tuning.standing_margin * depth);
        }

        let known = self.transpositions.probe(hash, ply);
        if let Some(entry) = known.filter(|entry| self.settles(entry, window, depth, ply)) {
            return Ok(entry.score);
        }
        if speculative && let Some(score) = self.shortcut(position, window.beta, depth, ply, standing, known)? {
            return Ok(score);
        }

        let is_unknown = self.tuning.unknown_depth > 0
            && depth >= self.tuning.unknown_depth
            && known.is_none_or(|entry| entry.best.is_none());
        let depth = depth - i32::from(is_unknown);
        let deficit = standing.map_or(0, |standing| window.alpha - standing);
        let is_futile = depth <= self.tuning.futility_depth && deficit > self.tuning.futility_margin * depth;
        let is_hopeless = self.tuning.hopeless_margin > 0 && deficit > self.tuning.hopeless_margin;

        let first = self.moves.len();
        self.knowledge.game().generate(position, &mut self.moves)?;
        if self.moves.len() == first {
            return Ok(self.verdict(position, ply));
        }
        let listed = self.rank(position, first, ply, known.and_then(|entry| entry.best));
        let free = tension == Tension::Forced && depth <= self.tuning.forced_extension && !self.plies[ply - 1].extended;
        self.plies[ply].extended = free;

        let mut best =
            Entry { score: -score::INFINITE, bound: Bound::Upper, depth, best: known.and_then(|entry| entry.best) };
        for tried in 0..listed.count {
            let (index, mv) = self.pick(listed, tried);
            let quiet = self.knowledge.game().gain(position, &mv) == 0;
            if quiet && tried > 0 && is_futile && !score::is_proven(best.score) {
                break;
            }
            let reducible = K::SELECTIVE && quiet && depth >= 2 && tried >= self.tuning.unreduced_moves as usize;
            let reduction = if reducible {
                self.reduction(depth, tried) - i32::from(window.is_principal()) + i32::from(is_hopeless)
            } else {
                0
            };
            let depth_after = depth - i32::from(!free);
            let attempt = Attempt { depth: depth_after, reduction: reduction.min(depth_after - 1), first: tried == 0 };
            let remaining = Window { alpha: window.alpha.max(best.score), beta: window.beta };
            let score = self.try_move(position, &mv, remaining, attempt, ply)?;

            best.score = best.score.max(score);
            if score > remaining.alpha {
                best.best = Some(index);
                if score >= window.beta {
                    best.bound = Bound::Lower;
                    if quiet {
                        self.learn(position, listed, tried, depth, ply);
                    }
                    break;
                }
                best.bound = Bound::Exact;
                self.adopt_line(mv, ply);
            }
        }
        self.moves.truncate(first);
        self.transpositions.store(hash, ply, best);
        Ok(best.score)
    }

    /// The score of a move, from the mover's view.
    #[inline(always)]
    pub(super) fn try_move(
        &mut self,
        position: &Position<K>,
        mv: &Move<K>,
        window: Window,
        Attempt { depth, reduction, first }: Attempt,
        ply: usize,
    ) -> Result<Score, Halt> {
        let after = self.advance(position, mv, ply)?;
        let bonus = self.knowledge.steering(position, mv, &after);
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
    fn settles(&self, entry: &Entry, window: Window, depth: i32, ply: usize) -> bool {
        // A win that was found with more plies in hand may come too late here.
        let in_time =
            score::mate_plies(entry.score).is_none_or(|plies| plies.abs() - ply as i32 <= self.plies_to_draw(ply));
        let deep_enough = if K::SELECTIVE { entry.depth >= depth } else { entry.depth == depth };
        !window.is_principal()
            && deep_enough
            && in_time
            && (entry.is_at_least(window.beta) || entry.is_at_most(window.alpha))
    }

    /// A score of `beta` or more, if a shallow search makes one very likely.
    #[inline(always)]
    fn shortcut(
        &mut self,
        position: &Position<K>,
        beta: Score,
        depth: i32,
        ply: usize,
        standing: Option<Score>,
        known: Option<Entry>,
    ) -> Result<Option<Score>, Halt> {
        let tuning = &self.tuning;
        if tuning.pass_reduction > 0
            && depth >= 2
            && standing.is_some_and(|standing| standing >= beta)
            && let Some(passed) = self.knowledge.game().pass(position)
        {
            let shallow = depth - 1 - tuning.pass_reduction - depth / 4;
            self.plies[ply + 1].idle = 0;
            let score = -self.search(&passed, Window::above(beta - 1).flipped(), shallow, ply + 1)?;
            if score >= beta {
                return Ok(Some(if score::is_proven(score) { beta } else { score }));
            }
        }
        let tuning = &self.tuning;
        let is_in_reach =
            tuning.probcut_reach == 0 || standing.is_none_or(|standing| standing + tuning.probcut_reach >= beta);
        if tuning.probcut_depth > 0 && depth >= tuning.probcut_depth && is_in_reach {
            let (margin, shallow) =
                (tuning.probcut_margin * depth, (depth * tuning.probcut_share / 100).min(depth - 1));
            let raised = score::steered(beta, margin);
            if !known.is_some_and(|entry| entry.depth >= shallow && entry.is_at_most(raised - 1)) {
                let score = self.search(position, Window::above(raised - 1), shallow, ply)?;
                if score >= raised {
                    return Ok(Some(score::steered(score, -margin)));
                }
            }
        }
        Ok(None)
    }
}
