//! Hub's `level` lines. Those that come before one `go` add up, as in Scan.

use anyhow::Result;
use spielwerk_protocol::{Clock, Go, Millis};

use super::fields::{field, fields};
use crate::words::{number, time};

#[derive(Default)]
pub(super) struct Level {
    /// Only its limits are set.
    limits: Go,
    /// A search has had these limits. They serve the next one too, unless that gets its own.
    is_used: bool,
}

impl Level {
    pub(super) fn add(&mut self, text: &str) -> Result<()> {
        let (mut limits, mut clock) =
            (if self.is_used { Go::default() } else { self.limits.clone() }, Clock::default());
        for (key, value) in fields(text) {
            match key {
                "depth" => limits.depth = Some(number(value, key)?),
                "nodes" => limits.nodes = Some(number(value, key)?),
                "move-time" => limits.movetime = Some(time(value, 1000.0, key)?),
                "moves" => clock.movestogo = Some(number(value, key)?),
                "inc" => clock.inc = Some(time(value, 1000.0, key)?),
                "infinite" => limits.infinite = Some(true),
                _ => {}
            }
        }
        if let Some(left) = field(text, "time") {
            // Hub adds the increment before the move, so the time that it names can be below 0.
            let left = number::<f64>(left, "time")? * 1000.0 + clock.inc.unwrap_or_default().0;
            clock.time = Millis(left.max(0.0));
            limits.clock = Some(clock);
        }
        *self = Self { limits, is_used: false };
        Ok(())
    }

    pub(super) fn limit(&mut self, go: &mut Go) {
        let Go { depth, nodes, movetime, clock, infinite, .. } = self.limits.clone();
        // `infinite` is the absence of a limit, so it lifts none.
        go.infinite = infinite.filter(|_| depth.is_none() && nodes.is_none() && movetime.is_none() && clock.is_none());
        go.book = Some(movetime.is_some() || clock.is_some());
        (go.depth, go.nodes, go.movetime, go.clock, self.is_used) = (depth, nodes, movetime, clock, true);
    }
}
