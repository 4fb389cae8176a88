//! The arena's referee, for the trainer's matches.

use spielwerk_engine::{BotError, Fault, training::Conditions};
use spielwerk_games::GameState;
use spielwerk_train::Player;

pub(super) fn play_pair(
    start: &dyn GameState,
    players: [Player<'_>; 2],
    conditions: Conditions,
    seed: u64,
    pair: u64,
) -> Result<i64, BotError> {
    spielwerk_arena::play_pair(start, players, conditions, seed, pair)
        .map_err(|error| BotError::Failed { cause: Fault::Error, message: error.to_string() })
}
