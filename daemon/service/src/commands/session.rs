//! What a connection remembers between requests, and how a request names a position.

use std::{borrow::Cow, collections::HashMap};

use spielwerk_games as games;
use spielwerk_games::{GameState, MAX_PLIES};
use spielwerk_protocol::{Error, ErrorCode, Place, Settings};
use spielwerk_resources::{
    lookup::open,
    wire::{bad_request, game_error},
};

#[derive(Default)]
pub(crate) struct Session {
    pub(super) current: Option<Box<dyn GameState>>,
    /// The games of the current match before the current one.
    pub(super) earlier: Vec<Box<dyn GameState>>,
    pub(super) default_bot: Option<String>,
    /// What `setoption` has set, by bot.
    pub(super) options: HashMap<String, Settings>,
}

impl Session {
    pub(super) fn current(&self) -> Result<&dyn GameState, Error> {
        self.current.as_deref().ok_or_else(no_game)
    }

    /// The position of a query or a job: with neither game nor position it goes on from the current one.
    pub(super) fn query(&self, place: Place<'_>) -> Result<Cow<'_, dyn GameState>, Error> {
        if place.game.is_some() || place.position.is_some() {
            return self.set_up(place).map(Cow::Owned);
        }
        let mut state = Cow::Borrowed(self.current()?);
        if place.rules.is_some() {
            return Err(bad_request(
                "rules",
                "a game's rules cannot change in its course; give `game` or `position` too",
            ));
        }
        if !place.moves.is_empty() {
            replay(&mut **state.to_mut(), place.moves)?;
        }
        Ok(state)
    }

    /// A new state: without a position it is the start, and without a game the current game's rules go on.
    pub(super) fn set_up(&self, place: Place<'_>) -> Result<Box<dyn GameState>, Error> {
        let given = place.rules.cloned().unwrap_or_default();
        let (game, rules) = match place.game {
            Some(game) => (game, given),
            // A variant sets the other rules anew.
            None if given.contains_key("variant") => (self.current()?.name(), given),
            None => (self.current()?.name(), self.current()?.rules().into_iter().chain(given).collect()),
        };
        let mut state = open(game, &rules, place.position)?;
        replay(&mut *state, place.moves)?;
        Ok(state)
    }
}

pub(super) fn no_game() -> Error {
    Error::new(ErrorCode::NoGame, "there is no current game; give `game`, or send `newgame` first")
}

fn replay(state: &mut dyn GameState, moves: &[String]) -> Result<(), Error> {
    each_move(state, moves, <dyn GameState>::replay)
}

pub(super) fn each_move(
    state: &mut dyn GameState,
    moves: &[String],
    play: fn(&mut dyn GameState, &str) -> Result<(), games::Error>,
) -> Result<(), Error> {
    if state.ply() + moves.len() > MAX_PLIES {
        return Err(game_error(games::Error::TooManyPlies).at("moves"));
    }
    let mut numbered = moves.iter().enumerate();
    numbered.try_for_each(|(index, text)| {
        play(state, text).map_err(|error| game_error(error).at(format_args!("moves[{index}]")))
    })
}
