//! Where a match's bot comes from.

use std::{
    fmt,
    path::{Path, PathBuf},
};

use spielwerk_games::text::{excerpt, suggest};

use crate::{external::Program, plugin};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Source {
    /// One of the daemon's own bots.
    Named(String),
    Plugin(PathBuf),
    Exec(Program),
    Tcp(String),
    Ugi(Program),
    Hub(Program),
    /// GNU Backgammon, where its `external` command listens.
    Gnubg(String),
}

impl Source {
    pub(crate) const KINDS: &[&str] = &["plugin", "exec", "tcp", "ugi", "hub", "gnubg"];

    pub(crate) fn new(kind: &str, place: &str) -> Result<Self, String> {
        let address = || match place.rsplit_once(':').map(|(_, port)| port.parse::<u16>()) {
            Some(Ok(_)) => Ok(place.to_owned()),
            _ => Err(format!("`{}` is not HOST:PORT", excerpt(place))),
        };
        match kind {
            "plugin" => Ok(Self::Plugin(place.into())),
            "exec" => Program::parse(place).map(Self::Exec),
            "tcp" => address().map(Self::Tcp),
            "ugi" => Program::parse(place).map(Self::Ugi),
            "hub" => Program::parse(place).map(Self::Hub),
            "gnubg" => address().map(Self::Gnubg),
            _ => Err(format!("unknown kind of bot `{}`{}", excerpt(kind), suggest(kind, Self::KINDS.iter().copied()))),
        }
    }

    pub(crate) fn program(&mut self) -> Option<&mut Program> {
        match self {
            Self::Exec(program) | Self::Ugi(program) | Self::Hub(program) => Some(program),
            Self::Named(_) | Self::Plugin(_) | Self::Tcp(_) | Self::Gnubg(_) => None,
        }
    }

    /// What the bot is called unless it is given a name: for a command, its script if it has one.
    pub(super) fn short_name(&self) -> String {
        let stem = |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        match self {
            Self::Named(name) | Self::Tcp(name) => name.clone(),
            Self::Plugin(path) => plugin::name_of_file(path),
            Self::Gnubg(_) => "gnubg".to_owned(),
            Self::Exec(program) | Self::Ugi(program) | Self::Hub(program) => {
                let script = program.command.get(1).map(Path::new).filter(|word| word.extension().is_some());
                stem(script.unwrap_or(program.command[0].as_ref()))
            }
        }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Named(name) => f.write_str(name),
            Self::Plugin(path) => write!(f, "plugin:{}", path.display()),
            Self::Exec(program) => write!(f, "exec:{program}"),
            Self::Tcp(address) => write!(f, "tcp:{address}"),
            Self::Ugi(program) => write!(f, "ugi:{program}"),
            Self::Hub(program) => write!(f, "hub:{program}"),
            Self::Gnubg(address) => write!(f, "gnubg:{address}"),
        }
    }
}
