//! Engines that speak other people's protocols. They get the deadlines and the faults of any bot in another process.

mod bot;
mod dialect;
mod gnubg;
mod hub;
mod talk;
mod ugi;

pub(crate) use self::{bot::ForeignBot, gnubg::Gnubg, hub::Hub, ugi::Ugi};
