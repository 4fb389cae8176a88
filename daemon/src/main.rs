//! The `spielwerk` binary: the command line, and the transports that carry the protocol. All else is in the libraries
//! beside this folder, and the command line is a client of their commands wherever it can be.

mod cli;
mod complaint;
mod transport;

use std::{process::ExitCode, thread};

/// What Linux gives the main thread, on which plugins search. Windows gives it as little as an eighth.
const STACK_BYTES: usize = 8 << 20;

fn main() -> ExitCode {
    if cfg!(windows)
        && let Ok(main) = thread::Builder::new().stack_size(STACK_BYTES).spawn(cli::main)
    {
        return main.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
    }
    cli::main()
}
