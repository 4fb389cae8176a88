//! The names under which XBoard is offered our games.

use anyhow::Result;
use spielwerk_protocol::Settings;

use super::board::MAX_SIZE;
use crate::{game::Game, refusal::refuse, words::excerpt};

const DRAUGHTS: [&str; 5] = ["international", "brazilian", "russian", "pool", "italian"];

/// `duell` and `checkers` are played as the command line says. The other sizes and variants of checkers have names of
/// their own.
pub(super) fn names() -> Vec<String> {
    let sizes = (4..=MAX_SIZE).step_by(2).map(|size| format!("checkers{size}x{size}"));
    ["duell", "checkers"].map(str::to_owned).into_iter().chain(sizes).chain(DRAUGHTS.map(str::to_owned)).collect()
}

/// The game of that name, where `given` is the command line's.
pub(super) fn game(name: &str, given: &Game) -> Result<Game> {
    let checkers = |rule: &str, value| Game::new("checkers", Settings::from_iter([(rule.to_owned(), value)]), None);
    match names().iter().position(|known| known == name) {
        Some(0 | 1) if name == given.name => Ok(given.clone()),
        Some(0 | 1) => Ok(Game::new(name, Settings::new(), None)),
        Some(_) if DRAUGHTS.contains(&name) => Ok(checkers("variant", name.into())),
        Some(order) => Ok(checkers("order", order.into())),
        None => Err(refuse(format!("`{}` is not supported in XBoard, only {}", excerpt(name), names().join(", ")))),
    }
}
