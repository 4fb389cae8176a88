//! Puff as the Atari ST program of 1991 plays it, and backgammon: two sets of defaults for one family of rules.

mod actions;
mod diagram;
mod dice;
mod game;
mod hand;
mod moves;
mod notation;
mod numbers;
mod picture;
mod plays;
mod position;
mod reading;
mod record;
mod rules;
mod setup;
mod state;
mod step;
mod stones;

pub use dice::Dice;
pub use game::Puff;
pub use hand::Play;
pub use moves::Move;
pub use position::{MAX_CUBE, Phase, Position};
pub use rules::{BearOff, Rules, Variant};
pub use stones::{BAR, Board, HOME, STONES, Stones, descending, mirrored};

use self::state::open;
use crate::Family;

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
