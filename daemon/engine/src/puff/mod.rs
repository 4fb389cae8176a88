//! The bots of Puff and backgammon.

use crate::registry::Entry;

pub(crate) const GAMES: &[Entry] = &[];
