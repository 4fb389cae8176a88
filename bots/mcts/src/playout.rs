//! One thread's walks to the edge of the tree. The tree is locked only to choose a path and to take in its result.

use std::sync::{Mutex, MutexGuard, PoisonError};

use rand::rngs::Xoshiro256PlusPlus;
use spielwerk_bot::{Call, Cursor, Player, Turn};

use crate::{
    estimate::Estimate,
    tree::{Leaf, Step, Tree},
};

pub(crate) fn lock(tree: &Mutex<Tree>) -> MutexGuard<'_, Tree> {
    tree.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) struct Explorer<'a> {
    call: &'a Call,
    estimate: Estimate,
    cursor: Cursor<'a>,
    tree: &'a Mutex<Tree>,
    rng: Xoshiro256PlusPlus,
    path: Vec<Step>,
}

impl<'a> Explorer<'a> {
    pub(crate) fn new(call: &'a Call, cursor: Cursor<'a>, tree: &'a Mutex<Tree>, rng: Xoshiro256PlusPlus) -> Self {
        Self { call, estimate: Estimate::of(call), cursor, tree, rng, path: Vec::new() }
    }

    /// Makes so many playouts, or fewer if it must stop or the tree is full, and says how many.
    pub(crate) fn run(&mut self, playouts: u64) -> u64 {
        let (mut made, mut has_room) = (0, true);
        while made < playouts && has_room && !self.call.should_stop() {
            has_room = self.play_out();
            made += 1;
        }
        made
    }

    /// Says whether the tree has room for more.
    pub(crate) fn play_out(&mut self) -> bool {
        lock(self.tree).descend(&mut self.path, &mut self.rng);
        self.path.iter().for_each(|step| self.cursor.push(step.child));
        let leaf = self.look();
        self.path.iter().for_each(|_| self.cursor.pop());
        let mut tree = lock(self.tree);
        tree.back_up(&self.path, leaf);
        !tree.is_full()
    }

    fn look(&mut self) -> Leaf {
        let (turn, hash, count) = (self.cursor.turn(), self.cursor.hash(), self.cursor.child_count());
        let children = match turn {
            Turn::Player(_) => Vec::from_iter(
                self.estimate.moves(&mut self.cursor, &mut self.rng).into_iter().map(|value| (1.0, value)),
            ),
            // What the throws are worth shows only later, so each begins with the worth of this node.
            Turn::Chance => {
                let value = self.estimate.position(&mut self.cursor, &mut self.rng);
                (0..count).map(|child| (self.cursor.probability(child) as f32, value)).collect()
            }
            Turn::Over => Vec::new(),
        };
        Leaf { turn, hash, outcome: self.cursor.outcome(Player::White) as f32, children }
    }
}
