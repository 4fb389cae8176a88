//! What the organiser chooses for a league of any game, and what the league tells them.

use std::{path::PathBuf, time::Duration};

use spielwerk_resources::Sandbox;

use super::summary::{LeftOut, Summary};

#[derive(Clone, Debug)]
pub struct Options {
    pub entries: PathBuf,
    pub out: PathBuf,
    /// If changes are taken as they arrive: for how long a folder must have stayed as it is.
    pub watch: Option<Duration>,
    /// `None` if the entries are trusted.
    pub sandbox: Option<Sandbox>,
    pub publishes_logs: bool,
    /// The most games at once, and the most builds.
    pub concurrency: usize,
}

pub enum Event<'a> {
    Warning(&'a str),
    /// An entry or a version of it is in the league for the first time.
    Admitted {
        name: &'a str,
        number: u32,
        kind: &'a str,
    },
    LeftOut(&'a LeftOut),
    Withdrawn(&'a str),
    /// This comes every few milliseconds, with the games of this run and those still to play, if that is known.
    Progress {
        played: u64,
        left: Option<u64>,
    },
    /// Nothing is left to play until an entry changes.
    Idle(&'a Summary),
}
