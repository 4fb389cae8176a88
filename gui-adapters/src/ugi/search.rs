//! UGI's `go` and `info` lines, and the answer to `go perft`.

use anyhow::Result;
use spielwerk_protocol::{Analysis, Clock, Go, Millis, PerftCount, Reason, make};

use super::notation::word_of_move;
use crate::{
    refusal::refuse,
    session::Session,
    words::{number, time},
};

/// Managers give the game to the opponent when an answer comes a few milliseconds after `movetime`.
const MOVE_OVERHEAD_MS: f64 = 20.0;

/// The limits after `go`. `mover` is `p1` or `p2`.
pub(super) fn limits(text: &str, mover: &str) -> Result<Go> {
    let (mut go, mut left, mut clock) = (Go::default(), None, Clock::default());
    let mut words = text.split_whitespace();
    while let Some(key) = words.next() {
        let mut value = || words.next().unwrap_or_default();
        match (key, key.strip_prefix(mover)) {
            ("infinite", _) => go.infinite = Some(true),
            ("depth", _) => go.depth = Some(number(value(), key)?),
            ("nodes", _) => go.nodes = Some(number(value(), key)?),
            ("movetime", _) => {
                let Millis(allowed) = time(value(), 1.0, key)?;
                go.movetime = Some(Millis(allowed - MOVE_OVERHEAD_MS.min(allowed / 5.0)));
            }
            ("movestogo", _) => clock.movestogo = Some(number(value(), key)?),
            (_, Some("time")) => left = Some(time(value(), 1.0, key)?),
            (_, Some("inc")) => clock.inc = Some(time(value(), 1.0, key)?),
            _ => {}
        }
    }
    go.clock = left.map(|time| make!(Clock { time, inc: clock.inc, movestogo: clock.movestogo }));
    Ok(go)
}

pub(super) fn report(session: &mut Session, analysis: &Analysis) -> Result<()> {
    let Analysis { depth, nodes, time, score, mate_plies, pv, .. } = analysis;
    let score = match (mate_plies, score) {
        (Some(plies), _) => format!("mate {}", (plies + plies.signum()) / 2),
        (None, Some(score)) => format!("cp {}", (score * 100.0).round() as i64),
        (None, None) => return Ok(()),
    };
    let pv = Vec::from_iter(pv.iter().map(|text| word_of_move(text))).join(" ");
    session.say(format_args!("info depth {depth} score {score} nodes {nodes} time {time} pv {pv}"))
}

/// In the form that chess engines use, since UGI has none.
pub(super) fn report_count(session: &mut Session, count: &PerftCount) -> Result<()> {
    if count.reason == Reason::Stopped {
        return Err(refuse("the count was stopped"));
    }
    let moves = count.divide.iter().flatten().map(|(text, nodes)| format!("{}: {nodes}\n", word_of_move(text)));
    session.say(format_args!("{}Nodes searched: {}", String::from_iter(moves), count.nodes))
}
