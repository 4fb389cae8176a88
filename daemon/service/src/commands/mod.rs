//! What each command does. Nothing here knows how a request came or how its reply leaves.

mod analyse;
pub(crate) mod evo;
mod game;
mod go;
mod hello;
mod job;
mod manners;
#[cfg(not(target_family = "wasm"))]
mod matches;
mod memory;
mod options;
mod perft;
mod query;
mod records;
mod session;

pub(crate) use hello::hello;
pub(crate) use job::{Delivery, Job, JobContext, Work};
#[cfg(not(target_family = "wasm"))]
pub(crate) use matches::play_match;
pub(crate) use memory::BotMemory;
pub(crate) use session::Session;
