//! UBGI's `go` and `info` lines.

use anyhow::Result;
use spielwerk_protocol::{Analysis, Go};

use crate::{
    refusal::refuse,
    words::{excerpt, number, time},
};

/// What is asked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// The play of the dice.
    Chequer,
    /// Whether to double.
    Cube,
    /// Both.
    Turn,
}

/// The role and the limits after `go`.
pub(super) fn read_go(text: &str) -> Result<(Role, Go)> {
    let (mut role, mut go, mut words) = (Role::Chequer, Go::default(), text.split_whitespace());
    while let Some(key) = words.next() {
        let mut value = || words.next().unwrap_or_default();
        match key {
            "role" => {}
            "chequer" => role = Role::Chequer,
            "cube" => role = Role::Cube,
            "turn" => role = Role::Turn,
            "depth" => go.depth = Some(number(value(), key)?),
            "nodes" => go.nodes = Some(number(value(), key)?),
            "movetime" => go.movetime = Some(time(value(), 1.0, key)?),
            "trials" => go.rollout = Some(number(value(), key)?),
            _ => return Err(refuse(format!("`{}` is no role and no limit", excerpt(key)))),
        }
    }
    Ok((role, go))
}

/// A play in UBGI's notation, which marks no hits.
pub(super) fn play(text: &str) -> String {
    text.replace('*', "")
}

pub(super) fn info(analysis: &Analysis, is_cube: bool) -> Option<String> {
    let Analysis { depth, nodes, time, score, probabilities, pv, .. } = analysis;
    let role = if is_cube { "cube" } else { "chequer" };
    let mut line = format!("info role {role} depth {depth} nodes {nodes} time_ms {time} eq {:.4}", (*score)?);
    if let Some(chances) = probabilities {
        line +=
            &format!(" pwin {:.4} pgammon {:.4} pbg {:.4}", chances.win, chances.win_gammon, chances.win_backgammon);
    }
    line.extend(pv.first().filter(|_| !is_cube).map(|best| format!(" pv {}", play(best))));
    Some(line)
}
