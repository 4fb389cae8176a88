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
        /// A clock in seconds: `10+0.1`, `40/60` for 60 seconds every 40 moves, or `120d12` with a delay of 12.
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
        /// By default paired between built-in bots, and independent if any other bot plays.
        dice: Dice,
        /// Whether the luck of the dice is taken out of the estimates and the SPRT; true by default.
        luck: bool,
        /// Whether plugins may use the host's evaluation; true by default.
        host_eval: bool,
        /// Leaves out a bot that does not start, instead of failing.
        skip_broken: bool,
        /// How far a bot may overrun each `movetime`, or its clock in a whole game; 250 by default.
        time_margin: Millis,
        /// How long a bot without a time limit may take for a move; 60000 by default.
        stall_time: Millis,
        /// Decides the openings, the dice and the bots' own seeds.
        seed: u64,
        /// The most games at once; 1 by default.
        concurrency: usize,
        /// A book of your own; by default the openings are generated.
        openings: Vec<Opening>,
        /// Openings that come with the daemon, in place of `openings`.
        book: Book,
        /// The order in which a book is played; shuffled by default.
        opening_order: OpeningOrder,
        /// Only so many plies of each of a book's openings are played.
        opening_plies: usize,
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

    /// Openings that come with the daemon.
    #[non_exhaustive]
    Book {
        /// Random moves after which neither side is ahead.
        #[default]
        Balanced,
        /// Random moves after which one side is ahead, so that fewer games are drawn.
        Unbalanced,
        /// The tournament ballot of English checkers.
        #[serde(rename = "three-move")]
        ThreeMove,
    }

    /// The order in which a book's openings are played.
    #[non_exhaustive]
    OpeningOrder {
        /// The seed decides it.
        #[default]
        Shuffled,
        /// As they stand.
        Sequential,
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
        /// How many games without repeats would be as much evidence. Errors and the SPRT go by this number.
        independent_games: u64,
        /// The seed in force.
        seed: u64,
        /// In the order in which the bots were given.
        standings: Vec<Standing>,
        /// For each bot, its results against each other one; null where they have not met.
        crosstable: Vec<Vec<Option<Encounter>>>,
        /// What each bot spent on its moves, in the order of `standings`.
        thinking: Vec<Thinking>,
        /// What a reader should know of a bot's results, by its name.
        notices: BTreeMap<String, String>,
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
        pentanomial: [u64; 5];
        /// In a dice game, its results with the luck taken out. Elo and the SPRT come from these.
        luck_adjusted: LuckAdjusted
    }

    /// One bot's results if the dice had been fair to it.
    LuckAdjusted {
        /// About 0 to 1.
        score: f64,
        /// Its error.
        score_error: f64,
        /// The points won less those lost, for each game.
        points_per_game: f64,
        /// Its error.
        points_error: f64
    }

    /// What one bot spent on its moves. Times are in milliseconds.
    Thinking {
        /// Its name in this match.
        name: String,
        /// The moves that it was asked for.
        moves: u64,
        /// The mean time of a move.
        mean_time: f64,
        /// The longest time of a move.
        longest_time: f64,
        /// The moves that came late, but within the margin.
        overruns: u64;
        /// The mean of the depths that it reported.
        mean_depth: f64,
        /// The nodes that it reported, for each second of its time.
        nodes_per_second: u64,
        /// Its CPU time in all, where the system tells.
        cpu_time: f64,
        /// The most bytes of memory that its process had, where the system tells.
        peak_memory: u64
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
        pentanomial: [u64; 5];
        /// The ratio if the second bot had won the games that it forfeited. A pass needs this to reach `upper` too.
        llr_without_forfeits: f64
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
        /// The SPRT cannot decide, since the same games come again and again.
        Repeats,
        /// The SPRT cannot decide, since the second bot's forfeits would turn the verdict.
        Forfeits,
        /// It was stopped.
        Stopped,
        /// One that a later release has added. The daemon never sends this name.
        #[serde(other)]
        #[schemars(skip)]
        Unknown,
    }
}
