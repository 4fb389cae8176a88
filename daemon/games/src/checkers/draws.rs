//! The draws that a variant has besides the third repetition and the 80 plies without progress of
//! [`History`](crate::History).
//!
//! Their limits change with the material, and some run on through a man's move. So a position counts them itself, and
//! has no moves once one is reached. Every search then sees these draws without knowing of them.

use super::{Board, Checkers, Move, Position, Variant, Word, position::Counters};
use crate::Game;

/// Material with which a game must be won within so many plies.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Ending {
    plies: u8,
    /// A capture always starts the count anew.
    restarts_at_crowning: bool,
}

impl Variant {
    /// The plies of only kings' steps that draw a game, if they are fewer than 80.
    #[inline(always)]
    pub fn idle_limit(self) -> Option<u8> {
        match self {
            Self::English | Self::Italian => None,
            Self::International => Some(50),
            Self::Brazilian | Self::Russian => Some(30),
            Self::Pool => Some(60),
        }
    }
}

impl<B: Board> Checkers<B> {
    /// The counters of the position `after` a move.
    #[inline(always)]
    pub(super) fn count_on(
        &self,
        before: &Position<B::Word>,
        mv: &Move<B::Word>,
        after: &Position<B::Word>,
    ) -> Counters {
        let Some(idle_limit) = self.rules.variant.idle_limit().filter(|_| after.kings.any()) else {
            return Counters::ZERO;
        };
        if mv.captured.any() {
            return Counters::ZERO;
        }
        let idle = if self.makes_progress(before, mv) { 0 } else { before.counters.idle.saturating_add(1) };
        let crowns = after.kings.count() > before.kings.count();
        let ending =
            self.ending(after).filter(|&it| Some(it) == self.ending(before) && !(crowns && it.restarts_at_crowning));
        let in_ending = ending.map_or(0, |_| before.counters.in_ending.saturating_add(1));
        Counters { idle, in_ending, is_drawn: idle >= idle_limit || ending.is_some_and(|it| in_ending >= it.plies) }
    }

    /// The plies in which this position's ending must be won, if it is one that has a limit.
    #[inline(always)]
    pub fn ending_limit(&self, position: &Position<B::Word>) -> Option<u8> {
        self.ending(position).map(|ending| ending.plies)
    }

    /// The plies until the nearest of the variant's own limits, if no count starts anew.
    #[inline(always)]
    pub fn plies_left(&self, position: &Position<B::Word>) -> Option<u8> {
        let Counters { idle, in_ending, .. } = position.counters;
        let left = self.rules.variant.idle_limit().filter(|_| !B::IS_STANDARD)?.saturating_sub(idle);
        Some(self.ending_limit(position).map_or(left, |limit| left.min(limit.saturating_sub(in_ending))))
    }

    /// The reason of the draw that a position's counters have reached.
    pub(super) fn limit_reached(&self, position: &Position<B::Word>) -> &'static str {
        let is_idle = self.rules.variant.idle_limit().is_some_and(|limit| position.counters.idle >= limit);
        if is_idle { "no_progress" } else { "ending_limit" }
    }

    #[inline(always)]
    fn ending(&self, &Position { own, foe, kings, .. }: &Position<B::Word>) -> Option<Ending> {
        if !(own & kings).any() || !(foe & kings).any() {
            return None;
        }
        let (strong, weak) = if own.count() >= foe.count() { (own, foe) } else { (foe, own) };
        let moves = |moves: u8, restarts_at_crowning| Some(Ending { plies: 2 * moves, restarts_at_crowning });
        let (counts, strong_kings) = ((strong.count(), weak.count()), (strong & kings).count());
        match self.rules.variant {
            Variant::International => match counts {
                (..=2, 1) => moves(5, false),
                (3, 1) => moves(16, false),
                _ => None,
            },
            Variant::Brazilian | Variant::Russian => match counts {
                (2, 1) => moves(5, false),
                (3, 1) if (own | foe) & self.long_diagonal() == weak => moves(5, false),
                (_, 1) if strong_kings >= 3 => moves(15, false),
                (more, fewer) if (4..=5).contains(&(more + fewer)) => moves(30, true),
                (more, fewer) if (6..=7).contains(&(more + fewer)) => moves(60, true),
                _ => None,
            },
            Variant::Pool if counts == (3, 1) && strong_kings == 3 => moves(13, false),
            Variant::Pool | Variant::English | Variant::Italian => None,
        }
    }

    fn long_diagonal(&self) -> B::Word {
        let order = self.board().order();
        (1..=2 * order).fold(B::Word::EMPTY, |squares, row| squares | B::Word::bit(row * order - 1))
    }
}
