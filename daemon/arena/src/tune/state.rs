//! `tuning.json`: all that a run needs to go on.

use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use spielwerk_files::Target;
use spielwerk_protocol::{Error, ErrorCode};
use spielwerk_resources::wire::file_error;
use spielwerk_train::spsa::{Parameter, Spsa};

use crate::plan::Plan;

const FORMAT: &str = "spielwerk-tuning";
const VERSION: u32 = 1;
const MAX_BYTES: u64 = 64 << 20;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct State {
    format: String,
    version: u32,
    /// Both of its bots are the one that is tuned.
    pub(super) plan: Plan,
    /// The parameters as they were given.
    pub(super) start: Vec<Parameter>,
    pub(super) spsa: Spsa,
    /// After each round, the games so far and the values.
    pub(super) course: Vec<(u64, Vec<f64>)>,
}

impl State {
    pub(super) fn new(plan: Plan, spsa: Spsa) -> Self {
        Self {
            format: FORMAT.to_owned(),
            version: VERSION,
            plan,
            start: spsa.parameters.clone(),
            spsa,
            course: Vec::new(),
        }
    }

    /// The state in a file, if there is the file.
    pub(super) fn read(file: &mut Target) -> Result<Option<Self>, Error> {
        if !file.path().exists() {
            return Ok(None);
        }
        let bytes = file.read(MAX_BYTES).map_err(file_error)?;
        let value: Value = serde_json::from_slice(&bytes).map_err(|error| damaged(file.path(), error))?;
        match (value["format"] == FORMAT, &value["version"]) {
            (false, _) => Err(damaged(file.path(), "this is not the state of a tuning run")),
            (true, version) if *version != VERSION => {
                Err(damaged(file.path(), format_args!("this release reads version {VERSION}, not {version}")))
            }
            _ => serde_json::from_value(value).map_err(|error| damaged(file.path(), error)),
        }
    }

    pub(super) fn write(&self, file: &mut Target) -> Result<(), Error> {
        file.write(format!("{}\n", serde_json::json!(self))).map_err(file_error)
    }
}

fn damaged(path: &Path, cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorCode::BadFile, format!("{}: {cause}", path.display()))
}
