//! An external player inside GNU Backgammon, which connects to us and sends one board for each decision.

mod resignation;

use std::net::TcpListener;

use anyhow::{Context, Result};
use spielwerk_protocol::{Decision, Settings};

use self::resignation::Resignation;
use crate::{
    game::Game,
    refusal::refuse,
    session::{Event, Session},
    setup::Setup,
    socket::first_caller,
    words::excerpt,
};

const FIELDS: usize = 53;

/// Plays for the first GNU Backgammon that connects, until it hangs up. `ready` is called once the setup has proved good.
pub fn serve(mut setup: Setup, listener: TcpListener, ready: impl FnOnce()) -> Result<()> {
    assume_its_defaults(&mut setup.rules);
    let (mut resignation, plays_on) = (Resignation::default(), setup.plays_on);
    let (rules, (incoming, outgoing)) = (setup.rules.clone(), first_caller(listener));
    let mut session = Session::open(setup, incoming, outgoing)?;
    session.check_bot_plays("backgammon")?;
    ready();
    // GNU Backgammon takes any wrong answer for a turn without a play. So a fault ends the adapter, which it notices.
    loop {
        match session.next()? {
            Event::Line(line) if session.is_searching() => session.defer(&line),
            // A NUL follows each line feed.
            Event::Line(line) => match line.trim_matches(|c: char| c == '\0' || c.is_whitespace()) {
                "" => {}
                // Whoever has doubled thinks itself the favourite, and has no reason to drop.
                board if is_beaver(board) => session.say("take")?,
                board if board.starts_with("board:") => {
                    let manners = (resignation.hear(board) && !plays_on).then_some(true);
                    let search = position(board, &rules).and_then(|game| {
                        let mut go = game.go();
                        go.manners = manners;
                        session.start_search(go)
                    });
                    search.context("cannot play GNU Backgammon's board")?;
                }
                other => session.say(format_args!("Error: expected a board, not `{}`", excerpt(other)))?,
            },
            Event::Progress(_) | Event::Counted(_) => {}
            Event::Decided(decision) => {
                let decision = decision.context("cannot play GNU Backgammon's board")?;
                session.say(resignation.offer(&decision).unwrap_or_else(|| answer(decision)))?;
            }
            Event::End => return Ok(()),
        }
    }
}

/// A board does not tell whether the Jacoby rule is on. For money it is, until the user switches it off.
fn assume_its_defaults(rules: &mut Settings) {
    let has_cube = *rules.entry("cube").or_insert(true.into()) == true;
    let has_gammons = rules.get("gammons").is_none_or(|gammons| *gammons == true);
    let is_money = rules.get("match_length").is_none_or(|length| *length == 0);
    rules.entry("jacoby").or_insert((has_cube && has_gammons && is_money).into());
}

/// A beaver arrives as a double by the side on roll, although the other side owns the cube.
fn is_beaver(board: &str) -> bool {
    let fields = Vec::from_iter(board.split(':'));
    fields.len() == FIELDS && matches!((fields[32], &fields[38..=40]), ("1", ["0", "1", "1"]) | ("-1", ["1", "0", "1"]))
}

fn position(board: &str, rules: &Settings) -> Result<Game> {
    let mut fields: Vec<&str> = board.split(':').collect();
    if fields.len() == FIELDS {
        // A player who is called `You` would make it a line of the FIBS server, which differs.
        fields[1..3].fill("player");
        let count = |fields: &[&str]| -> u32 {
            fields.iter().filter_map(|field| field.parse::<i16>().ok()).map(|n| u32::from(n.unsigned_abs())).sum()
        };
        let checkers = count(&fields[6..32]) + count(&fields[45..47]);
        if checkers != 30 {
            return Err(refuse(format!("it has {checkers} checkers, and only games with 15 a side are supported")));
        }
    }
    Ok(Game::new("backgammon", rules.clone(), Some(fields.join(":"))))
}

fn answer(decision: Decision) -> String {
    match decision.bestmove.as_deref() {
        None | Some("no_double") => "roll".to_owned(),
        Some("pass") => String::new(),
        Some(play) => play.replace('*', ""),
    }
}
