//! One thread's walks to the edge of the tree. The tree is locked only to choose a path and to take in its result.

use std::sync::{Mutex, MutexGuard, PoisonError};

use rand::{RngExt, rngs::Xoshiro256PlusPlus};
use spielwerk_bot::{Call, Cursor, Player, Turn};

use crate::tree::{Leaf, Step, Tree};

/// A random game that takes longer counts as a draw.
const MAX_RANDOM_PLIES: usize = 2000;

pub(crate) fn lock(tree: &Mutex<Tree>) -> MutexGuard<'_, Tree> {
    tree.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) struct Explorer<'a> {
    call: &'a Call,
    cursor: Cursor<'a>,
    tree: &'a Mutex<Tree>,
    rng: Xoshiro256PlusPlus,
    path: Vec<Step>,
}

impl<'a> Explorer<'a> {
    pub(crate) fn new(call: &'a Call, cursor: Cursor<'a>, tree: &'a Mutex<Tree>, rng: Xoshiro256PlusPlus) -> Self {
        Self { call, cursor, tree, rng, path: Vec::new() }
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
            Turn::Player(_) if self.call.has_evaluation() => {
                self.cursor.evaluate_children(Player::White).into_iter().map(|value| (1.0, value as f32)).collect()
            }
            Turn::Over => Vec::new(),
            // What the children are worth shows only later, so each begins with the worth of this node.
            Turn::Player(_) | Turn::Chance => {
                let value =
                    if self.call.has_evaluation() { self.cursor.evaluate(Player::White) } else { self.gamble() };
                (0..count).map(|child| (self.cursor.probability(child) as f32, value as f32)).collect()
            }
        };
        Leaf { turn, hash, outcome: self.cursor.outcome(Player::White) as f32, children }
    }

    /// The outcome of a random game, kept to one point, since random doubles would drown everything else.
    fn gamble(&mut self) -> f64 {
        let mut plies = 0;
        while plies < MAX_RANDOM_PLIES {
            let child = match self.cursor.turn() {
                Turn::Over => break,
                Turn::Player(_) => self.rng.random_range(0..self.cursor.child_count()),
                Turn::Chance => {
                    let probabilities =
                        (0..self.cursor.child_count()).map(|child| self.cursor.probability(child) as f32);
                    draw(probabilities, &mut self.rng)
                }
            };
            self.cursor.push(child);
            plies += 1;
        }
        let outcome = self.cursor.outcome(Player::White).signum();
        (0..plies).for_each(|_| self.cursor.pop());
        outcome.into()
    }
}

/// An index, each as likely as its probability.
pub(crate) fn draw(mut probabilities: impl Iterator<Item = f32>, rng: &mut Xoshiro256PlusPlus) -> usize {
    let mut left: f32 = rng.random();
    let hit = probabilities.position(|probability| {
        left -= probability;
        left < 0.0
    });
    hit.unwrap_or(0)
}
