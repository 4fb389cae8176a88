//! Plugin bots. Each library is loaded by a child of this executable, the [`host`], which is then an external bot like
//! any other. The [`catalogue`] knows which there are.

mod bot;
pub(crate) mod catalogue;
pub(crate) mod host;
mod library;
mod manifest;

use std::{ffi::OsString, path::Path, sync::OnceLock, time::Duration};

pub(crate) use library::{Library, Status, name_of_file};
pub(crate) use manifest::{Manifest, check_name};
use serde_json::Value;
use spielwerk_protocol::Settings;

use crate::{
    external::{Patience, Program},
    os,
};

static ALLOWANCE: OnceLock<Allowance> = OnceLock::new();

/// What each plugin of this process may take.
#[derive(Clone, Copy, Debug, clap::Args)]
pub(crate) struct Allowance {
    /// The memory beyond its `hash` at which a plugin is killed
    #[arg(long, value_name = "MIB", default_value_t = Allowance::default().plugin_memory)]
    plugin_memory: u32,
    /// How long a plugin may take to set up, or search without a time limit and without a sign of life
    #[arg(long, value_name = "MS", default_value_t = Allowance::default().plugin_timeout, value_parser = clap::value_parser!(u32).range(200..))]
    plugin_timeout: u32,
}

impl Default for Allowance {
    fn default() -> Self {
        Self { plugin_memory: 1024, plugin_timeout: 10_000 }
    }
}

impl Allowance {
    /// Only the first one counts.
    pub(crate) fn grant(self) {
        ALLOWANCE.get_or_init(|| self);
    }

    fn granted() -> Self {
        ALLOWANCE.get().copied().unwrap_or_default()
    }
}

/// Whether a plugin may call the built-in evaluation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum HostEvaluation {
    Lent,
    Denied,
}

/// The program that plays the plugin in that file. Its `hello` gives the plugin's `name`, `version` and `manifest`.
pub(crate) fn program(library: &Path, evaluation: HostEvaluation, options: &Settings) -> Program {
    let mut command: Vec<OsString> = vec![os::own_executable().into(), "bot".into(), "host".into()];
    if evaluation == HostEvaluation::Denied {
        command.push("--no-evaluation".into());
    }
    command.extend(["--".into(), library.into()]);
    let hash = options.get("hash").and_then(Value::as_u64).unwrap_or(0);
    Program {
        max_memory: Some(hash.saturating_add(Allowance::granted().plugin_memory.into())),
        ..Program::new(command)
    }
}

/// The host sends an `info` only while the plugin keeps asking whether to stop, so each is a true sign of life.
pub(crate) fn patience() -> Patience {
    let timeout = Duration::from_millis(Allowance::granted().plugin_timeout.into());
    Patience { start: timeout, stall: timeout, trusts_info: true, ..Patience::default() }
}
