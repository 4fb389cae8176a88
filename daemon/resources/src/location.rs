//! Where a bot is: in this process, in a library, behind a command or at an address.

use std::{
    fmt,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};
use spielwerk_games::{
    options::{Settings, settings},
    text::{excerpt, suggest},
};

use crate::program::Program;

const MAX_NAME_BYTES: usize = 64;

/// Its text is `NAME` or `KIND:WHERE`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Location {
    /// One of the daemon's own bots.
    Named(String),
    Plugin(PathBuf),
    Exec(Program),
    Tcp(String),
    Ugi(Program),
    Hub(Program),
    Ubgi(Program),
    /// GNU Backgammon, where its `external` command listens.
    Gnubg(String),
    /// Where a DXP engine listens, or `listen:PORT` for one that calls us.
    Dxp(String),
    /// A folder of code, which is recognised and built.
    Entry(PathBuf),
}

impl Location {
    pub const KINDS: &[&str] = &["plugin", "exec", "tcp", "ugi", "hub", "ubgi", "gnubg", "dxp", "entry"];

    pub fn new(kind: &str, place: &str) -> Result<Self, String> {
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
            "ubgi" => Program::parse(place).map(Self::Ubgi),
            "gnubg" => address().map(Self::Gnubg),
            "dxp" => address().map(Self::Dxp),
            "entry" => Ok(Self::Entry(place.into())),
            _ => Err(format!("unknown kind of bot `{}`{}", excerpt(kind), suggest(kind, Self::KINDS.iter().copied()))),
        }
    }

    /// Whether the bot speaks another protocol than ours.
    pub fn is_foreign(&self) -> bool {
        matches!(self, Self::Ugi(_) | Self::Hub(_) | Self::Ubgi(_) | Self::Gnubg(_) | Self::Dxp(_))
    }

    /// Whether it is one engine that somebody has started, which plays one game at a time.
    pub fn is_single(&self) -> bool {
        matches!(self, Self::Gnubg(_) | Self::Dxp(_))
    }

    /// Starts the bot where no rules are given, and says which it took. Most draughts engines know only one variant.
    pub fn try_likely_rules<T, E>(&self, start: impl Fn(&Settings) -> Result<T, E>) -> Result<(Settings, T), E> {
        let under = |rules: Settings| start(&rules).map(|bot| (rules, bot));
        let international = || under(settings([("variant", "international".into())]));
        match self {
            Self::Dxp(_) => international(),
            Self::Hub(_) => under(Settings::new()).or_else(|first| international().map_err(|_| first)),
            _ => under(Settings::new()),
        }
    }

    pub fn program(&self) -> Option<&Program> {
        match self {
            Self::Exec(program) | Self::Ugi(program) | Self::Hub(program) | Self::Ubgi(program) => Some(program),
            Self::Named(_) | Self::Plugin(_) | Self::Tcp(_) | Self::Gnubg(_) | Self::Dxp(_) | Self::Entry(_) => None,
        }
    }

    pub fn program_mut(&mut self) -> Option<&mut Program> {
        match self {
            Self::Exec(program) | Self::Ugi(program) | Self::Hub(program) | Self::Ubgi(program) => Some(program),
            Self::Named(_) | Self::Plugin(_) | Self::Tcp(_) | Self::Gnubg(_) | Self::Dxp(_) | Self::Entry(_) => None,
        }
    }

    /// What the bot is called if nothing else names it: for a command, its script if it has one.
    pub fn short_name(&self) -> String {
        let stem = |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        match self {
            Self::Named(name) | Self::Tcp(name) => name.clone(),
            Self::Plugin(path) => name_of_library(path),
            Self::Gnubg(_) => "gnubg".to_owned(),
            Self::Dxp(_) => "dxp".to_owned(),
            Self::Entry(folder) => {
                let whole = folder.canonicalize().unwrap_or_default();
                folder.file_name().or(whole.file_name()).unwrap_or_default().to_string_lossy().into_owned()
            }
            Self::Exec(program) | Self::Ugi(program) | Self::Hub(program) | Self::Ubgi(program) => {
                let script = program.command.get(1).map(Path::new).filter(|word| word.extension().is_some());
                stem(script.unwrap_or(program.command[0].as_ref()))
            }
        }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Named(name) => f.write_str(name),
            Self::Plugin(path) => write!(f, "plugin:{}", path.display()),
            Self::Exec(program) => write!(f, "exec:{program}"),
            Self::Tcp(address) => write!(f, "tcp:{address}"),
            Self::Ugi(program) => write!(f, "ugi:{program}"),
            Self::Hub(program) => write!(f, "hub:{program}"),
            Self::Ubgi(program) => write!(f, "ubgi:{program}"),
            Self::Gnubg(address) => write!(f, "gnubg:{address}"),
            Self::Dxp(address) => write!(f, "dxp:{address}"),
            Self::Entry(folder) => write!(f, "entry:{}", folder.display()),
        }
    }
}

impl From<Location> for String {
    fn from(location: Location) -> Self {
        location.to_string()
    }
}

impl TryFrom<String> for Location {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        match text.split_once(':') {
            // The colon of `C:\bots\mine` names no kind.
            Some((kind, place)) if !Path::new(&text).is_absolute() => Self::new(kind, place),
            _ => Ok(Self::Named(text)),
        }
    }
}

/// The bot that a library is expected to hold: `greedy` for `libgreedy.so`.
pub fn name_of_library(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    stem.strip_prefix("lib").unwrap_or(&stem).to_owned()
}

/// A name has to fit into a command line's `NAME,key=value` and into a file's name.
pub fn check_name(name: &str) -> Result<(), String> {
    let is_plain = name.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c));
    if is_plain && name.starts_with(char::is_alphanumeric) && name.len() <= MAX_NAME_BYTES {
        return Ok(());
    }
    let rule = format!("a letter or digit, then more of these or `-_.`, up to {MAX_NAME_BYTES} bytes");
    Err(format!("`{}` is no name: a name is {rule}", excerpt(name)))
}
