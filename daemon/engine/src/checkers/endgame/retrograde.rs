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

impl Frame {
    fn any_position(self, free: u64) -> Position<u64> {
        let mut squares = free.bits().map(u64::bit);
        let [black, white] = self.king_counts.map(|count| squares.by_ref().take(count as usize).sum::<u64>());
        Position::new(Color::Black, self.men[0] | black, self.men[1] | white, black | white)
    }
}

/// One thread's working memory.
pub(super) struct Analysis {
    game: Checkers<Custom<u64>>,
    /// The plies without progress that draw a game.
    limit: u8,
    /// Whether the frame is an ending with a limit of its own, whose count goes on through a man's move.
    is_ending: bool,
    to_mate: Distances,
    to_progress: Distances,
    moves: Vec<Move<u64>>,
    placings: [Vec<u64>; 2],
}

impl Analysis {
    pub(super) fn new(game: Checkers<Custom<u64>>, limit: u8) -> Self {
        let [to_mate, to_progress] = [(); 2].map(|()| Distances::new(game.traits().flying_kings));
        Self { game, limit, is_ending: false, to_mate, to_progress, moves: Vec::new(), placings: Default::default() }
    }

    /// Gives `record` the value of every position of the frame. `solved` gives the value after an exit. Unless it is
    /// asked for the distance to progress, that is 0 for a win that is not cursed.
    #[inline(always)]
    pub(super) fn solve(
        &mut self,
        frame: Frame,
        solved: impl Fn(&Position<u64>, bool) -> Value,
        mut record: impl FnMut(&Position<u64>, Value),
    ) {
        let board = self.game.board();
        let free = board.squares() & !(frame.men[0] | frame.men[1]);
        let ending_limit = self.game.ending_limit(&frame.any_position(free));
        self.is_ending = ending_limit.is_some();
        self.to_mate.clear(u8::MAX);
        self.to_progress.clear(ending_limit.unwrap_or(self.limit));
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
    fn survey(&mut self, kings: Kings, position: &Position<u64>, solved: impl Fn(&Position<u64>, bool) -> Value) {
        self.moves.clear();
        self.game.generate(position, &mut self.moves).expect("a few pieces have few moves");
        let (mut steps, mut to_mate, mut to_progress) = (0, Exits::default(), Exits::default());
        for mv in &self.moves {
            if !self.game.makes_progress(position, mv) {
                steps += 1;
                continue;
            }
            let Value { mate, progress } =
                solved(&self.game.play(position, mv), self.is_ending && !mv.captured().any());
            let result = mate.plies().map(|plies| (plies % 2 == 1, plies));
            to_mate.add(result);
            to_progress.add(result.filter(|_| progress != NEVER).map(|(wins, _)| (wins, progress)));
        }
        let must_capture = self.game.jumpers(position).any();
        self.to_mate.push(kings, to_mate, steps, must_capture);
        self.to_progress.push(kings, to_progress, steps, must_capture);
    }
}
