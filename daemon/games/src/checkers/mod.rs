//! Checkers of order n: the variants of draughts on a board of 2n by 2n squares.

mod actions;
mod board;
mod captures;
mod counting;
mod diagram;
mod draws;
mod fen;
mod game_type;
mod jumps;
mod movers;
mod moves;
mod notation;
mod numbers;
mod paths;
mod pdn;
mod position;
mod rules;
mod squares;
mod word;

pub use board::{Board, Custom, Standard};
pub use moves::Checkers;
pub use position::{Move, Position};
pub use rules::{CaptureChoice, Crowning, Rules, Traits, Variant};
pub use word::{Wide, Word};

use crate::{Error, Family, Game, GameState, History};

pub const FAMILY: Family = Family {
    name: "checkers",
    about: "English, international, Russian and other draughts on any even board",
    rules: || Variant::English.rules().as_defaults(),
    open: |rules, position| open(Rules::read(rules)?, position, None),
    claims_position: |text| crate::fen::has_frame(text) && !text.contains('='),
    formats: &[pdn::FORMAT],
};

/// Evaluates `$body` with `$game` bound to the checkers of those [`Rules`], on the narrowest word that holds its board.
#[macro_export]
macro_rules! with_checkers {
    ($rules:expr, $game:ident => $body:expr) => {{
        use $crate::checkers::{Checkers, Custom, Rules, Wide};
        let rules: Rules = $rules;
        match (Checkers::standard(rules), rules.order) {
            (Some($game), _) => $body,
            (None, ..=5) => {
                let $game = Checkers::<Custom<u64>>::custom(rules);
                $body
            }
            (None, ..=7) => {
                let $game = Checkers::<Custom<u128>>::custom(rules);
                $body
            }
            (None, _) => {
                let $game = Checkers::<Custom<Wide>>::custom(rules);
                $body
            }
        }
    }};
}

impl Rules {
    /// The rules of a game of checkers.
    ///
    /// # Panics
    /// If it is another game.
    pub fn of(state: &dyn GameState) -> Self {
        Self::read(&state.rules()).expect("the state is one of checkers")
    }
}

fn open(rules: Rules, position: Option<&str>, warnings: Option<&mut Vec<String>>) -> Result<Box<dyn GameState>, Error> {
    with_checkers!(rules, game => {
        let start = position.map_or(Ok(game.start()), |text| fen::read(&game, text, warnings));
        History::boxed(game, start.map_err(Error::BadPosition)?)
    })
}
