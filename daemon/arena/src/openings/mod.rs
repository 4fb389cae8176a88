//! Where games begin: a book that the user gives or that comes with the game, or generated openings.

mod ballot;
mod book;
mod generated;

pub(crate) use ballot::three_move_ballot;
pub use book::{MAX_OPENINGS, read_book};
pub(crate) use generated::Generator;
use spielwerk_games::{GameState, options::Settings};
use spielwerk_protocol::{Error, Opening};
use spielwerk_resources::{lookup, wire::game_error};

/// The game at the end of an opening.
pub fn open(game: &str, rules: &Settings, opening: &Opening) -> Result<Box<dyn GameState>, Error> {
    let mut state = lookup::open(game, rules, opening.position.as_deref())?;
    opening.moves.iter().flatten().try_for_each(|text| state.replay(text)).map_err(game_error)?;
    Ok(state)
}
