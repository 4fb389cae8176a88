//! Everything that is specific to Unix.

mod confined;
#[allow(unsafe_code)]
mod library;
#[allow(unsafe_code)]
mod memory;
mod process;
mod stream;
pub(crate) mod tree;
mod usage;

use std::{env, io, path::PathBuf};

pub(crate) use confined::{ConfinedGroup, lead_group};
pub(crate) use library::open_library;
pub use memory::{hoard_less_memory, return_free_memory};
pub(crate) use process::{ProcessGroup, describe_exit};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
pub(crate) use stream::NonBlocking;
pub use stream::Stream;
use tokio::signal::unix::{SignalKind, signal};
pub use tree::private_folder;
pub(crate) use usage::{resident_mib, thread_time, usage, usage_in_sandbox};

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
