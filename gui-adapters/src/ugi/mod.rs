//! Every board game over UGI, the Universal Game Interface.

mod commands;
mod notation;
mod position;
mod search;

use std::io::{Read, Write};

use anyhow::Result;

use self::commands::Ugi;
pub use self::notation::{move_of_word, word_of_move};
use crate::{
    refusal::refusal,
    session::{Event, Session},
    setup::Setup,
    words::first_word,
};

const NO_MOVE: &str = "0000";

pub fn serve(setup: Setup, input: impl Read + Send + 'static, output: impl Write + 'static) -> Result<()> {
    let (game, rules) = (setup.game.clone(), setup.rules.clone());
    let mut session = Session::open(setup, input, output)?;
    let mut ugi = Ugi::new(game, rules);
    loop {
        // Whoever waits for a move must hear that none comes.
        let (outcome, owes_move) = match session.next()? {
            Event::Line(line) if first_word(&line).0 == "quit" => return Ok(()),
            Event::Line(line) => (ugi.obey(&mut session, &line), first_word(&line).0 == "go"),
            Event::Progress(analysis) => (search::report(&mut session, &analysis), false),
            Event::Decided(Ok(decision)) => {
                search::report(&mut session, &decision.analysis)?;
                let best = word_of_move(decision.bestmove.as_deref().unwrap_or(NO_MOVE));
                // No `ponder` follows, since cutegames hangs on one.
                (session.say(format_args!("bestmove {best}")), false)
            }
            Event::Decided(Err(error)) => (Err(error.into()), true),
            Event::Counted(count) => (search::report_count(&mut session, &count), false),
            Event::End => return Ok(()),
        };
        if let Err(message) = refusal(outcome)? {
            session.say(format_args!("info string error: {message}"))?;
            if owes_move {
                session.say(format_args!("bestmove {NO_MOVE}"))?;
            }
        }
    }
}
