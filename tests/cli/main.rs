//! The binary seen from outside.

mod adapters;
mod arena;
mod commands;
mod conformance;
mod connections;
mod duell;
mod evo;
mod plugins;
mod puff;
mod requests;
mod search;
pub mod support;
mod vectors;
mod web;
