//! Everything that depends on the operating system. `unix` and `windows` offer the same names.

#[allow(unsafe_code)]
mod memory;
pub(crate) mod tree;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
#[allow(unsafe_code)]
mod windows;

pub use memory::{hoard_less_memory, return_free_memory};
pub(crate) use system::{
    ConfinedGroup, LIST_SEPARATOR, NonBlocking, PYTHON, ProcessGroup, cache_folder, data_folder, describe_exit,
    describe_signal, fatal_signal, is_system_variable, lead_group, open_library, resident_mib, thread_time,
};
pub use system::{Stream, allow_many_files, files::private_folder, own_executable, termination};
#[cfg(unix)]
use unix as system;
#[cfg(windows)]
use windows as system;
