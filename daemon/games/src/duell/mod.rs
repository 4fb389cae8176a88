//! Duell: nine dice a side that are never thrown, but tip over as many squares as they show.

mod actions;
mod diagram;
mod die;
mod moves;
mod notation;
mod numbers;
mod position;
mod record;
mod routes;
mod setup;
mod square;

pub use die::Faces;
pub use moves::{Duell, Move, Victim};
pub use position::{Piece, Position};
pub use routes::{Routes, View, landings};
pub use square::Square;

use crate::{
    Error, Family, Game, GameState, History,
    options::{Kind, OptionSpec, Options, Settings},
};

pub const FAMILY: Family = Family {
    name: "duell",
    about: "Parker's game of tipping dice, and Schmidt's Tactix",
    rules: rule_options,
    open,
    claims_position: |text| crate::fen::has_frame(text) && text.contains("=K"),
    formats: &[record::FORMAT],
};

fn rule_options() -> Vec<OptionSpec> {
    vec![
        OptionSpec::new("ranks", Kind::Integer { min: 8, max: 9 }, 8, "the board's ranks; 9 is Tactix"),
        OptionSpec::new("king_captures", Kind::Boolean, true, "whether a king may capture"),
        OptionSpec::new(
            "goal",
            Kind::choice(&["king", "any"]),
            "king",
            "which pieces win on the enemy king's starting square",
        ),
    ]
}

fn open(rules: &Settings, position: Option<&str>) -> Result<Box<dyn GameState>, Error> {
    let options = Options::resolve(&rule_options(), rules)?;
    let game = Duell {
        ranks: options.integer("ranks"),
        king_captures: options.boolean("king_captures"),
        any_die_scores: options.text("goal") == "any",
    };
    let start = position.map_or(Ok(game.start()), |text| setup::read(&game, text));
    History::boxed(game, start.map_err(Error::BadPosition)?)
}
