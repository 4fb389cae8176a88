//! The English rules of play. "Down" is towards the higher squares, the way Black's men go.

use super::{
    Board, Word,
    counting::Forward,
    position::{Move, Position},
};
use crate::{
    Color, Game, MAX_MOVES, Outcome, TooManyMoves,
    game::{count_by_generating, count_by_playing},
    mix,
};

#[derive(Clone, Copy, Debug)]
pub struct Checkers<B> {
    board: B,
}

impl<B: Board> Checkers<B> {
    pub fn new(board: B) -> Self {
        Self { board }
    }

    #[inline(always)]
    pub fn board(&self) -> B {
        self.board
    }

    #[inline(always)]
    fn empty(&self, position: &Position<B::Word>) -> B::Word {
        self.board.squares() & !(position.own | position.foe)
    }

    /// The squares from which a piece of the mover's could jump, for each direction.
    #[inline(always)]
    fn jump_origins(&self, position: &Position<B::Word>) -> [B::Word; 4] {
        let ([a, b], foe, empty) = (self.board.steps(), position.foe, self.empty(position));
        [(empty >> a & foe) >> a, (empty >> b & foe) >> b, (empty << a & foe) << a, (empty << b & foe) << b]
    }

    /// The mover's pieces that can capture.
    #[inline(always)]
    pub fn jumpers(&self, position: &Position<B::Word>) -> B::Word {
        let ([a, b, c, d], (down, up)) = (self.jump_origins(position), position.movers());
        down & (a | b) | up & (c | d)
    }

    /// The squares that the mover can step to, for each direction.
    #[inline(always)]
    pub fn step_targets(&self, position: &Position<B::Word>) -> [B::Word; 4] {
        let ([a, b], (down, up), empty) = (self.board.steps(), position.movers(), self.empty(position));
        [down << a & empty, down << b & empty, up >> a & empty, up >> b & empty]
    }

    #[inline(always)]
    fn count_replies_of(
        &self,
        position: &Position<B::Word>,
        scratch: &mut Vec<Move<B::Word>>,
    ) -> Result<usize, TooManyMoves> {
        let Some(children) = Forward::new(self.board, position).simple_children() else {
            return count_by_playing(self, position, scratch);
        };
        let mut total = 0;
        for child in children {
            total += self.count_moves(&child, scratch)?;
        }
        Ok(total)
    }

    /// Every bit that the piece stands on in turn.
    pub(super) fn path(&self, mv: &Move<B::Word>) -> Vec<u32> {
        let jumps = mv.captured.count();
        if jumps == 0 {
            return vec![mv.from, mv.to];
        }
        let mut path = vec![mv.from];
        for jump in (0..jumps).rev() {
            let (at, leap) = (path[path.len() - 1], 2 * self.board.steps()[usize::from(mv.route.has(2 * jump))]);
            path.push(if mv.route.has(2 * jump + 1) { at - leap } else { at + leap });
        }
        path
    }

    #[inline(always)]
    fn generate_steps(&self, position: &Position<B::Word>, moves: &mut Vec<Move<B::Word>>) {
        let [a, b] = self.board.steps();
        for (targets, back) in self.step_targets(position).into_iter().zip([a.wrapping_neg(), b.wrapping_neg(), a, b]) {
            for to in targets.bits() {
                moves.push(Move { from: to.wrapping_add(back), to, captured: B::Word::EMPTY, route: B::Word::EMPTY });
            }
        }
    }
}

/// The search for one piece's jumps.
struct Jumps<'a, W> {
    steps: [u32; 2],
    foe: W,
    /// The squares to land on, the piece's own among them. A victim's square is never one, so victims can stay put.
    empty: W,
    down: bool,
    up: bool,
    moves: &'a mut Vec<Move<W>>,
    limit: usize,
}

