//! Perft on several threads, with an optional hash table.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use spielwerk_games::{
    Error, GameState,
    perft::{Cache, Context},
};

pub use crate::bot::Counts;
use crate::{BotError, Control, Threads, hash::HashTable};

pub struct Request {
    pub depth: u32,
    pub threads: usize,
    /// In MiB; 0 for none.
    pub hash: usize,
}

impl Cache for HashTable {
    fn get(&self, key: u64) -> Option<u64> {
        self.get(key)
    }

    fn put(&self, key: u64, count: u64) {
        self.put(key, count, |old| -(old.leading_zeros() as i32));
    }
}

/// `progress` hears the nodes so far and the share of the work that is done. A stopped count is too low.
pub fn run(
    state: &dyn GameState,
    request: &Request,
    control: &Control,
    progress: &(dyn Fn(u64, f64) + Sync),
) -> Result<Counts, BotError> {
    let root = state.without_history()?;
    if request.depth == 0 {
        return Ok(Counts { nodes: 1, divide: Vec::new() });
    }
    let cache = (request.hash > 0).then(|| HashTable::new(request.hash)).transpose()?;
    let context = Context { stop: control.stop_flag(), cache: cache.as_ref().map(|cache| cache as &dyn Cache) };
    let paths = split(&*root, request.depth)?;
    let (done, total) = (AtomicUsize::new(0), AtomicU64::new(0));
    let count = |(): &mut (), path: &Vec<usize>| -> Result<u64, Error> {
        if control.is_stopped() {
            return Ok(0);
        }
        let nodes = root.perft(path, request.depth - path.len() as u32, context).inspect_err(|_| control.stop())?;
        let before = total.update(Relaxed, Relaxed, |total| total.saturating_add(nodes));
        progress(before.saturating_add(nodes), (done.fetch_add(1, Relaxed) + 1) as f64 / paths.len() as f64);
        Ok(nodes)
    };
    let mut divide: Vec<(String, u64)> = root.moves().into_iter().map(|text| (text, 0)).collect();
    for (path, nodes) in paths.iter().zip(Threads::new(request.threads).try_map(&paths, || (), count)?) {
        divide[path[0]].1 = divide[path[0]].1.saturating_add(nodes);
    }
    Ok(Counts { nodes: total.into_inner(), divide })
}

/// Cuts the tree into enough subtrees for threads to share and for progress to show, each named by its move indices.
fn split(root: &dyn GameState, depth: u32) -> Result<Vec<Vec<usize>>, Error> {
    let mut paths: Vec<Vec<usize>> = (0..root.move_count()).map(|index| vec![index]).collect();
    let context = Context { stop: &Default::default(), cache: None };
    for _ in 3..depth.min(7) {
        if paths.len() >= 100 {
            break;
        }
        let mut longer = Vec::new();
        for path in &paths {
            longer.extend((0..root.perft(path, 1, context)? as usize).map(|index| [path, &[index][..]].concat()));
        }
        paths = longer;
    }
    Ok(paths)
}
