//! A match's limits for one move, as they are given and written.

use std::time::Duration;

use spielwerk_engine::{Clock, Limits, MAX_DEPTH};
use spielwerk_games::text::excerpt;
use spielwerk_protocol::{Error, Millis};

use crate::{
    bounds::{duration, within},
    wire::bad_request,
};

pub fn checked(
    depth: Option<u32>,
    nodes: Option<u64>,
    movetime: Option<Millis>,
    tc: Option<&str>,
) -> Result<Limits, Error> {
    depth.map(|depth| within("depth", depth.into(), MAX_DEPTH.into())).transpose()?;
    nodes.map(|nodes| within("nodes", nodes, u64::MAX)).transpose()?;
    let malformed =
        |text| bad_request("tc", format!("`{}` is not a clock in seconds like 10+0.1, 40/60 or 120d12", excerpt(text)));
    let clock = tc.map(|text| time_control(text).ok_or_else(|| malformed(text))).transpose()?;
    Ok(Limits { depth, nodes, movetime: movetime.map(|time| duration("movetime", time)).transpose()?, clock })
}

fn time_control(text: &str) -> Option<Clock> {
    let seconds = |text: &str| -> Option<Duration> {
        duration("tc", Millis(1000.0 * text.trim().parse::<f64>().ok().filter(|seconds| seconds.is_finite())?)).ok()
    };
    let (moves_to_go, rest) = match text.split_once('/') {
        Some((moves, rest)) => (Some(moves.trim().parse().ok().filter(|&moves| moves > 0)?), rest),
        None => (None, text),
    };
    let (rest, delay) = rest.split_once(['d', 'D']).unwrap_or((rest, "0"));
    let (time, increment) = rest.split_once('+').unwrap_or((rest, "0"));
    let time = seconds(time).filter(|time| !time.is_zero())?;
    Some(Clock { time, increment: seconds(increment)?, delay: seconds(delay)?, moves_to_go })
}

/// A clock as `--tc` and the `TimeControl` tag of a record have it.
pub fn time_control_text(clock: Clock) -> String {
    let moves = clock.moves_to_go.map_or(String::new(), |moves| format!("{moves}/"));
    let part = |sign: char, time: Duration| (!time.is_zero()).then(|| format!("{sign}{}", time.as_secs_f64()));
    let extras: String = [part('+', clock.increment), part('d', clock.delay)].into_iter().flatten().collect();
    format!("{moves}{}{extras}", clock.time.as_secs_f64())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clock_is_written_as_it_was_read() {
        for text in ["10+0.1", "40/60", "120d12", "40/60+1d0.5"] {
            assert_eq!(time_control(text).map(time_control_text).as_deref(), Some(text));
        }
    }
}
