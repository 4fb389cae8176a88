//! Internals of the `spielwerk` binary: translators that let other people's GUIs and match managers drive a daemon.
//!
//! Each is handed a client, and knows no game's rules: what is legal, and what comes of it, it asks the daemon.

mod arrivals;
pub mod draughts;
pub mod dxp;
mod game;
pub mod gnubg;
pub mod hub;
mod options;
mod refusal;
mod session;
mod setup;
mod socket;
pub mod ubgi;
pub mod ugi;
mod words;
pub mod xboard;

pub use self::{
    setup::{Limits, Setup},
    socket::first_caller,
    words::{first_word, plain},
};
