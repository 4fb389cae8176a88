//! Counting the positions some plies on, to check and time a move generator.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::{Game, TooManyMoves, cpu::accelerated, mix};

/// Remembers the counts of subtrees.
pub trait Cache: Sync {
    fn get(&self, key: u64) -> Option<u64>;
    fn put(&self, key: u64, count: u64);
}

#[derive(Clone, Copy)]
pub struct Context<'a> {
    /// Once set, the count ends early and is too low.
    pub stop: &'a AtomicBool,
    pub cache: Option<&'a dyn Cache>,
}

/// The count saturates at `u64::MAX`.
pub fn count<G: Game>(game: &G, position: &G::Position, depth: u32, context: Context<'_>) -> Result<u64, TooManyMoves> {
    let mut walk = Walk { game, context, moves: Vec::new(), scratch: Vec::new() };
    match depth {
        0 => Ok(1),
        1 => Ok(game.count_moves(position, &mut walk.scratch)? as u64),
        _ => walk.subtree(position, depth),
    }
}

struct Walk<'a, G: Game> {
    game: &'a G,
    context: Context<'a>,
    /// The move lists of the nodes on the current path, end to end.
    moves: Vec<G::Move>,
    scratch: Vec<G::Move>,
}

impl<G: Game> Walk<'_, G> {
    fn subtree(&mut self, position: &G::Position, depth: u32) -> Result<u64, TooManyMoves> {
        if self.context.stop.load(Ordering::Relaxed) {
            return Ok(0);
        }
        let entry = self.context.cache.map(|cache| (cache, mix(self.game.hash(position), depth.into())));
        if let Some(known) = entry.and_then(|(cache, key)| cache.get(key)) {
            return Ok(known);
        }
        let total = accelerated(
            #[inline(always)]
            || self.expand(position, depth),
        )?;
        if let Some((cache, key)) = entry {
            cache.put(key, total);
        }
        Ok(total)
    }

    #[inline(always)]
    fn expand(&mut self, position: &G::Position, depth: u32) -> Result<u64, TooManyMoves> {
        if depth == 2 {
            return self.grandchildren(position);
        }
        let first = self.moves.len();
        self.game.generate(position, &mut self.moves)?;
        let mut total = 0u64;
        for index in first..self.moves.len() {
            let child = self.game.play(position, &self.moves[index]);
            let below = if depth == 3 { self.grandchildren(&child)? } else { self.subtree(&child, depth - 1)? };
            total = total.saturating_add(below);
        }
        self.moves.truncate(first);
        Ok(total)
    }

    /// Nearly all the time is spent here, so it makes no call and counts the last ply without playing it.
    #[inline(always)]
    fn grandchildren(&mut self, position: &G::Position) -> Result<u64, TooManyMoves> {
        let first = self.moves.len();
        self.game.generate(position, &mut self.moves)?;
        let mut total = 0;
        for mv in &self.moves[first..] {
            total += self.game.count_moves(&self.game.play(position, mv), &mut self.scratch)? as u64;
        }
        self.moves.truncate(first);
        Ok(total)
    }
}
