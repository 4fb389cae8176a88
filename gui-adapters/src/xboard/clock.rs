//! XBoard's time controls.

use anyhow::Result;
use spielwerk_protocol::{Clock, Go, Millis, make};

use crate::{number, refuse, time};

#[derive(Default)]
pub(super) struct TimeControl {
    /// The moves of one period, or 0 if it is the whole game.
    moves: u32,
    base: Option<Millis>,
    increment: Millis,
    left: Option<Millis>,
    per_move: Option<Millis>,
    depth: Option<u32>,
}

impl TimeControl {
    /// Takes `level`, `st`, `sd` and `time`.
    pub(super) fn set(&mut self, command: &str, text: &str) -> Result<()> {
        match (command, &Vec::from_iter(text.split_whitespace())[..]) {
            ("level", &[moves, base, increment]) => {
                let (minutes, seconds) = base.split_once(':').unwrap_or((base, "0"));
                let base = Some(Millis(time(minutes, 60_000.0, "minutes")?.0 + time(seconds, 1000.0, "seconds")?.0));
                let (moves, increment) = (number(moves, "moves")?, time(increment, 1000.0, "increment")?);
                *self = Self { moves, base, increment, left: base, per_move: None, depth: self.depth };
            }
            // XBoard's flag falls on the dot, so a little is kept back.
            ("st", &[seconds]) => self.per_move = Some(time(seconds, 900.0, command)?),
            ("sd", &[depth]) => self.depth = Some(number::<u32>(depth, command)?.clamp(1, 100)),
            ("time", &[centiseconds]) => self.left = Some(time(centiseconds, 10.0, command)?),
            _ => return Err(refuse("wrong number of arguments")),
        }
        Ok(())
    }

    pub(super) fn new_game(&mut self) {
        (self.left, self.depth) = (self.base, None);
    }

    pub(super) fn limit(&self, go: &mut Go, plies_played: usize) {
        (go.depth, go.movetime) = (self.depth, self.per_move);
        let movestogo = (plies_played as u32 / 2).checked_rem(self.moves).map(|played| self.moves - played);
        let left = self.left.filter(|_| self.per_move.is_none());
        go.clock = left.map(|time| make!(Clock { time, inc: Some(self.increment), movestogo }));
    }
}
