//! A season of a board game: pairs of games, played by the referees of a match.

mod contract;
mod pitch;
mod season;

pub use season::GameSeason;
