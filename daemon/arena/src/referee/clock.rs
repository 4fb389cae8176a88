use std::time::Duration;

use crate::{Allowance, Cause, Fault, MoveLimits, TimeControl};

/// One bot's time in one contest.
pub(super) struct Clock {
    allowance: Allowance,
    margin: Duration,
    left: Option<TimeControl>,
}

impl Clock {
    pub(super) fn new(allowance: Allowance, margin: Duration) -> Self {
        Self { allowance, margin, left: allowance.tc }
    }

    pub(super) fn limits(&self) -> MoveLimits {
        let Allowance { depth, nodes, movetime, .. } = self.allowance;
        MoveLimits { depth, nodes, movetime, clock: self.left }
    }

    pub(super) fn charge(&mut self, taken: Duration) -> Result<(), Fault> {
        let allowed = self.allowance.movetime.into_iter().chain(self.left.map(|left| left.time)).min();
        if let Some(allowed) = allowed.filter(|&allowed| taken > allowed + self.margin) {
            let detail = format!("the bot took {} ms and had {}", taken.as_millis(), allowed.as_millis());
            return Err(Fault { cause: Cause::Time, detail });
        }
        if let (Some(left), Some(control)) = (&mut self.left, self.allowance.tc) {
            left.time = left.time.saturating_sub(taken) + control.increment;
            left.moves = left.moves.map(|moves| moves - 1);
            if left.moves == Some(0) {
                (left.time, left.moves) = (left.time + control.time, control.moves);
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_is_charged_added_and_renewed_until_the_flag_falls() {
        let ms = Duration::from_millis;
        let tc = Some(TimeControl { time: ms(1000), increment: ms(10), moves: Some(2) });
        let mut clock = Clock::new(Allowance { tc, ..Allowance::default() }, ms(50));
        let mut after = |taken| clock.charge(ms(taken)).map(|()| clock.left.map(|left| (left.time, left.moves)));
        assert_eq!(after(300), Ok(Some((ms(710), Some(1)))));
        assert_eq!(after(760), Ok(Some((ms(1010), Some(2)))));
        assert_eq!(after(1061).unwrap_err().cause, Cause::Time);
    }
}
