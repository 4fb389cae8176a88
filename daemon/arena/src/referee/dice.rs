//! One game's dice, and how lucky they were.

use spielwerk_engine::puff::Appraiser;
use spielwerk_games::{Color, GameState, Rng};

use crate::{
    plan::{Purpose, stream},
    results::Luck,
};

pub(super) struct Dice {
    /// Each colour has dice of its own, so that an extra throw in one game does not shift the other side's.
    streams: [Rng; 3],
}

impl Dice {
    /// `indices` pick this game's dice among those of the seed.
    pub(super) fn new(seed: u64, [pair, leg, game]: [u64; 3]) -> Self {
        Self { streams: [0, 1, 2].map(|thrower| stream(seed, Purpose::Dice, &[pair, leg, game, thrower])) }
    }

    /// Draws a throw, and adds what it was worth to White's luck.
    pub(super) fn throw(
        &mut self,
        state: &dyn GameState,
        appraiser: Option<&Appraiser>,
        luck: &mut Option<Luck>,
    ) -> usize {
        let throw = state.random_move(&mut self.streams[state.side().map_or(2, |side| side as usize)]);
        if let Some((appraiser, luck)) = appraiser.zip(luck.as_mut()) {
            let swing = appraiser.swing(state, throw, Color::White);
            // A match to some points counts 1 or -1, and so twice its chance.
            let points = if state.stakes().score.is_some() { 2.0 * swing.chance } else { swing.points };
            (luck.score, luck.points) = (luck.score + swing.chance as f32, luck.points + points as f32);
        }
        throw
    }
}
