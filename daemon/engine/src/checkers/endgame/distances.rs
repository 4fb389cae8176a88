//! Retrograde analysis of one kind of distance, over the placings of the kings around men that stand still.

use spielwerk_games::checkers::Word;

use super::index::place_kings;

/// In place of a count of open steps: the position has an exit that does not lose, or a capture and so no steps.
const CANNOT_LOSE: u8 = u8::MAX - 1;
const MUST_CAPTURE: u8 = u8::MAX;
const UNDECIDED: u8 = u8::MAX;

/// Black's kings, and White's with the top bit set if White is to move.
#[derive(Clone, Copy)]
pub(super) struct Kings([u64; 2]);

impl Kings {
    #[inline(always)]
    pub(super) fn new([black, white]: [u64; 2], mover: usize) -> Self {
        Self([black, white | (mover as u64) << 63])
    }

    #[inline(always)]
    fn split(self) -> ([u64; 2], usize) {
        ([self.0[0], self.0[1] << 1 >> 1], (self.0[1] >> 63) as usize)
    }
}

/// What a position's captures and men's moves lead to, in plies from the position.
#[derive(Clone, Copy, Default)]
pub(super) struct Exits {
    quickest_win: Option<u8>,
    slowest_loss: u8,
    can_draw: bool,
}

impl Exits {
    /// Adds an exit, given whether the other side then wins and in how many plies; a draw has neither.
    #[inline(always)]
    pub(super) fn add(&mut self, result: Option<(bool, u8)>) {
        match result {
            None => self.can_draw = true,
            Some((true, plies)) => self.slowest_loss = self.slowest_loss.max(plies + 1),
            Some((false, plies)) => self.quickest_win = Some(self.quickest_win.unwrap_or(u8::MAX).min(plies + 1)),
        }
    }
}

#[derive(Clone, Copy)]
struct Node {
    /// The steps that are not yet known to lose, or a mark.
    open: u8,
    slowest_loss: u8,
    /// The nearest end so far, which is final when its turn has come, and whether the mover wins by it.
    plies: u8,
    wins: bool,
}

pub(super) struct Distances {
    /// A longer distance counts as a draw.
    limit: u8,
    kings_fly: bool,
    /// For each placing of the kings, with Black and then with White to move.
    nodes: Vec<Node>,
    /// The positions that may end in each number of plies.
    due: Vec<Vec<Kings>>,
}

impl Distances {
    pub(super) fn new(kings_fly: bool) -> Self {
        Self { limit: 0, kings_fly, nodes: Vec::new(), due: Vec::new() }
    }

    /// Begins another frame.
    pub(super) fn clear(&mut self, limit: u8) {
        self.limit = limit.min(UNDECIDED - 1);
        self.nodes.clear();
    }

    /// Adds the next position, which has so many steps of kings.
    #[inline(always)]
    pub(super) fn push(&mut self, kings: Kings, exits: Exits, steps: u8, must_capture: bool) {
        let Exits { quickest_win, slowest_loss, can_draw } = exits;
        let open = if quickest_win.is_some() || can_draw { CANNOT_LOSE } else { steps };
        let plies =
            quickest_win.or((open == 0).then_some(slowest_loss)).map_or(UNDECIDED, |it| self.schedule(kings, it));
        let open = if must_capture { MUST_CAPTURE } else { open };
        self.nodes.push(Node { open, slowest_loss, plies, wins: quickest_win.is_some() });
    }

    /// Settles all positions, the nearest ends first. `steps` are the board's, and `free` the squares without men.
    #[inline(always)]
    pub(super) fn solve(&mut self, steps: [u32; 2], free: u64) {
        let mut plies = 0;
        while plies < self.due.len() {
            while let Some(kings) = self.due[plies].pop() {
                self.spread(kings, plies as u8, steps, free);
            }
            plies += 1;
        }
    }

    /// The distance of the position that was pushed at this place, unless it is a draw.
    #[inline(always)]
    pub(super) fn get(&self, place: usize) -> Option<u8> {
        Some(self.nodes[place].plies).filter(|&plies| plies != UNDECIDED)
    }

    #[inline(always)]
    fn schedule(&mut self, kings: Kings, plies: u8) -> u8 {
        if plies > self.limit {
            return UNDECIDED;
        }
        if self.due.len() <= plies.into() {
            self.due.resize_with(usize::from(plies) + 1, Vec::new);
        }
        self.due[usize::from(plies)].push(kings);
        plies
    }

    /// Passes a final distance on to the positions from which a king's step leads to this one.
    #[inline(always)]
    fn spread(&mut self, kings: Kings, plies: u8, [a, b]: [u32; 2], free: u64) {
        let (kings, mover) = kings.split();
        let (reached, stepper) = (self.nodes[2 * place_kings(kings[0], kings[1], free).0 + mover], 1 - mover);
        if reached.plies != plies {
            return;
        }
        for to in kings[stepper].bits().map(u64::bit) {
            for from in reach(to, [a, b], free & !(kings[0] | kings[1]), self.kings_fly).bits() {
                let mut before = kings;
                before[stepper] ^= to | 1 << from;
                let place = 2 * place_kings(before[0], before[1], free).0 + stepper;
                let (mut node, before) = (self.nodes[place], Kings::new(before, stepper));
                if node.open == MUST_CAPTURE {
                    continue;
                }
                if !reached.wins {
                    if plies + 1 < node.plies {
                        (node.plies, node.wins) = (self.schedule(before, plies + 1), true);
                    }
                } else if node.open != CANNOT_LOSE {
                    node.open -= 1;
                    if node.open == 0 {
                        node.plies = self.schedule(before, node.slowest_loss.max(plies + 1));
                    }
                }
                self.nodes[place] = node;
            }
        }
    }
}

/// The squares that a king can step to.
#[inline(always)]
fn reach(king: u64, [a, b]: [u32; 2], empty: u64, flies: bool) -> u64 {
    let step = |[w, x, y, z]: [u64; 4]| [w << a & empty, x << b & empty, y >> a & empty, z >> b & empty];
    let (mut rays, mut reached) = (step([king; 4]), 0);
    while rays != [0; 4] {
        reached |= rays[0] | rays[1] | rays[2] | rays[3];
        rays = if flies { step(rays) } else { [0; 4] };
    }
    reached
}
