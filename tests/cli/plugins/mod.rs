//! Plugins, from the header to the command line.

mod abi;
mod commands;
mod discovery;
mod faults;
mod matches;
mod playing;

use std::{
    collections::BTreeSet,
    env::consts::DLL_EXTENSION,
    path::{Path, PathBuf},
    process::Command,
    sync::Mutex,
};

use crate::support::{Peer, Ran, repository, spielwerk};

/// A Rust plugin that is a dev-dependency, and so lies beside this test.
pub(crate) fn rust_plugin(name: &str) -> PathBuf {
    std::env::current_exe().unwrap().with_file_name(format!("lib{name}.{DLL_EXTENSION}"))
}

fn compiler() -> Command {
    let mut command = Command::new("cc");
    command.args(["-Wall", "-Wextra", "-Werror", "-I"]).arg(repository("bots/sdk/include"));
    command
}

/// Compiles `libNAME.so`, once in a run.
fn c_plugin(name: &str, source: &str, flags: &[&str]) -> PathBuf {
    static BUILT: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    let library = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("lib{name}.so"));
    let mut built = BUILT.lock().unwrap();
    if built.insert(library.clone()) {
        let mut command = compiler();
        Ran::of(
            command
                .args(["-std=c99", "-O1", "-fPIC", "-shared", "-o"])
                .arg(&library)
                .arg(repository(source))
                .args(flags),
        )
        .ok();
    }
    library
}

fn minimax() -> PathBuf {
    c_plugin("minimax", "bots/minimax/minimax.c", &["-Wpedantic"])
}

fn faulty() -> PathBuf {
    c_plugin("faulty", "tests/bots/faulty.c", &[])
}

/// One that breaks while it loads.
fn broken(name: &str, definition: &str) -> PathBuf {
    c_plugin(name, "tests/bots/faulty.c", &[&format!("-D{definition}")])
}

/// The binary, blind to the plugins of whoever runs the tests.
fn alone() -> Command {
    let mut command = spielwerk();
    command.env_remove("SPIELWERK_BOTS").env("XDG_DATA_HOME", "/nonexistent");
    command
}

fn serving(plugins: &[PathBuf]) -> Command {
    let mut command = alone();
    command.arg("serve").args(plugins.iter().flat_map(|plugin| ["--plugin".as_ref(), plugin.as_os_str()]));
    command
}

fn daemon(plugins: &[PathBuf]) -> Peer {
    Peer::of(&mut serving(plugins))
}

fn games() -> impl Iterator<Item = &'static str> {
    spielwerk_engine::registry::games().map(|entry| entry.family.name)
}
