//! What was played. These are the journal's lines, so their fields are part of that format.

use serde::{Deserialize, Serialize};
use spielwerk_games::{Color, Error, Outcome, Table};

use crate::{Fault, Host};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PairResult {
    pub pair: u64,
    /// The pairing's first bot is White in the first and Black in the second.
    pub contests: [Contest; 2],
}

/// What the statistics call one game: a single game, or a whole match to some points.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Contest {
    /// What White won; negative if it lost. A match counts 1.
    pub points: i64,
    /// The loser's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub forfeit: Option<Fault>,
    pub games: Vec<GameLog>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GameLog {
    pub position: String,
    pub moves: Vec<String>,
    /// What White won; negative if it lost.
    pub points: i64,
    pub reason: String,
}

impl GameLog {
    pub(crate) fn new(table: &dyn Table, outcome: &Outcome) -> Self {
        let (points, reason) = (outcome.points_for(Color::White), outcome.reason.to_string());
        Self { position: table.start_position(), moves: table.history(), points, reason }
    }

    pub(crate) fn replay(&self, host: &dyn Host) -> Result<Box<dyn Table>, Error> {
        let mut table = host.open(Some(&self.position))?;
        self.moves.iter().try_for_each(|text| table.replay(text))?;
        let winner = (self.points != 0).then_some(if self.points > 0 { Color::White } else { Color::Black });
        table.conclude(Outcome {
            winner,
            points: self.points.unsigned_abs() as u32,
            reason: self.reason.clone().into(),
        });
        Ok(table)
    }
}