impl<W: Word> Jumps<'_, W> {
    /// A man that reaches the far row has no forward jump left, so crowning ends its move by itself.
    fn extend(&mut self, so_far: Move<W>) -> Result<(), TooManyMoves> {
        let (at, victims) = (W::bit(so_far.to), self.foe & !so_far.captured);
        let mut ends_here = true;
        for (upward, allowed) in [(false, self.down), (true, self.up)] {
            for (second, step) in [(false, self.steps[0]), (true, self.steps[1])] {
                let victim = if upward { at >> step } else { at << step } & victims;
                let landing = if upward { victim >> step } else { victim << step } & self.empty;
                if allowed && landing.any() {
                    ends_here = false;
                    let flag = |set: bool, bit: u32| if set { W::bit(bit) } else { W::EMPTY };
                    self.extend(Move {
                        from: so_far.from,
                        to: if upward { so_far.to - 2 * step } else { so_far.to + 2 * step },
                        captured: so_far.captured | victim,
                        route: so_far.route << 2 | flag(upward, 1) | flag(second, 0),
                    })?;
                }
            }
        }
        if ends_here {
            if self.moves.len() == self.limit {
                return Err(TooManyMoves);
            }
            self.moves.push(so_far);
        }
        Ok(())
    }
}

impl<B: Board> Game for Checkers<B> {
    type Position = Position<B::Word>;
    type Move = Move<B::Word>;

    const NO_PROGRESS_PLIES: Option<u32> = Some(80);

    fn start(&self) -> Self::Position {
        let (board, order) = (self.board, self.board.order());
        let (own, foe) = (board.mask(|row, _| row < order - 1), board.mask(|row, _| row > order));
        Position { own, foe, kings: B::Word::EMPTY, side: Color::Black }
    }

    #[inline(always)]
    fn side(&self, position: &Self::Position) -> Option<Color> {
        Some(position.side)
    }

    #[inline(always)]
    fn generate(&self, position: &Self::Position, moves: &mut Vec<Self::Move>) -> Result<(), TooManyMoves> {
        let jumpers = self.jumpers(position);
        if !jumpers.any() {
            self.generate_steps(position, moves);
            return Ok(());
        }
        let ((down, up), limit) = (position.movers(), moves.len() + MAX_MOVES);
        for from in jumpers.bits() {
            let (steps, foe, empty) = (self.board.steps(), position.foe, self.empty(position) | B::Word::bit(from));
            let mut jumps = Jumps { steps, foe, empty, down: down.has(from), up: up.has(from), moves, limit };
            jumps.extend(Move { from, to: from, captured: B::Word::EMPTY, route: B::Word::EMPTY })?;
        }
        Ok(())
    }

    #[inline(always)]
    fn count_moves(&self, position: &Self::Position, scratch: &mut Vec<Self::Move>) -> Result<usize, TooManyMoves> {
        match Forward::new(self.board, position).count() {
            Some(count) => Ok(count as usize),
            None => count_by_generating(self, position, scratch),
        }
    }

    #[inline(always)]
    fn count_replies(&self, position: &Self::Position, scratch: &mut Vec<Self::Move>) -> Result<usize, TooManyMoves> {
        // With the side a constant in each copy of the loop, its directions are too.
        match position.side {
            Color::Black => self.count_replies_of(&Position { side: Color::Black, ..*position }, scratch),
            Color::White => self.count_replies_of(&Position { side: Color::White, ..*position }, scratch),
        }
    }

    #[inline(always)]
    fn play(&self, position: &Self::Position, mv: &Self::Move) -> Self::Position {
        let (from, to) = (B::Word::bit(mv.from), B::Word::bit(mv.to));
        // A man never reaches its own back row, so either end row crowns it.
        let crowned = if (position.kings & from).any() { to } else { to & self.board.end_rows() };
        Position {
            own: position.foe ^ mv.captured,
            foe: position.own ^ from ^ to,
            kings: position.kings & !(from | mv.captured) | crowned,
            side: !position.side,
        }
    }

    #[inline(always)]
    fn makes_progress(&self, position: &Self::Position, mv: &Self::Move) -> bool {
        mv.captured.any() || !position.kings.has(mv.from)
    }

    fn outcome(&self, position: &Self::Position) -> Outcome {
        Outcome::win(!position.side, "no_moves")
    }

    #[inline(always)]
    fn hash(&self, position: &Self::Position) -> u64 {
        // Two independent chains are quicker than one long one.
        let kings = position.kings.mixed_into((position.side as u64) << 63);
        mix(position.foe.mixed_into(position.own.mixed_into(0)), kings)
    }
}
