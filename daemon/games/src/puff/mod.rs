//! Puff as the Atari ST program of 1991 plays it, and backgammon: two sets of defaults for one family of rules.

mod actions;
mod diagram;
mod dice;
mod game;
mod hand;
mod notation;
mod numbers;
mod picture;
mod plays;
mod position;
mod reading;
mod record;
mod rules;
mod setup;
mod step;
mod stones;

pub use dice::Dice;
pub use game::{Move, Puff};
pub use hand::Play;
pub use position::{MAX_CUBE, Phase, Position};
pub use rules::{BearOff, Rules, Variant};
pub use stones::{BAR, Board, HOME, STONES, Stones, descending, mirrored};

use crate::{Error, Family, Game, History, Table, options::Settings};

pub const PUFF: Family = Family {
    name: Variant::Puff.name(),
    about: "the German ancestor of backgammon, as the Atari ST program of 1991 plays it",
    rules: || Variant::Puff.rule_options(),
    open: |rules, position| open(Variant::Puff, rules, position),
    claims_position: setup::is_meant,
    formats: &[record::PUFF],
};

pub const BACKGAMMON: Family = Family {
    name: Variant::Backgammon.name(),
    about: "backgammon, with gammons, the doubling cube and match play",
    rules: || Variant::Backgammon.rule_options(),
    open: |rules, position| open(Variant::Backgammon, rules, position),
    claims_position: setup::is_meant,
    formats: &[record::MAT, record::PUFF, record::SGF],
};

fn open(variant: Variant, rules: &Settings, position: Option<&str>) -> Result<Box<dyn Table>, Error> {
    let mut rules = Rules::read(variant, rules)?;
    let setup = position.map(|text| setup::read(variant, text)).transpose().map_err(Error::BadPosition)?;
    if let Some(setup) = &setup {
        setup.impose(&mut rules);
    }
    let game = Puff::new(variant, rules)?;
    let start = setup.map_or(Ok(game.start()), |setup| setup.check(&game)).map_err(Error::BadPosition)?;
    History::boxed(game, start)
}
