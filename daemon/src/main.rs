//! The `spielwerk` binary. A request travels one way: a line from a [`server`] transport, a typed request, a legal
//! position, one of the [`commands`], a reply. The [`cli`] is a client of the same commands.
//!
//! A module uses only those that come after it here: [`cli`]; [`server`]; [`commands`]; [`daemon`] and [`matches`];
//! [`bots`]; [`plugin`] and [`trained`]; [`external`]; the rest.

mod bots;
mod bounds;
mod cli;
mod commands;
mod complaint;
mod daemon;
mod external;
mod lookup;
mod matches;
mod os;
mod plugin;
mod server;
mod settings;
mod settings_file;
mod trained;
mod wire;

use spielwerk_files as files;

fn main() -> std::process::ExitCode {
    cli::main()
}
