//! The `spielwerk` binary: the command line, and the transports that carry the protocol. All else is in the libraries
//! beside this folder, and the command line is a client of their commands wherever it can be.

mod cli;
mod complaint;
mod settings_file;
mod transport;

fn main() -> std::process::ExitCode {
    cli::main()
}
