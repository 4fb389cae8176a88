use super::{Board, Checkers, Move, Position, Word};
use crate::{Actions, Color};

/// What marks a piece that is in the middle of a capture, added to its 1 or 2.
const JUMPING: i8 = 2;

impl<B: Board> Checkers<B> {
    /// A square's index as a player sees it, whose own men start on the lowest.
    #[inline(always)]
    fn seen_by(&self, viewer: Color, bit: u32) -> usize {
        let number = self.board().number(bit);
        (if viewer == Color::Black { number - 1 } else { self.board().square_count() - number }) as usize
    }

    /// Where a step or a jump starts and ends.
    #[inline(always)]
    fn leg(&self, position: &Position<B::Word>, mv: &Move<B::Word>, made: usize) -> (u32, u32) {
        if mv.captured.count() <= 1 {
            return (mv.from, mv.to);
        }
        let path = self.path(position, mv);
        (path[made], path[made + 1])
    }
}

/// An action is a step or a single jump: 4 × its square + its direction. With flying kings there is such a block of
/// actions for each distance, the nearest first.
impl<B: Board> Actions for Checkers<B> {
    type Packed = Self::Move;

    #[inline(always)]
    fn pack(&self, mv: &Self::Move) -> Self::Packed {
        *mv
    }

    #[inline(always)]
    fn unpack(&self, _: &Self::Position, mv: Self::Packed) -> Self::Move {
        mv
    }

    fn action_count(&self) -> usize {
        let distances = if self.traits().flying_kings { self.board().size() - 1 } else { 1 };
        4 * self.observation_size() * distances as usize
    }

    #[inline(always)]
    fn length(&self, mv: Self::Packed) -> usize {
        mv.captured.count().max(1) as usize
    }

    #[inline(always)]
    fn action(&self, position: &Self::Position, mv: Self::Packed, made: usize) -> usize {
        let (from, to) = self.leg(position, &mv, made);
        let is_backward = (to > from) != (position.side == Color::Black);
        let (step, block) = match self.traits().flying_kings {
            true => self.diagonal(from, to).map(|(step, distance)| (step, distance - 1)).expect("a leg is diagonal"),
            false => (from.abs_diff(to) >> u32::from(mv.captured.any()), 0),
        };
        let square = block as usize * self.observation_size() + self.seen_by(position.side, from);
        4 * square + 2 * usize::from(is_backward) + usize::from(step == self.board().steps()[1])
    }

    fn observation_size(&self) -> usize {
        self.board().square_count() as usize
    }

    #[inline(always)]
    fn observe(
        &self,
        position: &Self::Position,
        begun: Option<(Self::Packed, usize)>,
        viewer: Color,
        zeros: &mut [i8],
    ) {
        let (own, foe, size) = (position.pieces(viewer), position.pieces(!viewer), self.board().size());
        // A loop of fixed length without branches is quicker than one over the pieces.
        let zeros = &mut zeros[..self.observation_size()];
        for (index, cell) in (0..).zip(zeros.iter_mut()) {
            let bit = index + index / size;
            *cell = (i8::from(own.has(bit)) - i8::from(foe.has(bit))) * (1 + i8::from(position.kings.has(bit)));
        }
        if viewer == Color::White {
            zeros.reverse();
        }
        if let Some((mv, made)) = begun {
            let path = &self.path(position, &mv)[..=made];
            let piece = std::mem::take(&mut zeros[self.seen_by(viewer, mv.from)]);
            self.victims(position, path).into_iter().for_each(|bit| zeros[self.seen_by(viewer, bit)] = 0);
            zeros[self.seen_by(viewer, path[made])] = piece + JUMPING * piece.signum();
        }
    }
}
