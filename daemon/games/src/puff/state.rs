//! Opening a state under a set of rules, at a position given as text.

use super::{Puff, Rules, Variant, setup};
use crate::{Error, Game, GameState, History, options::Settings};

pub(super) fn open(variant: Variant, rules: &Settings, position: Option<&str>) -> Result<Box<dyn GameState>, Error> {
    let mut rules = Rules::read(variant, rules)?;
    let setup = position.map(|text| setup::read(variant, text)).transpose().map_err(Error::BadPosition)?;
    if let Some(setup) = &setup {
        setup.impose(&mut rules);
    }
    let game = Puff::new(variant, rules)?;
    let start = setup.map_or(Ok(game.start()), |setup| setup.check(&game)).map_err(Error::BadPosition)?;
    History::boxed(game, start)
}
