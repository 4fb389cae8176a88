//! The binary seen from outside.

mod adapters;
mod evo;
mod plugins;
mod puff;
pub mod support;
mod web;
