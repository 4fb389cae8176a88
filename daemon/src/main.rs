//! The `spielwerk` binary. A request travels one way: a line from a [`server`] transport, a typed request, a legal
//! position, one of the [`commands`], a reply. The [`cli`] is a client of the same commands.

mod bots;
mod cli;
mod commands;
mod external;
mod matches;
mod os;
mod plugin;
mod server;
mod settings_file;
mod trained;
mod wire;

fn main() -> std::process::ExitCode {
    cli::main()
}
