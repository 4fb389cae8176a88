//! Duell and checkers as engine-defined variants of XBoard, over the Chess Engine Communication Protocol.

mod board;
mod clock;
mod commands;
mod draws;
mod engine;
mod features;
mod hop;
mod launch;
mod pieces;
mod play;
mod pointer;
mod thinking;
mod variant;

use std::io::{Read, Write};

use anyhow::Result;

use self::engine::Engine;
pub use self::launch::launch;
use crate::{refusal::refusal, session::Event, setup::Setup};

/// `start` is the position that games begin with.
pub fn serve(
    setup: Setup,
    start: Option<String>,
    input: impl Read + Send + 'static,
    output: impl Write + 'static,
) -> Result<()> {
    let mut engine = Engine::open(setup, start, input, output)?;
    loop {
        match engine.session.next()? {
            Event::Line(line) if line.trim() == "quit" => return Ok(()),
            Event::Line(line) => {
                if let Err(why) = refusal(engine.obey(&line))? {
                    engine.complain(&line, &why)?;
                }
            }
            Event::Progress(analysis) => engine.report(&analysis)?,
            Event::Decided(decision) => engine.conclude(decision)?,
            Event::Counted(_) => unreachable!("no count is started"),
            Event::End => return Ok(()),
        }
    }
}
