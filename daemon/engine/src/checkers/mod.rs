//! The bots of checkers.

use crate::registry::Entry;

pub(crate) const GAMES: &[Entry] = &[Entry { family: spielwerk_games::checkers::FAMILY, own_bots: Vec::new }];
