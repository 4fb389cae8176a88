//! Checkers of order n: the rules of English draughts on a board of 2n by 2n squares.

mod actions;
mod board;
mod counting;
mod diagram;
mod fen;
mod moves;
mod notation;
mod numbers;
mod pdn;
mod position;
mod word;

pub use board::{Board, Custom, Standard};
pub use moves::Checkers;
pub use position::{Move, Position};
pub use word::{Wide, Word};

use crate::{
    Error, Family, Game, GameState, History,
    options::{Kind, OptionSpec, Options, Settings},
};

pub const FAMILY: Family = Family {
    name: "checkers",
    about: "English draughts on any even board",
    rules: rule_options,
    open: |rules, position| open(rules, position, None),
    claims_position: |text| crate::fen::has_frame(text) && !text.contains('='),
    formats: &[pdn::FORMAT],
};

/// Evaluates `$body` with `$game` bound to the checkers of that order, on the narrowest word that holds its board.
#[macro_export]
macro_rules! with_checkers {
    ($order:expr, $game:ident => $body:expr) => {{
        use $crate::checkers::{Checkers, Custom, Standard, Wide};
        match $order {
            4 => {
                let $game = Checkers::new(Standard);
                $body
            }
            order @ ..=5 => {
                let $game = Checkers::new(Custom::<u64>::new(order));
                $body
            }
            order @ ..=7 => {
                let $game = Checkers::new(Custom::<u128>::new(order));
                $body
            }
            order => {
                let $game = Checkers::new(Custom::<Wide>::new(order));
                $body
            }
        }
    }};
}

fn rule_options() -> Vec<OptionSpec> {
    vec![OptionSpec::new("order", Kind::Integer { min: 2, max: 13 }, 4, "half the squares along a side; 4 is 8x8")]
}

/// The order that these rules select.
pub fn order(rules: &Settings) -> Result<u32, Error> {
    Ok(Options::resolve(&rule_options(), rules)?.integer("order"))
}

fn open(
    rules: &Settings,
    position: Option<&str>,
    warnings: Option<&mut Vec<String>>,
) -> Result<Box<dyn GameState>, Error> {
    with_checkers!(order(rules)?, game => {
        let start = position.map_or(Ok(game.start()), |text| fen::read(game.board(), text, warnings));
        History::boxed(game, start.map_err(Error::BadPosition)?)
    })
}
