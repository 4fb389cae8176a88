//! What was played. These are the journal's lines, so their fields are part of that format. Those with a default came
//! with version 2.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use spielwerk_engine::Fault;
use spielwerk_games::{Color, GameState, Outcome};
use spielwerk_protocol::Error;
use spielwerk_resources::wire::game_error;

use crate::plan::Plan;

/// Games that agree for this many plies after their opening are the same game, however they are finished off.
const TELLING_PLIES: usize = 40;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PairResult {
    pub pair: u64,
    /// The fixture's first bot is White in the first and Black in the second.
    pub contests: [Contest; 2],
}

/// What the statistics call one game: a single game, or a whole match to some points.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Contest {
    /// What White won; negative if it lost. A match counts 1.
    pub points: i64,
    /// The loser's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub forfeit: Option<Forfeit>,
    pub games: Vec<GameLog>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub began: Option<Timestamp>,
    /// White's and Black's.
    #[serde(default)]
    pub effort: [Effort; 2],
    /// White's, if it was measured.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub luck: Option<Luck>,
}

/// What a side's throws and its opponent's were worth to it, above the average of all. Its expectation is 0 whoever
/// plays and however well it is measured, so a result without it is still unbiased.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Luck {
    /// In the chance to win.
    pub score: f32,
    pub points: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Forfeit {
    pub cause: Fault,
    pub detail: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct GameLog {
    pub position: String,
    pub moves: Vec<String>,
    /// What White won; negative if it lost.
    pub points: i64,
    pub reason: String,
    /// How many of the moves the opening gave.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub opening: Option<usize>,
    /// One for each later move; `None` for a throw.
    #[serde(default)]
    pub thoughts: Vec<Option<Thought>>,
}

/// What a bot said of one move, and how long it took.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Thought {
    /// From the mover's view, if the bot has an opinion.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub score: Option<f32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub depth: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub nodes: u64,
    /// In milliseconds.
    pub time: f32,
}

/// What one bot spent on some games. Times are in milliseconds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Effort {
    pub moves: u64,
    pub time: f64,
    pub longest: f64,
    /// The moves that came with a depth, and the sum of those depths.
    pub searches: u64,
    pub depths: u64,
    pub nodes: u64,
    /// The moves that came late, but within the margin.
    #[serde(skip_serializing_if = "is_default")]
    pub overruns: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cpu_time: Option<f64>,
    /// In bytes, for a bot with a process of its own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub peak_memory: Option<u64>,
    /// What whoever relies on the bot's results should know.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub notice: Option<String>,
}

impl Effort {
    pub(crate) fn add_move(&mut self, thought: Thought, is_late: bool) {
        let time = f64::from(thought.time);
        self.add(&Self {
            moves: 1,
            time,
            longest: time,
            searches: (thought.depth > 0).into(),
            depths: thought.depth.into(),
            nodes: thought.nodes,
            overruns: is_late.into(),
            ..Self::default()
        });
    }

    /// The counts saturate, since they are a bot's own word.
    pub fn add(&mut self, other: &Self) {
        let counts = [&mut self.moves, &mut self.searches, &mut self.depths, &mut self.nodes, &mut self.overruns];
        for (count, more) in
            counts.into_iter().zip([other.moves, other.searches, other.depths, other.nodes, other.overruns])
        {
            *count = count.saturating_add(more);
        }
        (self.time, self.longest) =
            (microseconds(self.time + other.time), self.longest.max(microseconds(other.longest)));
        self.cpu_time = self.cpu_time.into_iter().chain(other.cpu_time).reduce(|time, more| microseconds(time + more));
        self.peak_memory = self.peak_memory.max(other.peak_memory);
        self.notice = self.notice.take().or_else(|| other.notice.clone());
    }
}

impl Contest {
    /// What two contests between these bots have in common if they are the same game. Openings that transpose are the
    /// same opening. Leagues store it, so it must never change.
    pub fn fingerprint(&self, plan: &Plan, bots: [usize; 2]) -> Result<u64, Error> {
        let game = &self.games[0];
        let (opening, plies) = game.opening.map_or((0, usize::MAX), |opening| (opening, TELLING_PLIES));
        let mut hasher = Sha256::new_with_prefix(format!("{bots:?}{}", game.after(plan, opening)?.position()));
        game.moves
            .iter()
            .skip(opening)
            .take(plies)
            .for_each(|text| [text, ","].iter().for_each(|part| hasher.update(part)));
        Ok(u64::from_le_bytes(*hasher.finalize().first_chunk().expect("a digest has 32 bytes")))
    }
}

impl GameLog {
    /// The game at its end, with its recorded result.
    pub fn replay(&self, plan: &Plan) -> Result<Box<dyn GameState>, Error> {
        let mut state = self.after(plan, self.moves.len())?;
        state.conclude(self.outcome());
        Ok(state)
    }

    /// The game after so many of its moves.
    pub(crate) fn after(&self, plan: &Plan, plies: usize) -> Result<Box<dyn GameState>, Error> {
        let mut state = plan.open(Some(&self.position))?;
        self.moves.iter().take(plies).try_for_each(|text| state.replay(text)).map_err(game_error)?;
        Ok(state)
    }

    pub(crate) fn outcome(&self) -> Outcome {
        let winner = (self.points != 0).then_some(if self.points > 0 { Color::White } else { Color::Black });
        Outcome { winner, points: self.points.unsigned_abs() as u32, reason: self.reason.clone().into() }
    }
}

/// A time without the digits that rounding errors add.
fn microseconds(time: f64) -> f64 {
    (time * 1000.0).round() / 1000.0
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
