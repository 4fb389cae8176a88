//! `getmove`.

use std::{
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::Duration,
};

use anyhow::{Context, Result};
use spielwerk_service::{
    connect,
    protocol::{Analysis, Client, Clock, Decision, Go, Millis, Stop, make},
};

use crate::{
    board::Position,
    engine::{Engine, lock},
    moves::Move,
    settings::open_tables,
};

/// How often `playnow` is looked at.
const GLANCE: Duration = Duration::from_millis(5);
/// About a year, which the protocol still takes.
const MAX_SECONDS: f64 = 3e7;

/// What `getmove` returns. It ends a game of an engine match, so only what is proven is claimed.
#[derive(Clone, Copy)]
pub(crate) enum Claim {
    Draw = 0,
    Win = 1,
    Loss = 2,
    Unknown = 3,
}

/// The limits in `getmove`'s arguments.
pub(crate) fn limits(seconds: f64, info: i32, more_info: i32) -> Go {
    let times =
        |unit: f64| [more_info as u32 >> 16, more_info as u32 & 0xffff].map(|time| Millis(f64::from(time) * unit));
    match [None, Some(1.0), Some(10.0), Some(100.0)][(info >> 2 & 3) as usize].map(times) {
        Some([time, inc]) => make!(Go { clock: Some(make!(Clock { time, inc: Some(inc) })) }),
        None => {
            make!(Go { movetime: Some(Millis(1000.0 * if seconds > 0.0 { seconds.min(MAX_SECONDS) } else { 0.0 })) })
        }
    }
}

impl Engine {
    /// `show` gets the lines for the status bar.
    pub(crate) fn search(
        &self,
        position: Position,
        mut go: Go,
        must_play: &(impl Fn() -> bool + Sync),
        show: &impl Fn(&str),
    ) -> Result<(Option<Move>, Claim)> {
        let moves = self.legal_moves(position)?;
        if moves.is_empty() {
            show("no move");
            return Ok((None, Claim::Loss));
        }
        let settings = lock(&self.settings).clone();
        let mut player = lock(&self.player);
        let client = match &mut *player {
            Some((tables, client)) if *tables == settings.tables => client,
            other => &mut other.insert((settings.tables.clone(), connect(&open_tables(&settings.tables)?))).1,
        };
        (go.game, go.rules, go.options) = (Some("checkers".to_owned()), self.rules(), Some(settings.options()));
        go.book = Some(true);
        go.multipv = settings.scores_all.then_some(moves.len());
        let mut decide = |(start, moves): (Position, Vec<String>)| {
            (go.position, go.moves) = (Some(start.fen()), Some(moves));
            watch(client, &go, must_play, show)
        };

        let mut decision = decide(self.way_to(position).unwrap_or((position, Vec::new())))?;
        // The rules have drawn the game, and CheckerBoard still wants a move.
        let is_drawn = decision.bestmove.is_none();
        if is_drawn {
            decision = decide((position, Vec::new()))?;
        }
        let verdict = if is_drawn { "drawn by the rules, " } else { "" };
        show(&format!("{verdict}{}", status(&decision.analysis)));
        let claim = match decision.analysis.mate_plies {
            _ if is_drawn => Claim::Draw,
            Some(1..) => Claim::Win,
            Some(_) => Claim::Loss,
            None => Claim::Unknown,
        };
        let best = moves.into_iter().find(|legal| Some(&legal.text) == decision.bestmove.as_ref());
        Ok((Some(best.context("the search gave no move")?), claim))
    }
}

fn watch(
    client: &mut Client,
    go: &Go,
    must_play: &(impl Fn() -> bool + Sync),
    show: &impl Fn(&str),
) -> Result<Decision> {
    let sender = client.sender();
    thread::scope(|scope| {
        let (_while_searching, searching) = mpsc::channel::<()>();
        scope.spawn(move || {
            // More than once, since the first may come before the search.
            while searching.recv_timeout(GLANCE) == Err(RecvTimeoutError::Timeout) {
                let _the_search_fails_too = must_play().then(|| sender.send(&Stop::default()));
            }
        });
        Ok(client.watch(go, |analysis| show(&status(&analysis)))?)
    })
}

/// Scores are in hundredths of a man, for the side that moves.
fn status(analysis: &Analysis) -> String {
    let score = |score: f64, mate_plies: Option<i32>| match mate_plies {
        Some(plies @ 1..) => format!("wins in {plies} plies"),
        Some(plies) => format!("loses in {} plies", -plies),
        None => format!("{:+.0}", 100.0 * score),
    };
    let Analysis { depth, nodes, time, pv, lines, .. } = analysis;
    if lines.len() > 1 {
        let scored = lines.iter().map(|line| format!("{} {}", line.text, score(line.score, line.mate_plies)));
        return format!("depth {depth}, {}", Vec::from_iter(scored).join(", "));
    }
    let value = analysis.score.map_or(String::new(), |value| format!("value {}, ", score(value, analysis.mate_plies)));
    format!("{value}depth {depth}, {:.1} s, {} kN/s, pv {}", *time as f64 / 1000.0, nodes / time.max(&1), pv.join(" "))
}
