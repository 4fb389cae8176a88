//! Internals of the `spielwerk` binary: the rules, notations and records of its board games.
//!
//! A game implements [`Game`] for the hot loops and [`Notation`] for people. [`History`] adds the moves played and the
//! draw rules, and hides the game's types behind [`GameState`]. A [`Family`] opens states from text. Nothing here starts a
//! thread or does I/O.

mod actions;
mod bounds;
pub mod checkers;
mod color;
pub mod cpu;
pub mod duell;
mod error;
mod family;
mod fen;
mod game;
mod history;
mod notation;
mod numbers;
pub mod options;
mod outcome;
pub mod perft;
mod picture;
pub mod platform;
mod portable;
pub mod puff;
pub mod record;
mod rng;
mod state;
mod svg;
mod tags;
pub mod text;

pub use actions::Actions;
pub use bounds::{MAX_MOVES, MAX_PLIES, TooManyMoves};
pub use color::Color;
pub use error::Error;
pub use family::Family;
pub use game::{Game, Turn, mix};
pub use history::History;
pub use notation::{MoveFault, Notation, Partial};
pub use numbers::Numbers;
pub use outcome::{Cube, MatchScore, Outcome, Stakes};
pub use picture::{Picture, Sprite};
pub use rng::Rng;
pub use state::GameState;
