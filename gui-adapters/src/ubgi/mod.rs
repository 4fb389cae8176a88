//! Backgammon over UBGI, the Universal Backgammon Interface, as bgci's draft 0.1 has it.

mod commands;
mod search;
mod situation;

use std::io::{Read, Write};

use anyhow::Result;

use self::commands::Ubgi;
use crate::{
    refusal::refusal,
    session::{Event, Session},
    setup::Setup,
    words::first_word,
};

pub fn serve(setup: Setup, input: impl Read + Send + 'static, output: impl Write + 'static) -> Result<()> {
    let (rules, limits) = (setup.rules.clone(), setup.limits);
    let mut session = Session::open(setup, input, output)?;
    session.check_bot_plays("backgammon")?;
    let mut ubgi = Ubgi::new(&mut session, rules, limits)?;
    loop {
        let (outcome, code) = match session.next()? {
            Event::Line(line) if first_word(&line).0 == "quit" => return Ok(()),
            Event::Line(line) => (ubgi.obey(&mut session, &line), "bad_argument"),
            Event::Progress(analysis) => (ubgi.report(&mut session, &analysis), "search_failed"),
            Event::Decided(Ok(decision)) => (ubgi.conclude(&mut session, &decision), "search_failed"),
            Event::Decided(Err(error)) => (Err(error.into()), "search_failed"),
            Event::Counted(_) => unreachable!("no count is started"),
            Event::End => return Ok(()),
        };
        if let Err(message) = refusal(outcome)? {
            session.say(format_args!("error {code} {message}"))?;
        }
    }
}
