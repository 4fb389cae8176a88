//! What each command does. Nothing here knows how a request came or how its reply leaves.

pub(crate) mod evo;
mod game;
mod go;
mod hello;
mod matches;
mod memory;
mod options;
mod perft;
mod query;
mod records;
mod session;

pub(crate) use go::{duration, within};
pub(crate) use hello::hello;
pub(crate) use matches::play_match;
pub(crate) use memory::BotMemory;
pub(crate) use records::{first_fitting, import};
pub(crate) use session::{Session, find_game, open};
