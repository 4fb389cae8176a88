//! Plugin bots. Each library is loaded by a child of this executable, which is then an external bot like any other.

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
};

use crate::external::Program;

/// The hidden command that loads a plugin.
pub(crate) const HOST_COMMAND: &str = "plugin-host";
/// What a plugin may take beyond its `hash` option, in MiB.
const DEFAULT_MEMORY: u64 = 2048;

/// Whether a plugin may call the built-in evaluation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum HostEvaluation {
    Lent,
    Denied,
}

/// The program that plays the plugin in that file.
pub(crate) fn program(library: &Path, evaluation: HostEvaluation) -> Program {
    // After an upgrade in place, Linux still has the running executable under this name.
    let executable = std::env::current_exe().ok().filter(|path| path.exists());
    let mut command: Vec<OsString> = vec![executable.unwrap_or(PathBuf::from("/proc/self/exe")).into()];
    command.push(HOST_COMMAND.into());
    if evaluation == HostEvaluation::Denied {
        command.push("--no-evaluation".into());
    }
    command.extend(["--".into(), library.into()]);
    Program { max_memory: Some(DEFAULT_MEMORY), ..Program::new(command) }
}
