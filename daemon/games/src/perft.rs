//! Counting the positions some plies on, to check and time a move generator.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::{Game, TooManyMoves, cpu::accelerated, mix, platform};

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

/// No draw rule ends a line. The count saturates at `u64::MAX`.
pub fn count<G: Game>(game: &G, position: &G::Position, depth: u32, context: Context<'_>) -> Result<u64, TooManyMoves> {
    let mut walk = Walk { game, context, moves: Vec::new(), scratch: Vec::new() };
    let position = &game.without_past(position);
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
        // Near the leaves, polling would cost WebAssembly more than the counting.
        let stop = self.context.stop;
        if depth > 2 && platform::is_stopped(stop) || stop.load(Ordering::Relaxed) {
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
            return Ok(self.game.count_replies(position, &mut self.scratch)? as u64);
        }
        let first = self.moves.len();
        self.game.generate(position, &mut self.moves)?;
        let mut total = 0u64;
        for index in first..self.moves.len() {
            let child = self.game.without_past(&self.game.play(position, &self.moves[index]));
            let below = if depth == 3 {
                self.game.count_replies(&child, &mut self.scratch)? as u64
            } else {
                self.subtree(&child, depth - 1)?
            };
            total = total.saturating_add(below);
        }
        self.moves.truncate(first);
        Ok(total)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Rng, checkers, duell, options::settings};

    #[test]
    fn counting_two_plies_in_bulk_agrees_with_listing_them() {
        let orders = [2, 3, 4, 5, 6, 8].map(|order| (checkers::FAMILY.open, settings([("order", order.into())])));
        let variants =
            [("ranks", 8.into()), ("ranks", 9.into()), ("king_captures", false.into()), ("goal", "any".into())];
        let draughts = ["russian", "italian"].map(|name| (checkers::FAMILY.open, settings([("variant", name.into())])));
        for (open, rules) in
            orders.into_iter().chain(draughts).chain(variants.map(|rule| (duell::FAMILY.open, settings([rule]))))
        {
            let (mut state, mut rng) = (open(&rules, None).unwrap(), Rng::new(1, 0));
            for _ in 0..1500 {
                if state.outcome().is_some() {
                    state.rewind(0);
                }
                let mut now = state.without_history().unwrap();
                let replies = (0..now.move_count()).map(|index| {
                    now.rewind(0);
                    now.play(index).unwrap();
                    now.move_count() as u64
                });
                let context = Context { stop: &Default::default(), cache: None };
                assert_eq!(state.perft(&[], 2, context), Ok(replies.sum()), "{}", state.position());
                state.play(state.random_move(&mut rng)).unwrap();
            }
        }
    }
}
