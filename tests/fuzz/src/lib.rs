//! What each fuzz target asserts, besides that nothing panics or hangs.

pub mod adapters;
pub mod dat;
pub mod position;
pub mod record;
pub mod request;
mod stand_in;
pub mod suite;

use spielwerk_games::{Family, checkers, duell, puff};

const FAMILIES: [&Family; 4] = [&checkers::FAMILY, &duell::FAMILY, &puff::PUFF, &puff::BACKGAMMON];

fn family(name: &str) -> Option<&'static Family> {
    FAMILIES.into_iter().find(|family| family.name == name)
}
