//! Every way to play a throw, each resulting position once.
//!
//! The steps of a double are made from the rear to the front, which reaches each position by exactly one route. Only
//! two different dice, and the rare double whose order matters, need a look-up of what has been listed.

use super::{
    Move,
    rules::{BearOff, Hit, Order, Rules},
    step::{Cursor, Step, Steps},
    stones::{BAR, Board, HOME, STONES, descending},
};

/// A play is the board that it leaves, as the mover sees it, and one route there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Play {
    pub board: Board,
    pub(super) steps: Steps,
    /// Whether it used every die, where that earns an underside or another throw.
    pub(super) earns_more: bool,
}

impl Play {
    /// The pips of its dice that were lost in bearing off.
    pub fn wasted_pips(&self) -> u8 {
        self.steps.iter().map(|step| step.die.saturating_sub(step.from)).sum()
    }
}

/// The dice of one move, and the terms on which they are played.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hand {
    pub(super) high: u8,
    pub(super) low: u8,
    /// 2 or 4 dice.
    pub(super) count: u8,
    pub(super) order: Order,
    pub(super) may_stop: bool,
    /// Whether using every die earns an underside or another throw.
    pub(super) rewards_all: bool,
}

impl Hand {
    /// The dice that are left after these steps, in playing order.
    pub(super) fn left(&self, steps: Steps) -> Vec<u8> {
        match steps.iter().next() {
            _ if self.high == self.low => vec![self.high; usize::from(self.count - steps.len())],
            None if self.order == Order::LowFirst => vec![self.low, self.high],
            None => vec![self.high, self.low],
            Some(first) => vec![self.high + self.low - first.die; usize::from(2 - steps.len())],
        }
    }

    /// The play that ends here.
    #[inline(always)]
    pub(super) fn play(&self, cursor: &Cursor) -> Play {
        let earns_more = self.rewards_all && cursor.steps.len() == self.count && cursor.board.own.off() < STONES;
        Play { board: cursor.board, steps: cursor.steps, earns_more }
    }
}

/// Appends the plays. There is at least one, which may have no step.
#[inline(always)]
pub(super) fn generate(rules: &Rules, board: Board, hand: Hand, moves: &mut Vec<Move>) {
    let root = Cursor::new(board);
    let mut list = List { rules, hand, first: moves.len(), moves };
    if hand.high != hand.low {
        list.two_dice(&root);
    } else if order_matters(rules, &root, hand) {
        list.double_in_every_order(&root);
    } else {
        list.double_from_the_rear(&root);
    }
}

/// Under `hit: first_point`, where a hit stone lands depends on who holds point 1 at that moment.
#[inline(always)]
fn order_matters(rules: &Rules, root: &Cursor, hand: Hand) -> bool {
    let reaching_point_1 = || (0..=hand.count).fold(0, |points, steps| points | 2 << (steps * hand.high));
    rules.hit == Hit::FirstPoint && root.blots != 0 && root.occupied & reaching_point_1() != 0
}

struct List<'a> {
    rules: &'a Rules,
    hand: Hand,
    moves: &'a mut Vec<Move>,
    /// Where this list begins in `moves`.
    first: usize,
}

/// A hash set of listed plays, as their places in the list counted from 1. `SLOTS` exceeds the longest list.
struct Seen<const SLOTS: usize>([u16; SLOTS]);

