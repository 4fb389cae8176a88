//! The games by name, and what needs their types.

use pyo3::PyResult;
use spielwerk_games::{
    Actions, Family, GameState, Numbers, checkers, duell,
    options::Settings,
    puff,
    text::{excerpt, suggest},
    with_checkers,
};

use crate::{
    convert::refusal,
    episodes::{self, Episodes},
};

const FAMILIES: [&Family; 4] = [&checkers::FAMILY, &duell::FAMILY, &puff::PUFF, &puff::BACKGAMMON];

/// How the board's numbers become an array.
#[derive(Clone, Copy)]
pub(crate) enum Layout {
    /// The numbers are those of the dark squares.
    Chequered {
        size: usize,
        is_mirrored: bool,
    },
    Dice {
        ranks: usize,
    },
    Flat,
}

#[derive(Clone, Copy)]
pub(crate) struct Kind {
    pub(crate) numbers: fn(&dyn GameState) -> Vec<i32>,
    pub(crate) episodes: fn(start: &dyn GameState, count: usize) -> Box<dyn Episodes>,
    pub(crate) layout: Layout,
}

impl Kind {
    fn of<G: Actions + Numbers>(_: &G, layout: Layout) -> Self {
        let numbers = |state: &dyn GameState| {
            let (history, mut numbers) = (state.typed::<G>(), Vec::new());
            history.game().numbers(history.current(), &mut numbers);
            numbers
        };
        Self { numbers, episodes: |start, count| episodes::of(start.typed::<G>(), count), layout }
    }
}

pub(crate) fn open(game: &str, rules: &Settings, position: Option<&str>) -> PyResult<(Box<dyn GameState>, Kind)> {
    let family = FAMILIES.into_iter().find(|family| family.name == game).ok_or_else(|| {
        refusal(format!("unknown game `{}`{}", excerpt(game), suggest(game, FAMILIES.map(|family| family.name))))
    })?;
    let state = (family.open)(rules, position.filter(|&text| text != "start")).map_err(refusal)?;
    let kind = if game == checkers::FAMILY.name {
        let rules = checkers::Rules::of(&*state);
        let layout = Layout::Chequered { size: 2 * rules.order as usize, is_mirrored: rules.is_mirrored() };
        with_checkers!(rules, game => Kind::of(&game, layout))
    } else if game == duell::FAMILY.name {
        let game = state.typed::<duell::Duell>().game();
        Kind::of(game, Layout::Dice { ranks: game.ranks().into() })
    } else {
        Kind::of(state.typed::<puff::Puff>().game(), Layout::Flat)
    };
    Ok((state, kind))
}

impl Layout {
    /// The array's cells in row order, and its shape.
    pub(crate) fn arrange(self, numbers: Vec<i32>) -> (Vec<i32>, Vec<usize>) {
        match self {
            Self::Chequered { size, is_mirrored } => {
                let is_dark = |index: usize| ((index / size + index) % 2 == 1) != is_mirrored;
                let cell = |index: usize| if is_dark(index) { numbers[index / 2] } else { 0 };
                ((0..size * size).map(cell).collect(), vec![size, size])
            }
            Self::Dice { ranks } => (numbers, vec![ranks, 9, 3]),
            Self::Flat => {
                let shape = vec![numbers.len()];
                (numbers, shape)
            }
        }
    }
}
