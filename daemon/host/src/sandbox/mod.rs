//! Confining a bot, without root.
//!
//! A [`Cell`] says what a bot may see and take. This executable is started again to [`launch`] it, and becomes three
//! processes: the launcher, which waits; the first process of new namespaces, which watches over the rest; and the bot.
//! The bot and all that it starts form a process group that none of them can leave, so one signal pauses or ends them.

mod cell;
mod ending;
#[cfg(target_os = "linux")]
mod linux;
mod view;

use std::process::{ExitCode, Stdio};

pub use cell::Cell;
pub(crate) use cell::{ENTRY, SCRATCH, Task};
pub(crate) use ending::Ending;
use spielwerk_resources::Sandbox;

/// Builds an empty sandbox, and says why not if this system cannot.
pub fn check() -> Result<(), String> {
    if !cfg!(target_os = "linux") {
        return Err("only Linux can confine bots".to_owned());
    }
    let trial = || Cell::new(Sandbox::default(), Task::Nothing).launcher()?.stdin(Stdio::piped()).output();
    match trial() {
        Ok(output) if output.status.success() => Ok(()),
        Ok(output) => Err(format!(
            "this system cannot confine bots, which needs Linux 5.14 or later and user namespaces ({})",
            String::from_utf8_lossy(&output.stderr).trim()
        )),
        Err(error) => Err(format!("cannot start a sandbox: {error}")),
    }
}

/// The whole life of a process that [`Cell::launcher`] has started. It must have only one thread.
pub fn launch() -> ExitCode {
    #[cfg(target_os = "linux")]
    let ending = Cell::received().and_then(|cell| linux::launch(&cell));
    #[cfg(not(target_os = "linux"))]
    let ending: std::io::Result<Ending> = Err(std::io::Error::other("this is not Linux"));
    ending.inspect_err(|error| eprintln!("sandbox: {error}")).unwrap_or(Ending::NoSandbox).code().into()
}
