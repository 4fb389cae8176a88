//! A season of EVO: each round is a tournament among the entries' line-ups.

mod manager;
mod season;

pub use season::EvoSeason;
