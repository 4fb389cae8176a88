//! The commands that change the current game.

use spielwerk_games::{GameState, Outcome, Rng, Turn};
use spielwerk_protocol::{End, Error, NamesPosition, NewGame, Play, Position, Roll, Rolled, State, Undo, make};
use spielwerk_resources::{
    bounds::seed,
    wire::{self, bad_request, game_error},
};

use super::session::{Session, each_move, no_game};

impl Session {
    pub(crate) fn new_game(&mut self, request: &NewGame) -> Result<State, Error> {
        let place = request.place();
        let state = if request.continue_match != Some(true) {
            self.set_up(place)?
        } else if place.game.is_some() || place.rules.is_some() || place.position.is_some() || !place.moves.is_empty() {
            return Err(bad_request("continue", "the next game of a match takes no position"));
        } else {
            self.current()?.next_game().map_err(|error| game_error(error).at("continue"))?
        };
        match request.continue_match {
            Some(true) => self.earlier.extend(self.current.take()),
            _ => self.earlier.clear(),
        }
        Ok(wire::state(&**self.current.insert(state)))
    }

    pub(crate) fn set_position(&mut self, request: &Position) -> Result<State, Error> {
        let state = self.set_up(request.place())?;
        // A client that sends the whole game again for each move is still in its match.
        let beginning = |state: &dyn GameState| (state.name(), state.rules(), state.start_position());
        if !self.earlier.is_empty() && self.current.as_deref().map(beginning) != Some(beginning(&*state)) {
            self.earlier.clear();
        }
        Ok(wire::state(&**self.current.insert(state)))
    }

    pub(crate) fn play(&mut self, request: &Play) -> Result<State, Error> {
        let state = self.current_mut()?;
        let before = state.ply();
        each_move(state, &request.moves, <dyn GameState>::play_text).inspect_err(|_| {
            if state.ply() > before {
                state.rewind(before);
            }
        })?;
        Ok(wire::state(state))
    }

    pub(crate) fn roll(&mut self, request: &Roll) -> Result<Rolled, Error> {
        let state = self.current_mut()?;
        let seed = seed(request.seed)?;
        match state.turn() {
            Turn::Chance => {}
            Turn::Player(side) => return Err(bad_request("cmd", format!("no throw is due: {side} is to move"))),
            Turn::Over => return Err(bad_request("cmd", "no throw is due: the game is over")),
        }
        // The ply is the stream, so one seed serves a whole game.
        let index = state.random_move(&mut Rng::new(seed, state.ply() as u64));
        let throw = state.move_text(index);
        state.play(index).map_err(game_error)?;
        Ok(make!(Rolled { state: wire::state(state), throw, seed }))
    }

    pub(crate) fn end(&mut self, request: &End) -> Result<State, Error> {
        let state = self.current_mut()?;
        let (points, reason) = match request.winner {
            Some(_) => (state.stakes().cube.map_or(1, |cube| cube.value), "resignation"),
            None => (0, "agreement"),
        };
        let (points, reason) = (request.points.unwrap_or(points), request.reason.as_deref().unwrap_or(reason));
        let outcome = Outcome::declared(request.winner.map(wire::game_color), points, reason).map_err(game_error)?;
        if state.outcome().is_none() {
            state.check_points(&outcome).map_err(game_error)?;
        }
        state.end(outcome).map_err(game_error)?;
        Ok(wire::state(state))
    }

    pub(crate) fn undo(&mut self, request: &Undo) -> Result<State, Error> {
        let state = self.current_mut()?;
        let steps = state.ply() + usize::from(state.was_ended());
        let ply = match (request.count, request.to) {
            (Some(_), Some(_)) => return Err(bad_request("to", "give `count` or `to`, not both")),
            (Some(0), None) => return Ok(wire::state(state)),
            (None, Some(ply)) if ply <= state.ply() => ply,
            (None, Some(ply)) => {
                return Err(bad_request("to", format!("the game has {} plies, not {ply}", state.ply())));
            }
            (count, None) => steps.checked_sub(count.unwrap_or(1)).ok_or_else(|| {
                bad_request("count", format!("cannot take back {} of {steps} moves", count.unwrap_or(1)))
            })?,
        };
        state.rewind(ply);
        Ok(wire::state(state))
    }

    fn current_mut(&mut self) -> Result<&mut dyn GameState, Error> {
        self.current.as_deref_mut().ok_or_else(no_game)
    }
}
