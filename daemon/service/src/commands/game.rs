//! The commands that change the current game.

use spielwerk_games::{Outcome, Rng, Table, Turn};
use spielwerk_protocol::{End, Error, NamesPosition, NewGame, Play, Position, Roll, Rolled, State, Undo, make};
use spielwerk_resources::{
    bounds::seed,
    wire::{self, bad_request, game_error},
};

use super::session::{Session, each_move, no_game};

impl Session {
    pub(crate) fn new_game(&mut self, request: &NewGame) -> Result<State, Error> {
        let place = request.place();
        let table = if request.continue_match != Some(true) {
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
        Ok(wire::state(&**self.current.insert(table)))
    }

    pub(crate) fn set_position(&mut self, request: &Position) -> Result<State, Error> {
        let table = self.set_up(request.place())?;
        // A client that sends the whole game again for each move is still in its match.
        let beginning = |table: &dyn Table| (table.name(), table.rules(), table.start_position());
        if !self.earlier.is_empty() && self.current.as_deref().map(beginning) != Some(beginning(&*table)) {
            self.earlier.clear();
        }
        Ok(wire::state(&**self.current.insert(table)))
    }

    pub(crate) fn play(&mut self, request: &Play) -> Result<State, Error> {
        let table = self.current_mut()?;
        let before = table.ply();
        each_move(table, &request.moves, <dyn Table>::play_text).inspect_err(|_| {
            if table.ply() > before {
                table.rewind(before);
            }
        })?;
        Ok(wire::state(table))
    }

    pub(crate) fn roll(&mut self, request: &Roll) -> Result<Rolled, Error> {
        let table = self.current_mut()?;
        let seed = seed(request.seed)?;
        match table.turn() {
            Turn::Chance => {}
            Turn::Player(side) => return Err(bad_request("cmd", format!("no throw is due: {side} is to move"))),
            Turn::Over => return Err(bad_request("cmd", "no throw is due: the game is over")),
        }
        // The ply is the stream, so one seed serves a whole game.
        let index = table.random_move(&mut Rng::new(seed, table.ply() as u64));
        let throw = table.move_text(index);
        table.play(index).map_err(game_error)?;
        Ok(make!(Rolled { state: wire::state(table), throw, seed }))
    }

    pub(crate) fn end(&mut self, request: &End) -> Result<State, Error> {
        let table = self.current_mut()?;
        let (points, reason) = match request.winner {
            Some(_) => (table.stakes().cube.map_or(1, |cube| cube.value), "resignation"),
            None => (0, "agreement"),
        };
        let (points, reason) = (request.points.unwrap_or(points), request.reason.as_deref().unwrap_or(reason));
        let outcome = Outcome::declared(request.winner.map(wire::game_color), points, reason).map_err(game_error)?;
        if table.outcome().is_none() {
            table.check_points(&outcome).map_err(game_error)?;
        }
        table.end(outcome).map_err(game_error)?;
        Ok(wire::state(table))
    }

    pub(crate) fn undo(&mut self, request: &Undo) -> Result<State, Error> {
        let table = self.current_mut()?;
        let steps = table.ply() + usize::from(table.was_ended());
        let ply = match (request.count, request.to) {
            (Some(_), Some(_)) => return Err(bad_request("to", "give `count` or `to`, not both")),
            (Some(0), None) => return Ok(wire::state(table)),
            (None, Some(ply)) if ply <= table.ply() => ply,
            (None, Some(ply)) => {
                return Err(bad_request("to", format!("the game has {} plies, not {ply}", table.ply())));
            }
            (count, None) => steps.checked_sub(count.unwrap_or(1)).ok_or_else(|| {
                bad_request("count", format!("cannot take back {} of {steps} moves", count.unwrap_or(1)))
            })?,
        };
        table.rewind(ply);
        Ok(wire::state(table))
    }

    fn current_mut(&mut self) -> Result<&mut dyn Table, Error> {
        self.current.as_deref_mut().ok_or_else(no_game)
    }
}
