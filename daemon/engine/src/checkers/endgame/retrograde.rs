//! Solving a frame: the positions that have their men on the same squares.
//!
//! Only the steps of kings lead from one of these to another. Any other move is an exit, to a position that is solved.

use spielwerk_games::{
    Color, Game,
    checkers::{Board, Checkers, Custom, Move, Position, Word},
};

use super::{
    distances::{Distances, Exits, Kings},
    index::subsets,
    value::{Mate, NEVER, Value},
};

/// What stays the same, for Black and for White.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub(super) men: [u64; 2],
    pub(super) king_counts: [u32; 2],
}

/// One thread's working memory.
pub(super) struct Analysis {
    game: Checkers<Custom<u64>>,
    to_mate: Distances,
    to_progress: Distances,
    moves: Vec<Move<u64>>,
    placings: [Vec<u64>; 2],
}

impl Analysis {
    /// A game is drawn after `limit` plies without progress.
    pub(super) fn new(board: Custom<u64>, limit: u8) -> Self {
        let (to_mate, to_progress) = (Distances::new(u8::MAX), Distances::new(limit));
        Self { game: Checkers::new(board), to_mate, to_progress, moves: Vec::new(), placings: Default::default() }
    }

    /// Gives `record` the value of every position of the frame. `solved` gives the distance to mate after an exit, and
    /// whether that win is cursed.
    #[inline(always)]
    pub(super) fn solve(
        &mut self,
        frame: Frame,
        solved: impl Fn(&Position<u64>) -> (Mate, bool),
        mut record: impl FnMut(&Position<u64>, Value),
    ) {
        let board = self.game.board();
        let free = board.squares() & !(frame.men[0] | frame.men[1]);
        self.to_mate.clear();
        self.to_progress.clear();
        self.each_position(
            frame,
            free,
            #[inline(always)]
            |this, _, kings, position| this.survey(kings, position, &solved),
        );
        self.to_mate.solve(board.steps(), free);
        self.to_progress.solve(board.steps(), free);
        self.each_position(
            frame,
            free,
            #[inline(always)]
            |this, place, _, position| {
                let progress = this.to_progress.get(place).unwrap_or(NEVER);
                record(position, Value { mate: Mate::new(this.to_mate.get(place)), progress });
            },
        );
    }

    /// Goes through the placings of the kings in the order of their numbers, each with Black and White to move.
    #[inline(always)]
    fn each_position(
        &mut self,
        frame: Frame,
        free: u64,
        mut visit: impl FnMut(&mut Self, usize, Kings, &Position<u64>),
    ) {
        let ([mut blacks, mut whites], mut place) = (std::mem::take(&mut self.placings), 0);
        blacks.clear();
        subsets(free, frame.king_counts[0], 0, &mut blacks);
        for &black in &blacks {
            whites.clear();
            subsets(free & !black, frame.king_counts[1], 0, &mut whites);
            for &white in &whites {
                let position = Position::new(Color::Black, frame.men[0] | black, frame.men[1] | white, black | white);
                visit(self, place, Kings::new([black, white], 0), &position);
                visit(self, place + 1, Kings::new([black, white], 1), &position.passed());
                place += 2;
            }
        }
        self.placings = [blacks, whites];
    }

    /// Notes what the exits alone say of a position.
    #[inline(always)]
    fn survey(&mut self, kings: Kings, position: &Position<u64>, solved: impl Fn(&Position<u64>) -> (Mate, bool)) {
        self.moves.clear();
        self.game.generate(position, &mut self.moves).expect("a few pieces have few moves");
        let (mut steps, mut to_mate, mut to_progress) = (0, Exits::default(), Exits::default());
        for mv in &self.moves {
            if !self.game.makes_progress(position, mv) {
                steps += 1;
                continue;
            }
            let (mate, is_cursed) = solved(&self.game.play(position, mv));
            let result = mate.plies().map(|plies| (plies % 2 == 1, plies));
            to_mate.add(result);
            to_progress.add(result.filter(|_| !is_cursed).map(|(wins, _)| (wins, 0)));
        }
        let must_capture = self.game.jumpers(position).any();
        self.to_mate.push(kings, to_mate, steps, must_capture);
        self.to_progress.push(kings, to_progress, steps, must_capture);
    }
}
