//! Linux, macOS and their kin.

mod confined;
pub(super) mod files;
#[allow(unsafe_code)]
mod library;
mod non_blocking;
mod process;
mod stream;
mod usage;

use std::{env, io, path::PathBuf};

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use tokio::signal::unix::{SignalKind, signal};

pub use self::stream::Stream;
pub(crate) use self::{
    confined::{ConfinedGroup, fatal_signal, lead_group},
    library::open_library,
    non_blocking::NonBlocking,
    process::{ProcessGroup, describe_exit, describe_signal},
    usage::{resident_mib, thread_time},
};

pub(crate) const PYTHON: &str = "python3";
/// What parts the paths of a list, such as Java's class path.
pub(crate) const LIST_SEPARATOR: char = ':';

/// Whether programs need this environment variable on this system in particular.
pub(crate) fn is_system_variable(name: &str) -> bool {
    name.starts_with("LC_")
}

/// Listens for SIGINT and SIGTERM from now on; the future ends at the first.
pub fn termination() -> io::Result<impl Future<Output = ()>> {
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

/// Asks for as many open files as the system allows, since the usual 1024 are fewer than the cap on connections.
pub fn allow_many_files() {
    let most = getrlimit(Resource::Nofile).maximum;
    let _best_effort = setrlimit(Resource::Nofile, Rlimit { current: most, maximum: most });
}

/// A path by which this program can be started again.
pub fn own_executable() -> PathBuf {
    // After an upgrade in place, Linux still has the running executable under this name.
    env::current_exe().ok().filter(|path| path.exists()).unwrap_or_else(|| "/proc/self/exe".into())
}

/// Where the user's programs keep their data.
pub(crate) fn data_folder() -> Option<PathBuf> {
    user_folder("XDG_DATA_HOME", if cfg!(target_os = "macos") { "Library/Application Support" } else { ".local/share" })
}

/// Where they keep what can be made again.
pub(crate) fn cache_folder() -> Option<PathBuf> {
    user_folder("XDG_CACHE_HOME", if cfg!(target_os = "macos") { "Library/Caches" } else { ".cache" })
}

fn user_folder(variable: &str, usual: &str) -> Option<PathBuf> {
    let chosen = env::var_os(variable).map(PathBuf::from);
    let folder = chosen.filter(|folder| folder.is_absolute()).or_else(|| Some(env::home_dir()?.join(usual)));
    folder.filter(|folder| folder.is_absolute())
}
