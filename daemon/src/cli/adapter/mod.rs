//! `spielwerk adapter`.

mod dxp;
mod setup;

use std::{
    env,
    ffi::OsString,
    io::{stdin, stdout},
    net::TcpListener,
};

use anyhow::{Context, Result};
use spielwerk_adapters::{gnubg, hub, ubgi, ugi, xboard};

use self::setup::SetupArgs;
use crate::complaint::bad_input;

/// Play in another program: XBoard, GNU Backgammon, a Hub, UGI or UBGI match manager, or over DXP
#[derive(clap::Args)]
#[command(after_help = "Example: spielwerk adapter xboard --launch --game duell")]
pub(super) struct Args {
    #[command(subcommand)]
    adapter: Adapter,
}

#[derive(clap::Subcommand)]
enum Adapter {
    /// Duell and checkers in XBoard
    #[command(after_help = "Example: spielwerk adapter xboard --launch --game checkers --rule order=5 -- -tc 3")]
    Xboard {
        /// Start XBoard, with our pieces and this command as both of its engines
        #[arg(long)]
        launch: bool,
        /// duell or checkers
        #[arg(long, default_value = "duell")]
        game: String,
        /// The position that games begin with
        #[arg(long, allow_hyphen_values = true)]
        position: Option<String>,
        #[command(flatten)]
        setup: SetupArgs,
        /// XBoard's own options
        #[arg(last = true, requires = "launch", value_name = "XBOARD_OPTIONS")]
        extra: Vec<OsString>,
    },
    /// Be an external player of GNU Backgammon
    #[command(after_help = "Example: spielwerk adapter gnubg --port 4321\n\
        and then in gnubg: set player 0 external localhost:4321")]
    Gnubg {
        /// The port on 127.0.0.1 that GNU Backgammon connects to; 0 picks a free one
        #[arg(long, default_value_t = 4321)]
        port: u16,
        #[command(flatten)]
        setup: SetupArgs,
    },
    /// Draughts over the Hub protocol, as Scan and pydraughts speak it
    #[command(after_help = "Example: spielwerk adapter hub --bot classic")]
    Hub(SetupArgs),
    Dxp(dxp::Args),
    /// Every board game over the Universal Game Interface
    #[command(after_help = "Example: spielwerk adapter ugi --game duell")]
    Ugi {
        /// The game, until the manager sets the option `game`
        #[arg(long, default_value = "checkers")]
        game: String,
        #[command(flatten)]
        setup: SetupArgs,
    },
    /// Backgammon over the Universal Backgammon Interface, as bgci speaks it
    #[command(after_help = "Example: spielwerk adapter ubgi --depth 2")]
    Ubgi(SetupArgs),
}

pub(super) fn run(args: Args) -> Result<()> {
    match args.adapter {
        Adapter::Xboard { launch: true, game, position, setup, extra } => {
            xboard::launch(setup.resolve(&game)?, position, &engine_command()?, &extra)
        }
        Adapter::Xboard { game, position, setup, .. } => {
            xboard::serve(setup.resolve(&game)?, position, stdin(), stdout())
        }
        Adapter::Gnubg { port, setup } => {
            let listener = listen(port)?;
            let address = listener.local_addr()?;
            gnubg::serve(setup.resolve("backgammon")?, listener, || eprintln!("listening on {address}"))
        }
        Adapter::Hub(setup) => hub::serve(setup.resolve("checkers")?, stdin(), stdout()),
        Adapter::Dxp(args) => dxp::run(args),
        Adapter::Ugi { game, setup } => ugi::serve(setup.resolve(&game)?, stdin(), stdout()),
        Adapter::Ubgi(setup) => ubgi::serve(setup.resolve("backgammon")?, stdin(), stdout()),
    }
}

fn listen(port: u16) -> Result<TcpListener> {
    TcpListener::bind(("127.0.0.1", port)).with_context(|| format!("cannot listen on port {port}"))
}

/// This very command, without what makes it start XBoard.
fn engine_command() -> Result<Vec<String>> {
    let own = env::args_os().skip(1).take_while(|word| word != "--").filter(|word| word != "--launch");
    let words = std::iter::once(env::current_exe()?.into()).chain(own);
    words.map(|word| word.into_string().map_err(|word| bad_input(format!("{word:?} is not UTF-8")))).collect()
}
