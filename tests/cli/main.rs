//! The binary seen from outside.

mod evo;
mod plugins;
mod puff;
pub mod support;
