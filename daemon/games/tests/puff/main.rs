//! Puff and backgammon through their two families.

mod beavers;
mod cube;
mod match_files;
mod naive;
mod notation;
mod notes;
mod positions;
mod properties;
mod records;
mod sgf;
mod stakes;
mod vectors;

use serde_json::Value;
use spielwerk_games::{
    Error, Family, GameState,
    puff::{BACKGAMMON, PUFF},
};

const LAYOUT: &str = "W24=2,13=5,8=3,6=5:B24=2,13=5,8=3,6=5";

fn open(family: &Family, rules: Value, position: &str) -> Result<Box<dyn GameState>, Error> {
    (family.open)(rules.as_object().unwrap(), Some(position).filter(|text| *text != "start"))
}

fn puff(rules: Value, position: &str) -> Box<dyn GameState> {
    open(&PUFF, rules, position).unwrap()
}

fn backgammon(rules: Value, position: &str) -> Box<dyn GameState> {
    open(&BACKGAMMON, rules, position).unwrap()
}

fn played(mut state: Box<dyn GameState>, moves: &[&str]) -> Box<dyn GameState> {
    moves.iter().for_each(|text| state.play_text(text).unwrap());
    state
}

fn successors(state: &dyn GameState) -> Vec<String> {
    let mut positions: Vec<String> = (0..state.move_count()).map(|index| state.position_after(index)).collect();
    positions.sort();
    positions
}

#[track_caller]
fn assert_refused<T>(result: Result<T, Error>, cause: &str) {
    let message = result.err().unwrap_or_else(|| panic!("not refused: {cause}")).to_string();
    assert!(message.contains(cause), "`{message}` does not say `{cause}`");
}