impl List<'_> {
    #[inline(always)]
    fn is_empty(&self) -> bool {
        self.moves.len() == self.first
    }

    #[inline(always)]
    fn push(&mut self, cursor: &Cursor) {
        self.moves.push(Move::Play(self.hand.play(cursor)));
    }

    #[inline(always)]
    fn push_new<const SLOTS: usize>(&mut self, cursor: &Cursor, seen: &mut Seen<SLOTS>) {
        let play = self.hand.play(cursor);
        let [low, high] = play.board.own.words();
        let hash = (low ^ high.rotate_left(23)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let mut slot = (hash >> (64 - SLOTS.ilog2())) as usize;
        while let Some(place) = seen.0[slot].checked_sub(1) {
            if let Move::Play(listed) = &self.moves[self.first + usize::from(place)]
                && (listed.board, listed.earns_more) == (play.board, play.earns_more)
            {
                return;
            }
            slot = (slot + 1) % SLOTS;
        }
        self.moves.push(Move::Play(play));
        seen.0[slot] = (self.moves.len() - self.first) as u16;
    }

    #[inline(always)]
    fn two_dice(&mut self, root: &Cursor) {
        let (rules, Hand { high, low, order, may_stop, .. }) = (self.rules, self.hand);
        // Two orders of 15 by 15 plays, and the shorter ones.
        let mut seen = Seen([0; 512]);
        let orders = [(high, low), (low, high)];
        let outside = root.occupied >> (HOME + 1);
        let none_leaves = rules.bear_off == BearOff::Home && outside & outside.wrapping_sub(1) != 0;
        let commutes = rules.hit == Hit::Bar && none_leaves && !root.is_waiting() && order != Order::LowFirst;
        for &(first, second) in &orders[usize::from(order == Order::LowFirst)..] {
            for from in descending(root.sources(rules, first)) {
                let step = Step { from, die: first };
                let halfway = root.after(rules, step);
                let mut sources = halfway.sources(rules, second);
                if may_stop || sources == 0 && order != Order::Full {
                    self.push_new(&halfway, &mut seen);
                }
                if commutes && first == low {
                    // Two different stones were listed in the other order.
                    sources &= 1 << step.to();
                }
                for from in descending(sources) {
                    self.push_new(&halfway.after(rules, Step { from, die: second }), &mut seen);
                }
            }
        }
        for die in [high, low] {
            if order == Order::Full && self.is_empty() {
                descending(root.sources(rules, die)).for_each(|from| self.push(&root.after(rules, Step { from, die })));
            }
        }
        if may_stop || self.is_empty() {
            self.push(root);
        }
    }

    /// No step of a double keeps another from being made, so every play that cannot go on is as long as any other.
    #[inline(always)]
    fn double_from_the_rear(&mut self, root: &Cursor) {
        let (rules, die) = (self.rules, self.hand.high);
        for from in self.onward(root, BAR) {
            let one = root.after(rules, Step { from, die });
            for from in self.onward(&one, from) {
                let two = one.after(rules, Step { from, die });
                if self.hand.count == 2 {
                    self.push(&two);
                    continue;
                }
                for from in self.onward(&two, from) {
                    let three = two.after(rules, Step { from, die });
                    for from in self.onward(&three, from) {
                        self.push(&three.after(rules, Step { from, die }));
                    }
                }
            }
        }
    }

    /// Lists the play if it may end here, and yields the points, from `rearmost` down, where it can go on.
    #[inline(always)]
    fn onward(&mut self, cursor: &Cursor, rearmost: u8) -> impl Iterator<Item = u8> + use<> {
        let sources = cursor.sources(self.rules, self.hand.high);
        if sources == 0 || self.hand.may_stop {
            self.push(cursor);
        }
        descending(sources & ((2 << rearmost) - 1))
    }

    #[inline(never)]
    fn double_in_every_order(&mut self, root: &Cursor) {
        // 3,876 ways to move up to four of 15 stones, each with up to four hit stones on the bar.
        let mut seen = Seen([0; 32_768]);
        let least = if self.hand.order == Order::Full { self.hand.count } else { 0 };
        for least in (0..=least).rev() {
            if self.is_empty() {
                self.every_order(root, least, &mut seen);
            }
        }
    }

    fn every_order<const SLOTS: usize>(&mut self, cursor: &Cursor, least: u8, seen: &mut Seen<SLOTS>) {
        let (made, die) = (cursor.steps.len(), self.hand.high);
        let sources = if made < self.hand.count { cursor.sources(self.rules, die) } else { 0 };
        if self.hand.may_stop || sources == 0 && made >= least {
            self.push_new(cursor, seen);
        }
        for from in descending(sources) {
            self.every_order(&cursor.after(self.rules, Step { from, die }), least, seen);
        }
    }
}
