//! Where games begin.

use serde::{Deserialize, Serialize};
use spielwerk_games::{Error, Rng, Table, Turn};

use crate::Host;

/// Random moves are played until there are this many ways to have played them, so that few openings recur.
const VARIETY: usize = 100_000;
const MOST_PLIES: usize = 12;
const ATTEMPTS: usize = 48;
/// The greatest imbalance that counts as even.
const TOLERANCE: f64 = 0.3;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Opening {
    /// `None` for the start.
    pub position: Option<String>,
    pub moves: Vec<String>,
}

impl Opening {
    pub(crate) fn open(&self, host: &dyn Host) -> Result<Box<dyn Table>, Error> {
        let mut table = host.open(self.position.as_deref())?;
        self.moves.iter().try_for_each(|text| table.replay(text))?;
        Ok(table)
    }
}

/// The first even position that random moves lead to, or else the most even. It ends at a chance turn, so a game of
/// dice begins at its start: the dice vary it enough.
pub(crate) fn generate(host: &dyn Host, mut rng: Rng) -> Result<Box<dyn Table>, Error> {
    let start = host.open(None)?;
    let mut best = (f64::INFINITY, start.duplicate());
    for attempt in 0..ATTEMPTS {
        // On the smallest boards only short openings leave a game to play.
        let plies = MOST_PLIES - attempt * MOST_PLIES / ATTEMPTS;
        let (mut table, mut ways) = (start.duplicate(), 1);
        while ways < VARIETY && table.ply() < plies && matches!(table.turn(), Turn::Player(_)) {
            ways *= table.move_count();
            table.play(table.random_move(&mut rng))?;
        }
        let imbalance = match table.turn() {
            Turn::Chance => 0.0,
            Turn::Over => continue,
            Turn::Player(_) => host.imbalance(&*table)?,
        };
        if imbalance <= TOLERANCE {
            return Ok(table);
        }
        if imbalance < best.0 {
            best = (imbalance, table);
        }
    }
    Ok(best.1)
}
