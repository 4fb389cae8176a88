use crate::{
    Error, GameState,
    options::{OptionSpec, Settings},
    record::Format,
};

/// Everything that goes by one game name: its rule options, its positions and its records.
pub struct Family {
    pub name: &'static str,
    pub about: &'static str,
    pub rules: fn() -> Vec<OptionSpec>,
    /// Opens a state under these rules at a position in any text form that the game reads, or at the start.
    pub open: Open,
    /// Whether a text that is no valid position was meant as one of this game, so that its fault is worth telling.
    pub claims_position: fn(text: &str) -> bool,
    /// The first is the one that games are written in unless another is asked for.
    pub formats: &'static [Format],
}

type Open = fn(rules: &Settings, position: Option<&str>) -> Result<Box<dyn GameState>, Error>;
