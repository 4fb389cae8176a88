//! Counting English moves without listing them, and with as few branches as can be, since none could be predicted.

use std::hint::select_unpredictable;

use super::{Board, Word, position::Position};
use crate::Color;

/// A position as its mover's men see it.
#[derive(Clone, Copy)]
pub(super) struct Forward<B: Board> {
    board: B,
    position: Position<B::Word>,
    empty: B::Word,
    /// The squares from which a man could jump, in each of its two directions.
    jumps_from: [B::Word; 2],
}

impl<B: Board> Forward<B> {
    #[inline(always)]
    pub(super) fn new(board: B, &position: &Position<B::Word>) -> Self {
        let (empty, [a, b]) = (board.squares() & !(position.own | position.foe), board.steps());
        let this = Self { board, position, empty, jumps_from: [B::Word::EMPTY; 2] };
        let from = |step| this.behind(this.behind(empty, step) & position.foe, step);
        Self { jumps_from: [from(a), from(b)], ..this }
    }

    #[inline(always)]
    fn ahead(&self, squares: B::Word, step: u32) -> B::Word {
        if self.position.side == Color::Black { squares << step } else { squares >> step }
    }

    #[inline(always)]
    fn behind(&self, squares: B::Word, step: u32) -> B::Word {
        if self.position.side == Color::Black { squares >> step } else { squares << step }
    }

    /// Where men that jump from these squares land and must jump again.
    #[inline(always)]
    fn onward(&self, from: B::Word) -> B::Word {
        let ([a, b], [by_a, by_b]) = (self.board.steps(), self.jumps_from);
        (self.ahead(from & by_a, 2 * a) | self.ahead(from & by_b, 2 * b)) & (by_a | by_b)
    }

    /// The number of moves, unless a king jumps or a man's jump might fork on its way.
    #[inline(always)]
    pub(super) fn count(&self) -> Option<u32> {
        let ([a, b], [by_a, by_b], empty) = (self.board.steps(), self.jumps_from, self.empty);
        let Position { own, foe, kings, .. } = self.position;
        let mut steps = (self.ahead(own, a) & empty).count() + (self.ahead(own, b) & empty).count();
        if (own & kings).any() {
            let (back_a, back_b) = (self.behind(own & kings, a), self.behind(own & kings, b));
            if (own & kings & (by_a | by_b) | (self.behind(back_a & foe, a) | self.behind(back_b & foe, b)) & empty)
                .any()
            {
                return None;
            }
            steps += (back_a & empty).count() + (back_b & empty).count();
        }
        let second = self.onward(own);
        if second.any() && (second & by_a & by_b | self.onward(second)).any() {
            return None;
        }
        let jumps = (own & by_a).count() + (own & by_b).count();
        Some(select_unpredictable(jumps > 0, jumps, steps))
    }

    /// The position after each move, in no set order, if the mover has no king and no jump that goes on.
    #[inline(always)]
    pub(super) fn simple_children(self) -> Option<SimpleChildren<B>> {
        let (own, [a, b], [by_a, by_b]) = (self.position.own, self.board.steps(), self.jumps_from);
        if (own & self.position.kings | self.onward(own)).any() {
            return None;
        }
        let jumps = (own & (by_a | by_b)).any();
        let movers = |by, step| own & select_unpredictable(jumps, by, self.behind(self.empty, step));
        Some(SimpleChildren { forward: self, jumps, movers: [movers(by_a, a), movers(by_b, b)] })
    }
}

pub(super) struct SimpleChildren<B: Board> {
    forward: Forward<B>,
    jumps: bool,
    /// The men that have yet to go in each direction.
    movers: [B::Word; 2],
}

impl<B: Board> SimpleChildren<B> {
    /// Takes out the steps after which the foe has only steps of men, and counts the replies to them all at once.
    #[inline(always)]
    pub(super) fn take_quiet_replies(&mut self) -> u32 {
        let forward = &self.forward;
        let ([a, b], Position { own, foe, kings, .. }, empty) =
            (forward.board.steps(), forward.position, forward.empty);
        // The squares that the foe's men could step on, and those that they would land on after a jump.
        let (reach_a, reach_b) = (forward.behind(foe, a), forward.behind(foe, b));
        let landings = forward.behind(reach_a & own, a) | forward.behind(reach_b & own, b);
        let is_calm = !self.jumps & !(landings & empty | kings).any();
        let free = select_unpredictable(is_calm, !landings, B::Word::EMPTY);
        // A man that steps towards a foe leaves it room to land. One that steps beside a foe may find none behind it.
        let by_a = self.movers[0] & free & !forward.behind(reach_a | reach_b & forward.ahead(empty, b), a);
        let by_b = self.movers[1] & free & !forward.behind(reach_b | reach_a & forward.ahead(empty, a), b);
        self.movers = [self.movers[0] ^ by_a, self.movers[1] ^ by_b];

        let reached = |squares: B::Word| (squares & reach_a).count() + (squares & reach_b).count();
        let blocked = (forward.ahead(by_a, a) & reach_b).count() + (forward.ahead(by_b, b) & reach_a).count();
        (by_a.count() + by_b.count()) * reached(empty) + reached(by_a) + reached(by_b) - blocked
    }
}

impl<B: Board> Iterator for SimpleChildren<B> {
    type Item = Position<B::Word>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let (forward, [first, second]) = (&self.forward, self.movers);
        if !(first | second).any() {
            return None;
        }
        let ([a, b], Position { own, foe, kings, side, .. }) = (forward.board.steps(), forward.position);
        let (movers, step) =
            (select_unpredictable(first.any(), first, second), select_unpredictable(first.any(), a, b));
        let from = movers ^ movers.without_first();
        self.movers = [first & !from, second ^ from & !first];
        let next = forward.ahead(from, step);
        let (victim, to) = (next & foe, select_unpredictable(self.jumps, forward.ahead(next, step), next));
        let kings = kings & !victim | to & forward.board.end_rows();
        Some(Position::new(!side, foe ^ victim, own ^ from ^ to, kings))
    }
}
