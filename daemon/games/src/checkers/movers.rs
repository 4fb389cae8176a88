//! Which pieces can capture and where they can step, under any [traits](super::Traits) and for all pieces at once.

use super::{
    Board, Checkers, Crowning, Move, Position, Word,
    board::{DIRECTIONS, opposite},
};
use crate::Color;

impl<B: Board> Checkers<B> {
    #[inline(always)]
    pub(super) fn empty(&self, position: &Position<B::Word>) -> B::Word {
        self.board().squares() & !(position.own | position.foe)
    }

    /// The squares from which a piece could jump over a neighbour among `prey`.
    #[inline(always)]
    fn jump_origins(&self, position: &Position<B::Word>, prey: B::Word, direction: usize) -> B::Word {
        let (board, back) = (self.board(), opposite(direction));
        board.step(board.step(self.empty(position), back) & prey, back)
    }

    /// The squares from which a man of the mover's could jump.
    #[inline(always)]
    fn man_origins(&self, position: &Position<B::Word>, direction: usize) -> B::Word {
        let (traits, Position { foe, kings, side, .. }) = (self.traits(), *position);
        let prey = if traits.men_capture_kings { foe } else { foe & !kings };
        let may_go = traits.backward_captures || (direction < 2) == (side == Color::Black);
        self.jump_origins(position, if may_go { prey } else { B::Word::EMPTY }, direction)
    }

    #[inline(always)]
    fn king_jumpers(&self, position: &Position<B::Word>) -> B::Word {
        let (kings, empty, mut jumpers) = (position.own & position.kings, self.empty(position), B::Word::EMPTY);
        if !kings.any() {
            return jumpers;
        }
        for direction in DIRECTIONS {
            let mut origins = self.jump_origins(position, position.foe, direction);
            jumpers = jumpers | origins;
            while self.traits().flying_kings && (origins & empty).any() {
                origins = self.board().step(origins & empty, opposite(direction));
                jumpers = jumpers | origins;
            }
        }
        jumpers & kings
    }

    /// The mover's pieces that can capture.
    #[inline(always)]
    pub fn jumpers(&self, position: &Position<B::Word>) -> B::Word {
        if self.is_english() {
            let (origins, (down, up)) = (|to| self.jump_origins(position, position.foe, to), position.movers());
            return down & (origins(0) | origins(1)) | up & (origins(2) | origins(3));
        }
        let origins = |direction| self.man_origins(position, direction);
        position.own & !position.kings & (origins(0) | origins(1) | origins(2) | origins(3))
            | self.king_jumpers(position)
    }

    /// The squares next to the mover's pieces that they can step to, for each direction.
    #[inline(always)]
    pub fn step_targets(&self, position: &Position<B::Word>) -> [B::Word; 4] {
        let ([a, b], (down, up), empty) = (self.board().steps(), position.movers(), self.empty(position));
        [down << a & empty, down << b & empty, up >> a & empty, up >> b & empty]
    }

    /// Gives `visit` the squares that flying kings reach beyond their neighbours, and what leads back to the kings.
    #[inline(always)]
    fn each_flight(&self, position: &Position<B::Word>, mut visit: impl FnMut(B::Word, u32)) {
        let (board, kings, empty) = (self.board(), position.own & position.kings, self.empty(position));
        if !self.traits().flying_kings || !kings.any() {
            return;
        }
        for (direction, step) in DIRECTIONS.into_iter().zip(self.steps_back()) {
            let (mut targets, mut back) = (board.step(kings, direction) & empty, step);
            while targets.any() {
                (targets, back) = (board.step(targets, direction) & empty, back.wrapping_add(step));
                visit(targets, back);
            }
        }
    }

    /// What a bit's index gains by a step against each direction.
    #[inline(always)]
    fn steps_back(&self) -> [u32; 4] {
        let [a, b] = self.board().steps();
        [a.wrapping_neg(), b.wrapping_neg(), a, b]
    }

    #[inline(always)]
    pub(super) fn generate_steps(&self, position: &Position<B::Word>, moves: &mut Vec<Move<B::Word>>) {
        for (targets, back) in self.step_targets(position).into_iter().zip(self.steps_back()) {
            for to in targets.bits() {
                moves.push(Move::step(to.wrapping_add(back), to));
            }
        }
        self.each_flight(position, |targets, back| {
            moves.extend(targets.bits().map(|to| Move::step(to.wrapping_add(back), to)));
        });
    }

    /// The number of moves, unless a king captures or a man's capture may go on.
    #[inline(always)]
    pub(super) fn count_simple_moves(&self, position: &Position<B::Word>) -> Option<u32> {
        if self.king_jumpers(position).any() {
            return None;
        }
        let (board, men) = (self.board(), position.own & !position.kings);
        let (mut jumps, mut origins, mut landings) = (0, B::Word::EMPTY, B::Word::EMPTY);
        for direction in DIRECTIONS {
            let from = self.man_origins(position, direction);
            landings = landings | board.step(board.step(men & from, direction), direction);
            (jumps, origins) = (jumps + (men & from).count(), origins | from);
        }
        let crowned = if self.traits().crowning == Crowning::Passing { board.end_rows() } else { B::Word::EMPTY };
        // Under the Italian choice a man that takes a king comes first.
        if (landings & (origins | crowned)).any() || self.weighs_victims() && jumps > 1 {
            return None;
        }
        let [a, b, c, d] = self.step_targets(position);
        let mut steps = a.count() + b.count() + c.count() + d.count();
        self.each_flight(
            position,
            #[inline(always)]
            |targets, _| steps += targets.count(),
        );
        Some(std::hint::select_unpredictable(jumps > 0, jumps, steps))
    }

    #[inline(always)]
    fn weighs_victims(&self) -> bool {
        self.traits().capture_choice == super::CaptureChoice::Italian && self.traits().men_capture_kings
    }
}
