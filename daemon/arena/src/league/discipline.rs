//! What differs between a league of games and a league of EVO.

use std::{path::PathBuf, sync::Arc, time::Duration};

use spielwerk_engine::Control;
use spielwerk_host::entry::{Problem, Snapshot};
use spielwerk_protocol::Error;

use super::store::{Store, Terms, Version};

/// How long one step may wait for a result, and so how soon a request to stop is noticed.
pub(super) const PATIENCE: Duration = Duration::from_millis(10);

/// An entry as it was at one moment.
#[derive(Clone, Debug)]
pub struct Candidate {
    pub(super) name: String,
    pub(super) origin: PathBuf,
    pub(super) snapshot: Snapshot,
}

/// A version that plays.
#[derive(Clone, Debug)]
pub struct Member {
    pub(super) version: Version,
    pub(super) candidate: Candidate,
}

/// Builds a candidate and starts it once. Gives its kind, such as `Python`.
pub(super) type Trial = Arc<dyn Fn(&Candidate, &Control) -> Result<&'static str, Problem> + Send + Sync>;

pub trait Discipline {
    /// Whether a plain file among the entries is an entry.
    const TAKES_FILES: bool;

    fn terms(&self) -> Terms;

    /// Takes up the season in the store, which has the same settings. Gives the reference bots.
    fn resume(&mut self, store: &Store, control: &Control) -> Result<Vec<Version>, Error>;

    fn trial(&self) -> Trial;

    /// These are the entries that play from now on.
    fn seat(&mut self, members: Vec<Member>, store: &Store) -> Result<(), Error>;

    /// Plays on for a moment. Says whether there is more to do; if not, the store is up to date.
    fn step(&mut self, store: &Store, control: &Control, warn: &mut dyn FnMut(&str)) -> Result<bool, Error>;

    /// The games of this run, and those still to play if that is known.
    fn progress(&self) -> (u64, Option<u64>);

    /// Ends the games in progress, and brings the store up to date.
    fn close(&mut self, store: &Store) -> Result<(), Error>;
}
