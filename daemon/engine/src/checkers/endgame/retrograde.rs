//! Retrograde analysis of the positions that have their men on the same squares.
//!
//! Only the steps of kings lead from one of these to another. Any other move is an exit, to a position that is solved.

use spielwerk_games::{
    Color, Game,
    checkers::{Board, Checkers, Custom, Move, Position, Word},
};

use super::{
    Value,
    index::{place_kings, subsets},
};

/// Marks in place of a count of open steps: the position has an exit that does not lose, or a capture and so no steps.
const CANNOT_LOSE: u8 = u8::MAX - 1;
const MUST_CAPTURE: u8 = u8::MAX;

/// What stays the same, for Black and for White.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub(super) men: [u64; 2],
    pub(super) king_counts: [u32; 2],
}

#[derive(Clone, Copy)]
struct Node {
    /// The steps that are not yet known to lose, or a mark.
    open: u8,
    /// The plies of the slowest loss by an exit.
    resistance: u8,
    /// The quickest end so far. It is final when its turn has come.
    value: Value,
}

/// Black's kings, and White's with the top bit set if White is to move.
#[derive(Clone, Copy)]
struct Kings([u64; 2]);

impl Kings {
    #[inline(always)]
    fn new([black, white]: [u64; 2], mover: usize) -> Self {
        Self([black, white | (mover as u64) << 63])
    }

    #[inline(always)]
    fn split(self) -> ([u64; 2], usize) {
        ([self.0[0], self.0[1] << 1 >> 1], (self.0[1] >> 63) as usize)
    }
}

/// One thread's working memory.
pub(super) struct Analysis {
    game: Checkers<Custom<u64>>,
    /// For each placing of the kings, with Black and with White to move.
    nodes: Vec<[Node; 2]>,
    /// The positions that may end in each number of plies.
    due: Vec<Vec<Kings>>,
    last_due: usize,
    moves: Vec<Move<u64>>,
    placings: [Vec<u64>; 2],
}

impl Analysis {
    pub(super) fn new(board: Custom<u64>) -> Self {
        let (game, due) = (Checkers::new(board), vec![Vec::new(); 256]);
        Self { game, nodes: Vec::new(), due, last_due: 0, moves: Vec::new(), placings: Default::default() }
    }

    /// Gives `record` the value of every position of the frame.
    #[inline(always)]
    pub(super) fn solve(
        &mut self,
        frame: Frame,
        solved: impl Fn(&Position<u64>) -> Value,
        mut record: impl FnMut(&Position<u64>, Value),
    ) {
        let free = self.game.board().squares() & !(frame.men[0] | frame.men[1]);
        self.nodes.clear();
        self.each_placing(
            frame,
            free,
            #[inline(always)]
            |this, _, kings| {
                let pair = [this.survey(frame, kings, 0, &solved), this.survey(frame, kings, 1, &solved)];
                this.nodes.push(pair);
            },
        );
        let mut plies = 0;
        while plies <= self.last_due {
            while let Some(kings) = self.due[plies].pop() {
                self.spread(kings, plies as u8, free);
            }
            plies += 1;
        }
        self.last_due = 0;
        self.each_placing(
            frame,
            free,
            #[inline(always)]
            |this, number, kings| {
                for mover in 0..2 {
                    record(&position(frame, kings, mover), this.nodes[number][mover].value);
                }
            },
        );
    }

    /// In the order of [`place_kings`].
    #[inline(always)]
    fn each_placing(&mut self, frame: Frame, free: u64, mut visit: impl FnMut(&mut Self, usize, [u64; 2])) {
        let ([mut blacks, mut whites], mut number) = (std::mem::take(&mut self.placings), 0);
        blacks.clear();
        subsets(free, frame.king_counts[0], 0, &mut blacks);
        for &black in &blacks {
            whites.clear();
            subsets(free & !black, frame.king_counts[1], 0, &mut whites);
            for &white in &whites {
                visit(self, number, [black, white]);
                number += 1;
            }
        }
        self.placings = [blacks, whites];
    }

    /// What the exits alone say of a position.
    #[inline(always)]
    fn survey(
        &mut self,
        frame: Frame,
        kings: [u64; 2],
        mover: usize,
        solved: impl Fn(&Position<u64>) -> Value,
    ) -> Node {
        let position = position(frame, kings, mover);
        self.moves.clear();
        self.game.generate(&position, &mut self.moves).expect("a few pieces have few moves");
        let (mut steps, mut resistance, mut quickest_win, mut can_draw) = (0, 0, u8::MAX, false);
        for mv in &self.moves {
            if !self.game.makes_progress(&position, mv) {
                steps += 1;
                continue;
            }
            match solved(&self.game.play(&position, mv)).plies() {
                None => can_draw = true,
                Some(plies) if plies % 2 == 0 => quickest_win = quickest_win.min(plies + 1),
                Some(plies) => resistance = resistance.max(plies + 1),
            }
        }
        let (can_win, must_capture) = (quickest_win < u8::MAX, self.game.jumpers(&position).any());
        let open = if can_win || can_draw { CANNOT_LOSE } else { steps };
        let end = if can_win { Some(quickest_win) } else { (open == 0).then_some(resistance) };
        let value = end.map_or(Value::DRAW, |plies| self.schedule(Kings::new(kings, mover), plies));
        Node { open: if must_capture { MUST_CAPTURE } else { open }, resistance, value }
    }

    #[inline(always)]
    fn schedule(&mut self, kings: Kings, plies: u8) -> Value {
        self.due[usize::from(plies)].push(kings);
        self.last_due = self.last_due.max(plies.into());
        Value::ends_in(plies)
    }

    /// Passes a final value on to the positions from which a king's step leads to this one.
    #[inline(always)]
    fn spread(&mut self, kings: Kings, plies: u8, free: u64) {
        let (kings, mover) = kings.split();
        if self.nodes[place_kings(kings[0], kings[1], free).0][mover].value != Value::ends_in(plies) {
            return;
        }
        let ([a, b], stepper) = (self.game.board().steps(), 1 - mover);
        for to in kings[stepper].bits().map(u64::bit) {
            for from in ((to << a | to << b | to >> a | to >> b) & free & !(kings[0] | kings[1])).bits() {
                let mut before = kings;
                before[stepper] ^= to | 1 << from;
                let number = place_kings(before[0], before[1], free).0;
                let mut node = self.nodes[number][stepper];
                if node.open == MUST_CAPTURE {
                    continue;
                }
                if plies.is_multiple_of(2) {
                    if node.value.plies().is_none_or(|known| known > plies + 1) {
                        node.value = self.schedule(Kings::new(before, stepper), plies + 1);
                    }
                } else if node.open != CANNOT_LOSE {
                    node.open -= 1;
                    if node.open == 0 {
                        node.value = self.schedule(Kings::new(before, stepper), node.resistance.max(plies + 1));
                    }
                }
                self.nodes[number][stepper] = node;
            }
        }
    }
}

#[inline(always)]
fn position(Frame { men, .. }: Frame, kings: [u64; 2], mover: usize) -> Position<u64> {
    let black = Position::new(Color::Black, men[0] | kings[0], men[1] | kings[1], kings[0] | kings[1]);
    if mover == 0 { black } else { black.passed() }
}
