//! The question that a search is asked.

use super::{Score, score};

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

    /// Whether an estimate may answer it: neither a line nor a proof is wanted.
    #[inline(always)]
    pub(super) fn allows_pruning(self) -> bool {
        !self.is_principal() && !score::is_proven(self.beta)
    }
}
