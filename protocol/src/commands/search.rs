//! The jobs that walk a game's tree.

use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize, Serializer};

use crate::{CubeTable, Settings};

/// A time in milliseconds, which may have a fraction.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Millis(pub f64);

impl From<Duration> for Millis {
    fn from(duration: Duration) -> Self {
        Self(duration.as_micros() as f64 / 1000.0)
    }
}

impl Serialize for Millis {
    /// A whole number is written without a fraction, for readers that expect an integer.
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let whole = self.0 as i64;
        if whole as f64 == self.0 { serializer.serialize_i64(whole) } else { serializer.serialize_f64(self.0) }
    }
}

position_request! {
    /// Searches for the best move. The first limit reached ends the search; with none, `movetime` is 1000.
    Go {;,
        /// By default the connection's.
        bot: String,
        /// The bot's options for this request.
        options: Settings,
        /// The most plies to look ahead.
        depth: u32,
        /// The most positions to visit.
        nodes: u64,
        /// The most time to take.
        movetime: Millis,
        /// The mover's clock.
        clock: Clock,
        /// Gives no result before `stop`.
        infinite: bool,
        /// Gives no result before `stop` or `ponderhit`, from which the limits count.
        ponder: bool,
        /// How many of the best moves get a line; 1 by default.
        multipv: usize,
        /// The moves to choose among; by default all.
        searchmoves: Vec<String>,
        /// Lets a bot that has an opening book take the move from it; by default only with a `clock`, and no `depth` or `nodes`.
        book: bool,
        /// In dice games, ranks the `multipv` best moves, two at least, by playing each to the end so many times.
        /// `depth` is then 3 by default, and there is no default `movetime`.
        rollout: u32,
        /// The depth of a rollout's players, from 1 to 4; 1 by default.
        rollout_depth: u32,
        /// Ends each game of a rollout after so many throws, with the evaluation.
        rollout_truncate: u32,
        /// Gives no more games to a play that is clearly behind, and ends the rollout when one is left.
        rollout_early_stop: bool,
        /// Adds what the bot would do about resigning and drawing, for each side.
        manners: bool
    }

    /// Counts the positions some plies on. Throws count as plies, and draw rules are ignored.
    Perft {
        /// The plies.
        depth: u32;,
        /// Adds the count behind each first move.
        divide: bool,
        /// The most threads to count with; 1 by default.
        threads: usize,
        /// Hash memory in MiB; none by default.
        hash: usize
    }
}

request! {
    /// The mover's clock.
    Clock {
        /// What is left.
        time: Millis;
        /// What each move adds.
        inc: Millis,
        /// What each move may take before the clock begins to run.
        delay: Millis,
        /// The moves until more time is given.
        movestogo: u32
    }
}

names! {
    /// Why a job ended.
    #[non_exhaustive]
    Reason {
        /// It went as deep as it was asked to, or as it can.
        #[default]
        Depth,
        /// It visited as many positions as it was allowed.
        Nodes,
        /// Its time was up.
        Time,
        /// It was stopped, and gives the best so far.
        Stopped,
        /// The game's result is proven.
        Proven,
        /// There is one legal move.
        OnlyMove,
        /// The move is from the opening book.
        Book,
        /// It is a chance turn, or the game is over.
        NoDecision,
        /// One that a later release has added. The daemon never sends this name.
        #[serde(other)]
        #[schemars(skip)]
        Unknown,
    }
}

reply! {
    /// What a search has found so far.
    #[serde(default)]
    Analysis {
        /// The plies that were searched in full.
        depth: u32,
        /// The positions visited.
        nodes: u64,
        /// The milliseconds taken.
        time: u64,
        /// The moves expected, beginning with the best.
        pv: Vec<String>,
        /// The best moves, best first.
        lines: Vec<Line>;
        /// From the view of `side`, in the bot's unit.
        score: f64,
        /// The plies to the end of a proven result, negative when `side` loses.
        mate_plies: i32,
        /// In dice games, the chances after the best move.
        probabilities: Probabilities,
        /// In a rollout, the games of the best move so far.
        games: u32,
        /// In a rollout, the standard error of `score`.
        standard_error: f64
    }

    /// What a search has decided.
    #[schemars(transform = require_analysis)]
    Decision {
        /// Null at a chance turn and in a finished game.
        bestmove: Option<String>,
        /// What the search found.
        #[serde(flatten)]
        analysis: Analysis,
        /// Why it ended.
        reason: Reason;
        /// The reply that is expected.
        ponder: String,
        /// The threads that it was granted.
        threads: usize,
        /// The seed, if chance had a say in the decision.
        seed: u64,
        /// What to know before relying on it, such as that the bot was trained for other rules.
        notice: String,
        /// For a double or the answer to one, what each course is worth to the doubler.
        cube: CubeTable,
        /// With `manners`, and unless the game is over.
        manners: SidesManners
    }

    /// What the bot would do in each side's place.
    SidesManners {
        /// As White.
        white: Manners,
        /// As Black.
        black: Manners
    }

    /// What the bot would do about ending the game early.
    Manners {
        /// Whether it would offer a draw.
        offer_draw: bool,
        /// Whether it would accept one.
        accept_draw: bool,
        /// The fewest points for which it would accept the other side's resignation.
        accept_resignation: u32;
        /// The points that it would resign. Absent if it would play on.
        resign: u32
    }

    /// One of the best moves.
    Line {
        /// Its text.
        #[serde(rename = "move")]
        text: String,
        /// From the view of `side`, in the bot's unit.
        score: f64,
        /// The moves expected, beginning with this one.
        pv: Vec<String>;
        /// The plies to the end of a proven result, negative when `side` loses.
        mate_plies: i32,
        /// In dice games, the chances after it.
        probabilities: Probabilities,
        /// That of a score from a rollout.
        standard_error: f64,
        /// In a rollout, its games so far.
        games: u32
    }

    /// The chances of `side`. A backgammon counts as a gammon too, and a gammon as a win or a loss.
    Probabilities {
        /// Of any win.
        win: f64,
        /// Of winning a gammon.
        win_gammon: f64,
        /// Of winning a backgammon.
        win_backgammon: f64,
        /// Of losing a gammon.
        lose_gammon: f64,
        /// Of losing a backgammon.
        lose_backgammon: f64
    }

    /// How far a count has come.
    #[serde(default)]
    PerftProgress {
        /// The positions counted so far.
        nodes: u64,
        /// The milliseconds taken.
        time: u64,
        /// The share of the work that is done, from 0 to 1.
        progress: f64
    }

    /// A count of positions.
    PerftCount {
        /// The count, which is too low if the job was stopped.
        nodes: u64,
        /// The milliseconds taken.
        time: u64,
        /// `depth` or `stopped`.
        reason: Reason;
        /// Each first move with the count behind it.
        divide: Settings
    }
}

/// An `info` may come before anything has been searched, but a result has all of these fields.
fn require_analysis(schema: &mut schemars::Schema) {
    if let Some(serde_json::Value::Array(required)) = schema.get_mut("required") {
        required.extend(["depth", "nodes", "time", "pv", "lines"].map(Into::into));
    }
}
