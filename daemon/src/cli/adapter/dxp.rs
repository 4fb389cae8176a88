//! `spielwerk adapter dxp`.

use anyhow::Result;
use clap::value_parser;
use spielwerk_adapters::{
    dxp::{
        self, Challenge, News,
        message::{MOST, PORT},
    },
    first_caller,
};

use super::{
    listen,
    setup::{SetupArgs, call},
};
use crate::cli::output;

/// Play international draughts against another program over DXP, and print the games as PDN
#[derive(clap::Args)]
#[command(after_help = "Examples:
  spielwerk adapter dxp > games.pdn
  spielwerk adapter dxp --call 27531 --games 10 --minutes 1 > games.pdn")]
pub(super) struct Args {
    /// The port on 127.0.0.1 that the other program connects to; 0 picks a free one
    #[arg(long, default_value_t = PORT)]
    port: u16,
    /// Connect to the other program, instead of waiting for it
    #[arg(long, value_name = "[HOST:]PORT", conflicts_with = "port")]
    call: Option<String>,
    /// Be the initiator, and ask for so many games [default: follow the other program's requests]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    games: Option<u32>,
    /// Each side's time for those games
    #[arg(long, value_name = "N", default_value_t = 5, requires = "games", value_parser = value_parser!(u32).range(1..=i64::from(MOST)))]
    minutes: u32,
    /// The moves that the time is for, after which a game is broken off; 0 for the whole game
    #[arg(long, value_name = "N", default_value_t = 0, requires = "games", value_parser = value_parser!(u32).range(0..=i64::from(MOST)))]
    moves: u32,
    #[command(flatten)]
    setup: SetupArgs,
}

pub(super) fn run(Args { port, call: address, games, minutes, moves, setup }: Args) -> Result<()> {
    let (setup, challenge) = (setup.resolve("checkers")?, games.map(|games| Challenge { games, minutes, moves }));
    let teller = |greeting: String| {
        move |news: News<'_>| match news {
            News::Ready => {
                eprintln!("{greeting}");
                Ok(())
            }
            News::Game { number, result, pdn } => {
                eprintln!("game {number}: {result}");
                output::line(pdn)
            }
        }
    };
    if let Some(address) = address {
        let socket = call(&address, "a DXP program")?;
        let mut tell = teller(format!("connected to {}", socket.peer_addr()?));
        return dxp::serve(setup, challenge, (socket.try_clone()?, socket), &mut tell);
    }
    let listener = listen(port)?;
    let mut tell = teller(format!("listening on {}", listener.local_addr()?));
    dxp::serve(setup, challenge, first_caller(listener), &mut tell)
}
