//! What a plugin may take, and the child process that it runs in.

use std::{ffi::OsString, path::Path, time::Duration};

use serde_json::Value;
use spielwerk_protocol::Settings;
use spielwerk_resources::Program;

use crate::{
    external::{Endpoint, Patience, Setup},
    os,
};

#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    /// The MiB beyond its `hash` at which a plugin is killed.
    pub memory: u32,
    /// How long a plugin may take to set up, or search without a time limit and without a sign of life.
    pub timeout: Duration,
}

impl Default for Allowance {
    fn default() -> Self {
        Self { memory: 1024, timeout: Duration::from_secs(10) }
    }
}

/// Whether a plugin may call the built-in evaluation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HostEvaluation {
    Lent,
    Denied,
}

impl Allowance {
    /// The child that plays the plugin in that file. Its `hello` gives the plugin's `name`, `version` and `manifest`.
    pub(crate) fn setup(self, name: &str, library: &Path, evaluation: HostEvaluation, options: &Settings) -> Setup {
        let mut command: Vec<OsString> = vec![os::own_executable().into(), "bot".into(), "host".into()];
        if evaluation == HostEvaluation::Denied {
            command.push("--no-evaluation".into());
        }
        command.extend(["--".into(), library.into()]);
        let hash = options.get("hash").and_then(Value::as_u64).unwrap_or(0);
        Setup {
            patience: self.patience(),
            max_memory: Some(hash.saturating_add(self.memory.into())),
            ..Setup::new(name, Endpoint::Program(Program::new(command)))
        }
    }

    /// The child sends an `info` only while the plugin keeps asking whether to stop, so each is a true sign of life.
    pub fn patience(self) -> Patience {
        Patience { start: self.timeout, stall: self.timeout, trusts_info: true, ..Patience::default() }
    }
}
