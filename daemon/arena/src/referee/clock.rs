//! One bot's time in one contest.

use std::time::Duration;

use spielwerk_engine::{Clock, Fault, Limits};

use crate::results::Forfeit;

/// A bot that stops on the dot still needs a moment to answer. That is not yet an overrun.
const ANSWER_TIME: Duration = Duration::from_millis(5);

pub(super) struct GameClock {
    given: Limits,
    margin: Duration,
    /// The limits of the next move.
    pub(super) left: Limits,
    /// What the bot has taken beyond its clock. It is owed, so the margin lasts for a whole game and not for each move.
    debt: Duration,
}

impl GameClock {
    pub(super) fn new(limits: Limits, margin: Duration) -> Self {
        let left = Limits { clock: limits.clock.map(Clock::for_bot), ..limits };
        Self { given: limits, margin, left, debt: Duration::ZERO }
    }

    /// Says whether the move came late, though within the margin.
    pub(super) fn charge(&mut self, taken: Duration) -> Result<bool, Forfeit> {
        let (movetime, clock) = (self.left.movetime, self.left.clock.map(|clock| clock.time));
        let lost = |had: Duration, owed: String| Forfeit {
            cause: Fault::Time,
            detail: format!("the bot took {} ms and had {}{owed}", taken.as_millis(), had.as_millis()),
        };
        if let Some(movetime) = movetime.filter(|&time| taken > time + self.margin) {
            return Err(lost(movetime, String::new()));
        }
        // A bot's clock includes the delay, and what a move leaves of that is not kept.
        let due = taken.max(self.given.clock.unwrap_or_default().delay) + self.debt;
        if let Some(time) = clock.filter(|&time| due > time + self.margin) {
            let owed = (!self.debt.is_zero()).then(|| format!(", after overrunning by {}", self.debt.as_millis()));
            return Err(lost(time, owed.unwrap_or_default()));
        }
        if let (Some(left), Some(given)) = (&mut self.left.clock, self.given.clock) {
            left.time += left.increment;
            left.moves_to_go = left.moves_to_go.map(|moves| moves - 1);
            if left.moves_to_go == Some(0) {
                (left.time, left.moves_to_go) = (left.time + given.time, given.moves_to_go);
            }
            (left.time, self.debt) = (left.time.saturating_sub(due), due.saturating_sub(left.time));
        }
        Ok(movetime.is_some_and(|time| taken > time + time / 10 + ANSWER_TIME)
            || clock.is_some_and(|time| taken > time))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MS: Duration = Duration::from_millis(1);

    fn clock(time: u32, increment: u32, moves_to_go: Option<u32>, margin: u32) -> GameClock {
        let clock = Some(Clock { time: MS * time, increment: MS * increment, moves_to_go, ..Clock::default() });
        GameClock::new(Limits { clock, ..Limits::default() }, MS * margin)
    }

    #[test]
    fn time_is_charged_added_and_renewed_until_the_flag_falls() {
        let mut clock = clock(1000, 10, Some(2), 50);
        let mut after =
            |taken| clock.charge(MS * taken).map(|_| clock.left.clock.map(|left| (left.time, left.moves_to_go)));
        assert_eq!(after(300), Ok(Some((MS * 710, Some(1)))));
        assert_eq!(after(760), Ok(Some((MS * 960, Some(2)))));
        assert_eq!(after(1011).unwrap_err().cause, Fault::Time);
    }

    #[test]
    fn a_delay_is_free_but_is_not_saved_up() {
        let clock = Some(Clock { time: MS * 1000, delay: MS * 100, ..Clock::default() });
        let mut clock = GameClock::new(Limits { clock, ..Limits::default() }, Duration::ZERO);
        let mut after = |taken| clock.charge(MS * taken).map(|_| clock.left.clock.unwrap().time).ok();
        assert_eq!([10, 400, 801].map(&mut after), [Some(MS * 1100), Some(MS * 800), None]);
    }

    #[test]
    fn the_margin_of_a_clock_is_given_once() {
        let mut clock = clock(500, 0, None, 250);
        let moves = [(); 4].map(|()| clock.charge(MS * 200).map_err(|forfeit| forfeit.cause));
        assert_eq!(moves, [Ok(false), Ok(false), Ok(true), Err(Fault::Time)]);
    }

    #[test]
    fn a_move_time_that_is_overrun_within_the_margin_is_noted() {
        let mut clock = GameClock::new(Limits { movetime: Some(MS * 100), ..Limits::default() }, MS * 250);
        let moves = [101, 300, 351].map(|taken| clock.charge(MS * taken).map_err(|forfeit| forfeit.cause));
        assert_eq!(moves, [Ok(false), Ok(true), Err(Fault::Time)]);
    }
}
