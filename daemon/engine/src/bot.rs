//! What every bot is asked and what it answers, whichever game it plays and wherever it runs.

use std::{borrow::Cow, sync::Arc, time::Duration};

use serde_json::Value;
use spielwerk_games::{
    Color, Error, GameState, TooManyMoves,
    options::{Kind, OptionSpec, Options, Settings},
};

use crate::{Clock, Control, Fault, Limits};

/// A bot for one game under one set of rules. It may remember things from one search to the next.
pub trait Bot: Send {
    /// Chooses a move, and passes what it has found so far to `progress`. It is only asked when a player is to move,
    /// and it names a move even if it is stopped at once. It may return before its limits, also when it has none.
    fn go(
        &mut self,
        state: &dyn GameState,
        task: &Task<'_>,
        progress: &mut dyn FnMut(Report),
    ) -> Result<Report, BotError>;

    /// The static evaluation of any position, from the view of the side that is or would be next.
    fn evaluate(&mut self, state: &dyn GameState) -> Result<Evaluation, BotError>;

    /// Searches like [`go`](Bot::go), and then ranks the best moves by playing many games from each.
    fn roll_out(
        &mut self,
        _: &dyn GameState,
        _: &Task<'_>,
        _: RolloutPlan,
        _: &mut dyn FnMut(Rollout),
    ) -> Result<Rollout, BotError> {
        Err(Error::Refused("`rollout` needs the spielwerk bot of Puff or backgammon".to_owned()).into())
    }

    /// What the last search or rollout made of the cube, if it was about a double or the answer to one.
    fn cube_analysis(&self) -> Option<CubeAnalysis> {
        None
    }

    /// Whether [`go`](Bot::go) and [`roll_out`](Bot::roll_out) may also be asked before a side's throw. The task's moves
    /// then mean nothing, and the report has one line, with the position's score and no moves.
    fn searches_chance_turns(&self) -> bool {
        false
    }

    /// What whoever relies on its judgement should know.
    fn notice(&self) -> Option<String> {
        None
    }

    /// From here on it plays as if it had just been created.
    fn forget(&mut self) {}

    /// Does the work that is due before a game in this state, so that it is not paid for from the clock.
    fn prepare(&mut self, _: &dyn GameState, _: &Control) -> Result<(), BotError> {
        Ok(())
    }

    /// Tells what the opponent has left, before a move in a match with clocks.
    fn hear_opponent_clock(&mut self, _: Option<Clock>) {}

    /// Tells how a game of a match has ended, and which side the bot had.
    fn hear_result(&mut self, _: &dyn GameState, _: Color, _: &Control) -> Result<(), BotError> {
        Ok(())
    }

    /// Whether a program claimed the game in its greeting, or claimed none.
    fn plays(&self, _game: &str) -> bool {
        true
    }

    /// The name that a program gave in its greeting.
    fn own_name(&self) -> Option<String> {
        None
    }

    /// What the bot's own process has taken since it started, where the system tells.
    fn usage(&self) -> Option<Usage> {
        None
    }

    /// Counts the positions some plies on with the bot's own move generator, if it has one that can be asked.
    fn perft(&mut self, _: &dyn GameState, _depth: u32, _: &Control) -> Result<Option<Counts>, BotError> {
        Ok(None)
    }
}

/// The result of a perft.
pub struct Counts {
    /// It saturates at `u64::MAX`.
    pub nodes: u64,
    /// Each first move with the nodes behind it.
    pub divide: Vec<(String, u64)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    pub cpu_time: Duration,
    /// In bytes.
    pub peak_memory: u64,
}

/// Creates the bot for the game and rules of a state. It must be cheap: memory is taken at the first search.
type Create = dyn Fn(&dyn GameState, &Options) -> Result<Box<dyn Bot>, BotError> + Send + Sync;

/// A bot as it is listed and created for one game.
#[derive(Clone)]
pub struct BotKind {
    pub name: Cow<'static, str>,
    pub about: Cow<'static, str>,
    /// What a score of 1 is.
    pub unit: Cow<'static, str>,
    /// They begin with the [`common_options`].
    pub options: Vec<OptionSpec>,
    pub create: Arc<Create>,
}

