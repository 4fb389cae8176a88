//! Monte Carlo tree search: UCT with chance nodes, on one tree that all threads share and that is kept between moves.

mod estimate;
mod playout;
mod tree;

use std::{
    sync::{Mutex, PoisonError},
    thread,
};

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};
use spielwerk_bot::{Bot, Call, Cursor, Manifest, Player, Result};

use crate::{estimate::Estimate, playout::Explorer, tree::Tree};

/// The playouts of depth 1. Each further depth doubles them.
const FIRST_PLAYOUTS: u64 = 64;

struct Mcts {
    exploration: f32,
    reuse: bool,
    bytes: usize,
    /// The last move's.
    tree: Option<Tree>,
}

impl Bot for Mcts {
    fn manifest() -> Manifest {
        Manifest::new("mcts")
            .version(env!("CARGO_PKG_VERSION"))
            .about("Monte Carlo tree search; each depth doubles the playouts")
            .hash(128)
            .number("exploration", 0.25, 0.0..=10.0, "how readily it tries moves that look worse")
            .boolean("reuse", true, "keeps the tree from one move to the next")
    }

    fn new(call: &Call) -> Result<Self> {
        let bytes = call.option::<usize>("hash")? << 20;
        Ok(Self { exploration: call.option("exploration")?, reuse: call.option("reuse")?, bytes, tree: None })
    }

    fn choose(&mut self, call: &Call, cursor: &mut Cursor, me: Player) -> Result<usize> {
        let kept = self.tree.take().and_then(|tree| tree.below(cursor.hash(), cursor.child_count()));
        let tree = Mutex::new(kept.unwrap_or_else(|| Tree::new(self.bytes, self.exploration, Estimate::of(call))));
        let mut seeds = Xoshiro256PlusPlus::seed_from_u64(call.seed() ^ cursor.hash());
        let new_explorer = |_| Explorer::new(call, cursor.fork(), &tree, Xoshiro256PlusPlus::from_rng(&mut seeds));
        let mut explorers: Vec<Explorer> = (0..call.limits().threads).map(new_explorer).collect();
        // The root needs its children even if the search is stopped at once.
        explorers[0].play_out();

        let (mut depth, mut playouts) = (0, 0);
        loop {
            let wanted = FIRST_PLAYOUTS << depth.min(40);
            playouts += explore(&mut explorers, wanted - playouts);
            let mut tree = playout::lock(&tree);
            if tree.is_full() {
                tree.prune();
            }
            let is_complete = playouts >= wanted;
            depth += u32::from(is_complete);
            call.report(depth, tree.lines(me));
            if call.should_stop() || is_complete && !call.should_deepen(depth) {
                break;
            }
        }
        drop(explorers);
        let tree = tree.into_inner().unwrap_or_else(PoisonError::into_inner);
        let best = tree.lines(me).next().ok_or("the root has no children")?.path[0];
        self.tree = self.reuse.then_some(tree);
        Ok(best)
    }
}

/// Shares the playouts among the threads, and says how many were made.
fn explore(explorers: &mut [Explorer], playouts: u64) -> u64 {
    let share = playouts.div_ceil(explorers.len() as u64);
    let (own, others) = explorers.split_first_mut().expect("there is one thread at least");
    thread::scope(|scope| {
        let helpers: Vec<_> = others.iter_mut().map(|other| scope.spawn(move || other.run(share))).collect();
        let made = own.run(share);
        let join = |helper: thread::ScopedJoinHandle<u64>| helper.join().expect("a helper thread has panicked");
        (made + helpers.into_iter().map(join).sum::<u64>()).min(playouts)
    })
}

spielwerk_bot::export!(Mcts);
