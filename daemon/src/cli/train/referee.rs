//! The arena's referee, for the trainer's matches.

use spielwerk_engine::{BotError, Fault, training::Conditions};
use spielwerk_games::Table;
use spielwerk_train::Player;

pub(super) fn play_pair(
    start: &dyn Table,
    players: [Player<'_>; 2],
    conditions: Conditions,
    seed: u64,
    pair: u64,
) -> Result<i64, BotError> {
    spielwerk_arena::play_pair(start, players, conditions, seed, pair)
        .map_err(|error| BotError::Failed { cause: Fault::Error, message: error.to_string() })
}