/// The options that every bot takes. `threads` and `seed` reach it through the [`Task`].
pub fn common_options(default_hash: u32) -> Vec<OptionSpec> {
    let least_hash = default_hash.min(1).into();
    vec![
        OptionSpec::new("threads", Kind::Integer { min: 1, max: 1024 }, 1, "the most threads to search with"),
        OptionSpec::new("hash", Kind::Integer { min: least_hash, max: 1 << 20 }, default_hash, "hash memory in MiB"),
        OptionSpec::new("seed", Kind::Integer { min: 0, max: (1 << 53) - 1 }, (), "makes random choices repeatable"),
    ]
}

pub struct Task<'a> {
    pub limits: Limits,
    pub control: &'a Control,
    /// The legal moves to choose among, by index. There is at least one.
    pub moves: &'a [usize],
    /// How many of the best moves get a line.
    pub multipv: usize,
    pub threads: usize,
    pub seed: u64,
    /// Whether the move is wanted for play, not for analysis, so that an opening book may give it.
    pub book: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    /// Best first, and never empty.
    pub lines: Vec<Line>,
    pub depth: u32,
    pub nodes: u64,
    /// Why the search ended; it means nothing in a report of progress.
    pub reason: Reason,
    /// Whether the seed had a say in the result.
    pub used_seed: bool,
}

/// How the games of a rollout are played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RolloutPlan {
    /// Of each move, 2 at least.
    pub games: u32,
    /// That of the players.
    pub depth: u32,
    /// The throws after which a game ends with the evaluation.
    pub truncate: Option<u32>,
    /// Whether a play that is clearly behind gets no more games.
    pub early_stop: bool,
}

/// The points that the side which may double can expect.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CubeAnalysis {
    pub no_double: f64,
    pub take: f64,
    pub drop: f64,
    pub may_beaver: bool,
    /// Those of `no_double` and `take`, from a rollout.
    pub standard_errors: Option<[f64; 2]>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Rollout {
    pub report: Report,
    /// How many were played of each line's move. If this is empty, the report is that of the search.
    pub games: Vec<u32>,
    /// That of each line's score, unless there were no games.
    pub standard_errors: Vec<f64>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    /// The first move's index among the legal moves.
    pub index: usize,
    /// The moves expected, as text, beginning with that one; none at a chance turn.
    pub pv: Vec<String>,
    /// From the mover's view, in the bot's unit.
    pub score: f64,
    /// The plies to the end of a proven result, negative if the mover loses.
    pub mate_plies: Option<i32>,
    pub probabilities: Option<Probabilities>,
}

/// The mover's chances. Each includes the higher ones: a backgammon is a gammon, and a gammon is a win or a loss.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Probabilities {
    pub win: f64,
    pub win_gammon: f64,
    pub win_backgammon: f64,
    pub lose_gammon: f64,
    pub lose_backgammon: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Depth,
    Nodes,
    Time,
    Stopped,
    Proven,
    OnlyMove,
    Book,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Evaluation {
    pub score: f64,
    /// What the score is made of.
    pub terms: Settings,
}

/// Terms in their usual shape: `{white: {name: count}, black: {...}}`.
pub(crate) fn terms_by_color<T: IntoIterator<Item = (&'static str, i32)>>(counts: impl Fn(Color) -> T) -> Settings {
    Color::BOTH.into_iter().map(|color| (color.name().to_owned(), Value::from_iter(counts(color)))).collect()
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BotError {
    #[error(transparent)]
    Game(#[from] Error),
    #[error("the system has no memory for a hash table of {0} MiB")]
    NoMemory(usize),
    /// A bot outside this process broke down.
    #[error("{message}")]
    Failed { cause: Fault, message: String },
}

impl From<TooManyMoves> for BotError {
    fn from(error: TooManyMoves) -> Self {
        Self::Game(error.into())
    }
}
