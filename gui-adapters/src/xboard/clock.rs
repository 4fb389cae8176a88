//! XBoard's time controls.

use anyhow::Result;
use spielwerk_protocol::{Clock, Go, Millis, make};

use crate::{
    refusal::refuse,
    words::{number, time},
};

#[derive(Default)]
pub(super) struct TimeControl {
    /// The moves of one period, or 0 if it is the whole game.
    moves: u32,
    /// The plies that had been played when the first period began.
    since: usize,
    base: Option<Millis>,
    increment: Millis,
    left: Option<Millis>,
    per_move: Option<Millis>,
    depth: Option<u32>,
}

impl TimeControl {
    /// Takes `level`, `st`, `sd` and `time`.
    pub(super) fn set(&mut self, command: &str, text: &str, plies_played: usize) -> Result<()> {
        match (command, &Vec::from_iter(text.split_whitespace())[..]) {
            ("level", &[moves, base, increment]) => {
                let (base, since) = (Some(read_base(base)?), plies_played);
                let (moves, increment) = (number(moves, "moves")?, time(increment, 1000.0, "increment")?);
                *self = Self { moves, since, base, increment, left: base, per_move: None, depth: self.depth };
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
        self.new_position();
    }

    /// The plies are counted from 0 again.
    pub(super) fn new_position(&mut self) {
        self.since = 0;
    }

    pub(super) fn limit(&self, go: &mut Go, plies_played: usize) {
        (go.depth, go.movetime) = (self.depth, self.per_move);
        let own_moves = (plies_played.saturating_sub(self.since) / 2) as u32;
        let movestogo = own_moves.checked_rem(self.moves).map(|played| self.moves - played);
        let left = self.left.filter(|_| self.per_move.is_none());
        go.clock = left.map(|time| make!(Clock { time, inc: Some(self.increment), movestogo }));
    }
}

/// `MINUTES` or `MINUTES:SECONDS`. The protocol wants whatever follows ignored, such as a later period in `25+5`.
fn read_base(text: &str) -> Result<Millis> {
    let end = text.find(|c: char| !c.is_ascii_digit() && c != ':' && c != '.').filter(|&end| end > 0);
    let text = &text[..end.unwrap_or(text.len())];
    let (minutes, seconds) = text.split_once(':').unwrap_or((text, "0"));
    Ok(Millis(time(minutes, 60_000.0, "minutes")?.0 + time(seconds, 1000.0, "seconds")?.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn clock(control: &TimeControl, plies_played: usize) -> (f64, Option<u32>) {
        let mut go = Go::default();
        control.limit(&mut go, plies_played);
        go.clock.map(|clock| (clock.time.0, clock.movestogo)).unwrap()
    }

    #[test]
    fn a_level_counts_its_moves_from_where_it_is_given() {
        let mut control = TimeControl::default();
        control.set("level", "40 25+5 0", 0).unwrap();
        assert_eq!([0, 1, 79, 80].map(|ply| clock(&control, ply)), [40, 40, 1, 40].map(|n| (1_500_000.0, Some(n))));
        control.set("level", "30 0:30/x 0", 81).unwrap();
        assert_eq!([81, 82, 83, 141].map(|ply| clock(&control, ply)), [30, 30, 29, 30].map(|n| (30_000.0, Some(n))));
        control.new_game();
        assert_eq!(clock(&control, 2), (30_000.0, Some(29)));
    }
}
