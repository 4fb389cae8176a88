//! The `match` job.

use std::collections::BTreeMap;

use crate::{Millis, Settings};

request! {
    /// Plays a match or a tournament between the daemon's bots.
    Match {
        /// The game.
        game: String,
        /// Each is a bot's name, and then any `,key=value` pairs: `name`, its own limits, and its options.
        bots: Vec<String>;
        /// The game's rule options.
        rules: Settings,
        /// For each pairing, rounded up to pairs; by default 100, or no limit with `sprt`.
        games: u64,
        /// The most plies to look ahead.
        depth: u32,
        /// The most positions for a move.
        nodes: u64,
        /// The most time for a move; 100 if no limit is given.
        movetime: Millis,
        /// A clock in seconds: `10+0.1`, or `40/60` for 60 seconds every 40 moves.
        tc: String,
        /// Tests whether the first of two bots is the second number of Elo stronger rather than the first.
        sprt: [f64; 2],
        /// The kind of Elo in `sprt`; normalized by default.
        sprt_model: SprtModel,
        /// The chance of passing a bot that is only as strong as the lower bound; 0.05 by default.
        alpha: f64,
        /// The chance of failing a bot that is as strong as the upper bound; 0.05 by default.
        beta: f64,
        /// The first bot plays each other one, and they do not meet.
        gauntlet: bool,
        /// Paired by default.
        dice: Dice,
        /// Whether plugins may use the host's evaluation; true by default.
        host_eval: bool,
        /// Leaves out a bot that does not start, instead of failing.
        skip_broken: bool,
        /// How far a bot may overrun its time; 250 by default.
        time_margin: Millis,
        /// How long a bot without a time limit may take for a move; 60000 by default.
        stall_time: Millis,
        /// Decides the openings, the dice and the bots' own seeds.
        seed: u64,
        /// The most games at once; 1 by default.
        concurrency: usize,
        /// Played in turn; by default they are generated.
        openings: Vec<Opening>,
        /// A game this long is a draw; 10000 by default.
        max_plies: usize,
        /// Ends a game when both bots have seen the same side ahead by `score`.
        resign: Adjudication,
        /// Ends a game when both bots have seen it within `score` of even.
        draw: Adjudication
    }

    /// Where a pair of games begins.
    Opening {;
        /// By default the start.
        position: String,
        /// The moves played from there.
        moves: Vec<String>
    }

    /// When a game is ended early.
    Adjudication {
        /// In the bots' own unit.
        score: f64,
        /// The moves running for which each bot must have said so.
        moves: u32;
        /// Not before this ply.
        from_ply: usize
    }
}

names! {
    /// The kind of Elo that an SPRT's bounds are in.
    #[non_exhaustive]
    SprtModel {
        /// Scaled by the spread of the results, so that a test's length does not depend on the draw rate.
        #[default]
        Normalized,
        /// The usual kind.
        Logistic,
    }

    /// Whether the two games of a pair have the same dice.
    #[non_exhaustive]
    Dice {
        /// They do, which takes much luck out of the result.
        #[default]
        Paired,
        /// They do not, so no bot can gain by remembering them.
        Independent,
    }

    /// How an SPRT stands.
    #[non_exhaustive]
    Verdict {
        /// The ratio has reached the upper bound.
        Pass,
        /// The ratio has reached the lower bound.
        Fail,
        /// It lies between them.
        #[default]
        Undecided,
    }
}

reply! {
    /// How a match stands or has ended. Each error is half the width of a 95 % interval.
    #[serde(default)]
    MatchSummary {
        /// The games counted.
        games: u64,
        /// The seed in force.
        seed: u64,
        /// In the order in which the bots were given.
        standings: Vec<Standing>,
        /// For each bot, its results against each other one; null where they have not met.
        crosstable: Vec<Vec<Option<Encounter>>>,
        /// The bots that did not start and were left out, each with the cause.
        skipped: BTreeMap<String, String>,
        /// The milliseconds taken.
        time: u64;
        /// The games planned, if there is a limit.
        planned: u64,
        /// The test of the first bot.
        sprt: SprtSummary,
        /// Why it ended.
        reason: MatchEnd
    }

    /// One bot's results.
    Standing {
        /// Its name in this match.
        name: String,
        /// Its games.
        games: u64,
        /// Those that it won.
        wins: u64,
        /// Those that it drew.
        draws: u64,
        /// Those that it lost, forfeits included.
        losses: u64,
        /// Those that it forfeited.
        forfeits: u64,
        /// The forfeits by cause, such as `crash` or `time`.
        forfeit_reasons: BTreeMap<String, u64>,
        /// From 0 to 1.
        score: f64,
        /// The points won less those lost, for each game.
        points_per_game: f64,
        /// Its error.
        points_error: f64,
        /// Above the average of the other bots.
        elo: f64,
        /// Its error.
        elo_error: f64,
        /// Normalized Elo against all its opponents.
        normalized_elo: f64,
        /// Its error.
        normalized_elo_error: f64,
        /// The likelihood, from 0 to 1, that it is stronger than its opponents.
        los: f64,
        /// The pairs in which it scored 0, 1/4, 1/2, 3/4 and 1.
        pentanomial: [u64; 5]
    }

    /// One bot's results against another.
    Encounter {
        /// The games that it won.
        wins: u64,
        /// Those that it drew.
        draws: u64,
        /// Those that it lost.
        losses: u64,
        /// From 0 to 1.
        score: f64
    }

    /// How an SPRT stands.
    SprtSummary {
        /// What it says.
        verdict: Verdict,
        /// The log-likelihood ratio.
        llr: f64,
        /// At or below this it fails.
        lower: f64,
        /// At or above this it passes.
        upper: f64,
        /// The first bot's pairs.
        pentanomial: [u64; 5]
    }
}

names! {
    /// Why a match ended.
    #[non_exhaustive]
    MatchEnd {
        /// All its games were played.
        #[default]
        Games,
        /// The SPRT has decided.
        Sprt,
        /// It was stopped.
        Stopped,
        /// One that a later release has added. The daemon never sends this name.
        #[serde(other)]
        #[schemars(skip)]
        Unknown,
    }
}
