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
        |text| bad_request("tc", format!("`{}` is not a clock in seconds like 10+0.1 or 40/60", excerpt(text)));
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
    let (time, increment) = rest.split_once('+').unwrap_or((rest, "0"));
    Some(Clock { time: seconds(time).filter(|time| !time.is_zero())?, increment: seconds(increment)?, moves_to_go })
}

/// A clock as `--tc` and the `TimeControl` tag of a record have it.
pub fn time_control_text(clock: Clock) -> String {
    let moves = clock.moves_to_go.map_or(String::new(), |moves| format!("{moves}/"));
    let increment =
        if clock.increment.is_zero() { String::new() } else { format!("+{}", clock.increment.as_secs_f64()) };
    format!("{moves}{}{increment}", clock.time.as_secs_f64())
}
