//! `bot.toml`, in which an entry says how it is built and run.

use std::{collections::BTreeMap, path::PathBuf};

use serde::Deserialize;
use spielwerk_protocol::Settings;

use super::problem::Problem;

const VERSION: u64 = 1;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Manifest {
    version: Option<u64>,
    /// A line for the shell.
    pub(super) build: Option<String>,
    /// A command, which is split as a shell would but not expanded.
    pub(super) run: Option<String>,
    pub(super) library: Option<PathBuf>,
    pub(super) protocol: Protocol,
    pub(super) options: Settings,
    pub(super) env: BTreeMap<String, String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Protocol {
    #[default]
    Spielwerk,
    Ugi,
    Hub,
    Ubgi,
}

impl Manifest {
    pub(super) fn parse(text: &str) -> Result<Self, Problem> {
        let manifest: Self = toml::from_str(text).map_err(|error| {
            let line =
                error.span().map_or(0, |span| text.bytes().take(span.start).filter(|&byte| byte == b'\n').count());
            Problem::new(format!("bot.toml, line {}: {}", line + 1, error.message()))
        })?;
        let is_variable = |(name, value): (&String, &String)| {
            !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') && !value.contains('\0')
        };
        let fault = match manifest {
            Self { version: Some(version), .. } if version != VERSION => {
                format!("it has version {version}, and this release reads {VERSION}")
            }
            Self { run: Some(_), library: Some(_), .. } => "give `run` or `library`, not both".to_owned(),
            Self { run: None, protocol: Protocol::Ugi | Protocol::Hub | Protocol::Ubgi, .. } => {
                "a `protocol` needs `run`".to_owned()
            }
            _ if !manifest.env.iter().all(is_variable) => "a name in `env` has letters, digits and `_`".to_owned(),
            _ => return Ok(manifest),
        };
        Err(Problem::new(format!("bot.toml: {fault}")))
    }
}
