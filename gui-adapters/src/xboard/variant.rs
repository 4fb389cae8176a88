//! The names under which XBoard is offered our games.

use anyhow::Result;
use spielwerk_protocol::Settings;

use super::board::MAX_SIZE;
use crate::{game::Game, refusal::refuse, words::excerpt};

/// `duell` and `checkers` are played as the command line says. The other sizes of checkers have names of their own.
pub(super) fn names() -> Vec<String> {
    let sizes = (4..=MAX_SIZE).step_by(2).map(|size| format!("checkers{size}x{size}"));
    ["duell", "checkers"].map(str::to_owned).into_iter().chain(sizes).collect()
}

/// The game of that name, where `given` is the command line's.
pub(super) fn game(name: &str, given: &Game) -> Result<Game> {
    match names().iter().position(|known| known == name) {
        Some(0 | 1) if name == given.name => Ok(given.clone()),
        Some(0 | 1) => Ok(Game::new(name, Settings::new(), None)),
        Some(order) => Ok(Game::new("checkers", Settings::from_iter([("order".to_owned(), order.into())]), None)),
        None => Err(refuse(format!("`{}` is not supported in XBoard, only {}", excerpt(name), names().join(", ")))),
    }
}
