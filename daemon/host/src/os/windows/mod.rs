//! Windows 10 and later.

mod confined;
pub(super) mod files;
mod library;
mod non_blocking;
mod pipe;
mod process;
mod stream;
mod usage;

use std::{env, io, path::PathBuf};

use tokio::signal::windows::{ctrl_break, ctrl_c};
use windows_sys::core::BOOL;

pub use self::stream::Stream;
pub(crate) use self::{
    confined::{ConfinedGroup, describe_signal, fatal_signal, lead_group},
    library::open_library,
    non_blocking::NonBlocking,
    process::{ProcessGroup, describe_exit},
    usage::{resident_mib, thread_time},
};

/// `python3` is as a rule only a link to the Microsoft Store.
pub(crate) const PYTHON: &str = "python";
/// What parts the paths of a list, such as Java's class path.
pub(crate) const LIST_SEPARATOR: char = ';';

/// Whether programs need this environment variable on this system in particular.
pub(crate) fn is_system_variable(name: &str) -> bool {
    #[rustfmt::skip]
    const NEEDED: &[&str] = &[
        "Path", "PATHEXT", "ComSpec", "SystemRoot", "SystemDrive", "windir", "TEMP", "TMP", "OS",
        "USERPROFILE", "USERNAME", "HOMEDRIVE", "HOMEPATH", "APPDATA", "LOCALAPPDATA", "ProgramData",
        "ProgramFiles", "ProgramFiles(x86)", "NUMBER_OF_PROCESSORS", "PROCESSOR_ARCHITECTURE",
    ];
    NEEDED.iter().any(|needed| needed.eq_ignore_ascii_case(name))
}

/// Listens for Ctrl-C and Ctrl-Break from now on; the future ends at the first.
pub fn termination() -> io::Result<impl Future<Output = ()>> {
    let (mut interrupt, mut terminate) = (ctrl_c()?, ctrl_break()?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

/// Windows has no small limit to raise.
pub fn allow_many_files() {}

/// A path by which this program can be started again.
pub fn own_executable() -> PathBuf {
    env::current_exe().unwrap_or_else(|_| "spielwerk.exe".into())
}

/// Where the user's programs keep their data.
pub(crate) fn data_folder() -> Option<PathBuf> {
    user_folder(["XDG_DATA_HOME", "APPDATA"])
}

/// Where they keep what can be made again.
pub(crate) fn cache_folder() -> Option<PathBuf> {
    user_folder(["XDG_CACHE_HOME", "LOCALAPPDATA"])
}

fn user_folder(variables: [&str; 2]) -> Option<PathBuf> {
    variables.into_iter().filter_map(env::var_os).map(PathBuf::from).find(|folder| folder.is_absolute())
}

fn checked(success: BOOL) -> io::Result<()> {
    if success == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
