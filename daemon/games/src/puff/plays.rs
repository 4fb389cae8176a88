//! Every way to play a throw, each resulting position once.
//!
//! The steps of a double are made from the rear to the front, which reaches each position by exactly one route. With two
//! different dice, the second routes of one stone are masked out. Only bearing off and the rarer rules need a look-up of
//! what has been listed.

use super::{
    Move,
    hand::Hand,
    rules::{BearOff, Hit, Order, Rules},
    step::{Cursor, Step},
    stones::{BAR, Board, HOME, descending},
};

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
        let outside = root.occupied >> (HOME + 1);
        let none_leaves = rules.bear_off == BearOff::Home && (outside.count_ones() > 1 || outside >> 6 != 0);
        if !none_leaves || rules.hit != Hit::Bar || may_stop || order == Order::Free {
            self.two_dice_in_every_way(root);
        } else if order == Order::LowFirst {
            self.two_dice_in_order(root, low, high);
        } else {
            self.two_dice_in_order(root, high, low);
            self.only_with_the_low_die_first(root);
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

    /// No stone can leave the board.
    #[inline(always)]
    fn two_dice_in_order(&mut self, root: &Cursor, first: u8, second: u8) {
        // A stone from these points that fills the place which the first has left might have gone both steps itself.
        let unhindered = !((root.blocked | root.blots) << first);
        for from in descending(root.sources(self.rules, first)) {
            let halfway = root.after(self.rules, Step { from, die: first });
            let sources = halfway.sources(self.rules, second);
            if sources == 0 && self.hand.order != Order::Full {
                self.push(&halfway);
            }
            for from in descending(sources & !(1 << (from + second) & unhindered)) {
                self.push(&halfway.after(self.rules, Step { from, die: second }));
            }
        }
    }

    /// The low die leads to something new if it enters the one stone on the bar, or if a stone goes both steps and one
    /// of its two routes hits or is blocked.
    #[inline(always)]
    fn only_with_the_low_die_first(&mut self, root: &Cursor) {
        let (rules, Hand { high, low, .. }) = (self.rules, self.hand);
        let routes_differ = (root.blocked | root.blots) << high | root.blots << low;
        let (starts, others) = match root.board.own.on(BAR) {
            0 => (routes_differ & !(root.occupied << low), 0),
            1 => (1 << BAR, u32::MAX),
            _ => return,
        };
        for from in descending(root.sources(rules, low) & starts) {
            let (halfway, landing) = (root.after(rules, Step { from, die: low }), 1 << (from - low));
            for from in descending(halfway.sources(rules, high) & (others & !landing | routes_differ >> low & landing))
            {
                self.push(&halfway.after(rules, Step { from, die: high }));
            }
        }
    }

    #[inline(always)]
    fn two_dice_in_every_way(&mut self, root: &Cursor) {
        let (rules, Hand { high, low, order, may_stop, .. }) = (self.rules, self.hand);
        // Two orders of 15 by 15 plays, and the shorter ones.
        let mut seen = Seen([0; 512]);
        for &(first, second) in &[(high, low), (low, high)][usize::from(order == Order::LowFirst)..] {
            for from in descending(root.sources(rules, first)) {
                let halfway = root.after(rules, Step { from, die: first });
                let sources = halfway.sources(rules, second);
                if may_stop || sources == 0 && order != Order::Full {
                    self.push_new(&halfway, &mut seen);
                }
                for from in descending(sources) {
                    self.push_new(&halfway.after(rules, Step { from, die: second }), &mut seen);
                }
            }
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
