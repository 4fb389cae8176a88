//! The binary seen from outside.

mod adapters;
mod arena;
mod commands;
mod conformance;
mod connections;
mod duell;
mod endgames;
mod evo;
#[cfg(target_os = "linux")]
mod league;
mod plugins;
mod puff;
mod requests;
mod review;
mod search;
mod suite;
pub mod support;
mod training;
mod variants;
mod vectors;
mod web;
