//! The rules of play. "Down" is towards the higher squares, the way Black's men go.

use super::{
    Board, Custom, Rules, Standard, Traits, Variant, Word,
    counting::Forward,
    position::{Counters, Move, Position},
    rules::ENGLISH,
};
use crate::{
    Color, Game, Outcome, TooManyMoves,
    game::{count_by_generating, count_by_playing},
    mix,
};

#[derive(Clone, Copy, Debug)]
pub struct Checkers<B> {
    board: B,
    pub(super) rules: Rules,
    is_english: bool,
}

/// The board follows from the rules.
impl<B> PartialEq for Checkers<B> {
    fn eq(&self, other: &Self) -> bool {
        self.rules == other.rules
    }
}

impl Checkers<Standard> {
    /// English checkers on 8x8, if these rules play like that.
    pub fn standard(rules: Rules) -> Option<Self> {
        rules.plays_like(&Variant::English.rules()).then_some(Self { board: Standard, rules, is_english: true })
    }
}

impl<W: Word> Checkers<Custom<W>> {
    /// The rules' board must fit into `W`.
    pub fn custom(rules: Rules) -> Self {
        Self { board: Custom::new(rules.order), rules, is_english: rules.is_english() }
    }
}

impl<B: Board> Checkers<B> {
    /// English checkers on this board.
    pub fn new(board: B) -> Self {
        Self { board, rules: Rules { order: board.order(), ..Variant::English.rules() }, is_english: true }
    }

    #[inline(always)]
    pub fn board(&self) -> B {
        self.board
    }

    #[inline(always)]
    pub fn is_english(&self) -> bool {
        B::IS_STANDARD || self.is_english
    }

    #[inline(always)]
    pub fn traits(&self) -> Traits {
        if B::IS_STANDARD { ENGLISH } else { self.rules.traits }
    }

    /// Whether the game is over by one of its variant's [own draws](super::draws), or for lack of a move.
    #[inline(always)]
    pub fn is_past_limit(&self, position: &Position<B::Word>) -> bool {
        !B::IS_STANDARD && position.counters.is_drawn
    }

    #[inline(always)]
    fn count_english_moves(
        &self,
        position: &Position<B::Word>,
        scratch: &mut Vec<Move<B::Word>>,
    ) -> Result<usize, TooManyMoves> {
        match Forward::new(self.board, position).count() {
            Some(count) => Ok(count as usize),
            None => count_by_generating(self, position, scratch),
        }
    }

    #[inline(always)]
    fn count_english_replies(
        &self,
        position: &Position<B::Word>,
        scratch: &mut Vec<Move<B::Word>>,
    ) -> Result<usize, TooManyMoves> {
        let Some(mut children) = Forward::new(self.board, position).simple_children() else {
            return count_by_playing(self, position, scratch);
        };
        let mut total = children.take_quiet_replies() as usize;
        for child in children {
            total += self.count_english_moves(&child, scratch)?;
        }
        Ok(total)
    }
}

impl<B: Board> Game for Checkers<B> {
    type Position = Position<B::Word>;
    type Move = Move<B::Word>;

    const NO_PROGRESS_PLIES: Option<u32> = Some(80);

    fn start(&self) -> Self::Position {
        let (board, order) = (self.board, self.board.order());
        let (black, white) = (board.mask(|row, _| row < order - 1), board.mask(|row, _| row > order));
        let start = Position::new(Color::Black, black, white, B::Word::EMPTY);
        if self.rules.first == Color::Black { start } else { start.passed() }
    }

    #[inline(always)]
    fn side(&self, position: &Self::Position) -> Option<Color> {
        Some(position.side)
    }

    #[inline(always)]
    fn generate(&self, position: &Self::Position, moves: &mut Vec<Self::Move>) -> Result<(), TooManyMoves> {
        if self.is_past_limit(position) {
            return Ok(());
        }
        let jumpers = self.jumpers(position);
        if !jumpers.any() {
            self.generate_steps(position, moves);
            Ok(())
        } else if self.is_english() {
            self.generate_jumps(position, jumpers, moves)
        } else {
            self.generate_captures(position, jumpers, moves)
        }
    }

    #[inline(always)]
    fn count_moves(&self, position: &Self::Position, scratch: &mut Vec<Self::Move>) -> Result<usize, TooManyMoves> {
        if self.is_english() {
            return self.count_english_moves(position, scratch);
        }
        match self.count_simple_moves(position) {
            Some(count) if !self.is_past_limit(position) => Ok(count as usize),
            _ => count_by_generating(self, position, scratch),
        }
    }

    #[inline(always)]
    fn count_replies(&self, position: &Self::Position, scratch: &mut Vec<Self::Move>) -> Result<usize, TooManyMoves> {
        // With the side a constant in each copy of the loop, its directions are too.
        match position.side {
            _ if !self.is_english() => count_by_playing(self, position, scratch),
            Color::Black => self.count_english_replies(&Position { side: Color::Black, ..*position }, scratch),
            Color::White => self.count_english_replies(&Position { side: Color::White, ..*position }, scratch),
        }
    }

    #[inline(always)]
    fn play(&self, position: &Self::Position, mv: &Self::Move) -> Self::Position {
        let (from, to) = (B::Word::bit(mv.from), B::Word::bit(mv.to));
        let crowned = match () {
            () if !self.is_english() && mv.captured.any() => mv.king_after_capture(),
            () if (position.kings & from).any() => to,
            // A man that goes forward never reaches its own back row, so either end row crowns it.
            () => to & self.board.end_rows(),
        };
        let kings = position.kings & !(from | mv.captured) | crowned;
        let after = Position::new(!position.side, position.foe ^ mv.captured, position.own ^ from ^ to, kings);
        if self.is_english() { after } else { Position { counters: self.count_on(position, mv, &after), ..after } }
    }

    #[inline(always)]
    fn without_past(&self, position: &Self::Position) -> Self::Position {
        Position { counters: Counters::ZERO, ..*position }
    }

    #[inline(always)]
    fn makes_progress(&self, position: &Self::Position, mv: &Self::Move) -> bool {
        mv.captured.any() || !position.kings.has(mv.from)
    }

    fn outcome(&self, position: &Self::Position) -> Outcome {
        // Having no move counts before any draw.
        let has_move = || self.step_targets(position).into_iter().any(Word::any) || self.jumpers(position).any();
        if self.is_past_limit(position) && has_move() {
            return Outcome::draw(self.limit_reached(position));
        }
        Outcome::win(!position.side, "no_moves")
    }

    #[inline(always)]
    fn hash(&self, position: &Self::Position) -> u64 {
        // Two independent chains are quicker than one long one.
        let kings =
            position.kings.mixed_into((position.side as u64) << 63 | u64::from(self.is_past_limit(position)) << 62);
        mix(position.foe.mixed_into(position.own.mixed_into(0)), kings)
    }
}
