//! A match's limits for one move, as they are given and written.

use std::time::Duration;

use spielwerk_engine::{Clock, Limits, MAX_DEPTH};
use spielwerk_games::text::excerpt;
use spielwerk_protocol::{Error, Millis};

use crate::{
    BotSpec, Location,
    bounds::{duration, within},
    wire::bad_request,
};

const DEFAULT_MOVETIME: Duration = Duration::from_millis(100);
/// DXP has three digits for the minutes, and three for the moves.
const DXP_MOST: u32 = 999;
/// A minute is the least that DXP can say.
const DEFAULT_DXP_CLOCK: Clock =
    Clock { time: Duration::from_mins(1), increment: Duration::ZERO, delay: Duration::ZERO, moves_to_go: Some(600) };

/// Gives a match's limits to each bot that has none of its own. If there are none, it gives defaults that suit all.
pub fn share(common: Limits, bots: &mut [BotSpec]) -> Result<(), Error> {
    let is_default = common == Limits::default();
    let common = match bots.iter().any(|bot| matches!(bot.location, Location::Dxp(_))) {
        _ if !is_default => common,
        true => Limits { clock: Some(DEFAULT_DXP_CLOCK), ..common },
        false => Limits { movetime: Some(DEFAULT_MOVETIME), ..common },
    };
    for (place, bot) in bots.iter_mut().enumerate() {
        // GNU Backgammon thinks as long as its own settings say.
        if bot.limits == Limits::default() && !(is_default && matches!(bot.location, Location::Gnubg(_))) {
            bot.limits = common;
        }
        if matches!(bot.location, Location::Dxp(_)) {
            check_for_dxp(bot.limits).map_err(|error| error.at(format_args!("bots[{place}]")))?;
        }
    }
    Ok(())
}

/// A DXP engine would lose on time, or play with other limits than its opponent, by what it cannot be told.
fn check_for_dxp(limits: Limits) -> Result<(), Error> {
    let told = limits.clock.map(|clock| Clock {
        time: Duration::from_mins((clock.time.as_secs() / 60).min(DXP_MOST.into())),
        moves_to_go: clock.moves_to_go.filter(|&moves| moves <= DXP_MOST),
        ..Clock::default()
    });
    if told.is_some() && limits == (Limits { clock: told, ..Limits::default() }) {
        return Ok(());
    }
    let message =
        format!("the only limit in DXP is whole minutes for up to {DXP_MOST} moves, such as 600/60 or 75/300");
    Err(bad_request("tc", message))
}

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
