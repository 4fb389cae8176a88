//! Spielwerk as an engine DLL for CheckerBoard. It is a client of a session in the GUI's process, and knows no rules.

#![cfg(windows)]

mod board;
mod commands;
mod engine;
#[allow(unsafe_code)]
mod exports;
mod moves;
mod search;
mod settings;
#[allow(unsafe_code)]
mod system;
mod variant;
