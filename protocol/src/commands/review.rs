//! The job that judges every move of a game.

use std::collections::BTreeMap;

use crate::{Color, ExportedGame, ImportedGame, Line, Millis, Probabilities, Reason, Settings};

position_request! {
    /// Judges every move of some games. The limits are for each move: by default `depth` 3 with dice, and else
    /// `movetime` 200, or 1000 for a game without moves.
    Analyse {;,
        /// The games, as `import` gives them. Without them, the position that is named, or the current game.
        games: Vec<ExportedGame>,
        /// By default the connection's.
        bot: String,
        /// The bot's options for this request. `threads` moves are judged at once.
        options: Settings,
        /// The most plies to look ahead.
        depth: u32,
        /// The most positions for a search.
        nodes: u64,
        /// The most time for a search.
        movetime: Millis,
        /// Adds each game's `record`, with the findings beside its own notes.
        annotate: bool
    }
}

reply! {
    /// How far an analysis has come.
    #[serde(default)]
    ReviewProgress {
        /// The turns that have been judged.
        done: usize,
        /// The turns of all games.
        total: usize,
        /// The milliseconds taken.
        time: u64;
        /// The verdict that has just been reached.
        verdict: MoveVerdict
    }

    /// The findings of an analysis.
    Review {
        /// One for each game, in order.
        games: Vec<GameReview>,
        /// The totals of all games, for each name.
        players: Vec<Performance>,
        /// `depth` if every move was judged, else `stopped`.
        reason: Reason,
        /// The milliseconds taken.
        time: u64,
        /// The threads that it was granted.
        threads: usize;
        /// What to know before relying on it, such as that the bot was trained for other rules.
        notice: String
    }

    /// The findings on one game.
    GameReview {
        /// A verdict on each move, in order. Throws and obvious `no_double`s have none.
        moves: Vec<MoveVerdict>,
        /// How White played.
        white: Performance,
        /// How Black played.
        black: Performance;
        /// For a game without moves, the analysis of its position.
        problem: Problem,
        /// With `annotate`, the game with marks, comments and best lines, ready for `export`.
        record: ImportedGame
    }

    /// The judgement of one move. Scores, chances and luck are from the view of `side`.
    MoveVerdict {
        /// Its game's index in `games`, counted from 0.
        game: usize,
        /// Its place among the game's `moves`, counted from 1.
        ply: usize,
        /// Who made it.
        side: Color,
        /// Its text.
        #[serde(rename = "move")]
        played: String,
        /// Its score, in the bot's unit.
        score: f64,
        /// The plies to the end if its result is proven, negative when `side` loses.
        mate_plies: Option<i32>,
        /// The best move, which may be this one.
        bestmove: String,
        /// The score of the best move.
        best_score: f64,
        /// The plies to the end if the best move's result is proven.
        best_mate_plies: Option<i32>,
        /// The moves expected, beginning with the best.
        pv: Vec<String>,
        /// How much lower its score is than the best; null where a proven result changes.
        loss: Option<f64>,
        /// The loss that marks and ratings go by: with dice in points at a cube of 1, and else with each score capped
        /// at three men or dice.
        cost: f64,
        /// Empty for a good move.
        #[schemars(extend("enum" = ["", "?!", "?", "??"]))]
        mark: String,
        /// The plies that were searched in full.
        depth: u32,
        /// Whether it was the only legal move.
        forced: bool;
        /// In dice games, the chances after it.
        probabilities: Probabilities,
        /// In dice games, the chances after the best move.
        best_probabilities: Probabilities,
        /// The throw that it plays.
        throw: String,
        /// How many points that throw was worth above the average of all.
        luck: f64,
        /// For `double` and `no_double`, what each course was worth.
        cube: CubeTable,
        /// For a wrong cube action, its kind.
        cube_error: CubeError,
        /// The chance of winning the match after it.
        match_chance: f64,
        /// The chance of winning the match after the best move.
        best_match_chance: f64,
        /// The throw's luck, as a change in the chance of winning the match.
        match_luck: f64
    }

    /// The points that the side which may double can expect.
    CubeTable {
        /// If it does not double.
        no_double: f64,
        /// If it doubles and the other side takes.
        take: f64,
        /// If it doubles and the other side drops.
        drop: f64,
        /// The three at a cube of 1.
        #[serde(default)]
        normalised: CubeValues,
        /// The right action and answer in players' words, such as `Double, take` or `Too good to redouble, pass`.
        #[serde(default)]
        verdict: String;
        /// In a rollout, the standard errors of the three.
        standard_errors: CubeValues
    }

    /// A number for each course of a cube decision.
    CubeValues {
        /// Without a double.
        no_double: f64,
        /// After a double that is taken.
        take: f64,
        /// After a double that is dropped.
        drop: f64
    }

    /// The analysis of a position that a record gives without moves.
    Problem {
        /// Who acts or is about to throw; null before the starting throw.
        side: Option<Color>,
        /// Null at a chance turn.
        bestmove: Option<String>,
        /// From the view of `side`, in the bot's unit.
        score: f64,
        /// The moves expected, beginning with the best.
        pv: Vec<String>,
        /// The best moves, best first.
        lines: Vec<Line>,
        /// The plies that were searched in full.
        depth: u32;
        /// The plies to the end of a proven result, negative when `side` loses.
        mate_plies: i32,
        /// Where `side` may double, what each course is worth.
        cube: CubeTable
    }

    /// How somebody played, in one game or in several.
    Performance {
        /// The tag `White` or `Black`, or else the colour.
        name: String,
        /// The moves where the choice mattered.
        decisions: usize,
        /// The sum of the moves' `cost`.
        cost: f64,
        /// The moves marked `?!`.
        inaccuracies: usize,
        /// The moves marked `?`.
        mistakes: usize,
        /// The moves marked `??`.
        blunders: usize,
        /// The points won less the points lost.
        points: i64;
        /// Lower is better. With dice it is the performance rating, 500 times the cost of an average decision, and else
        /// 100 times that cost.
        rating: f64,
        /// With dice, the rating in words.
        grade: String,
        /// With dice, the plays that had an alternative.
        plays: usize,
        /// With dice, the cost of the plays.
        play_cost: f64,
        /// With dice, the cost of the cube actions.
        cube_cost: f64,
        /// With dice, the wrong cube actions by kind.
        cube_errors: BTreeMap<CubeError, CubeErrors>,
        /// The luck of the player's own throws, in points.
        luck: f64,
        /// In money play, the points of finished games with both sides' luck taken out.
        adjusted_points: f64,
        /// The chance of winning the match that errors gave away.
        match_cost: f64,
        /// The chance of winning the match that the player's own throws added.
        match_luck: f64,
        /// The chance of winning the match that finished games added: 0.5 for a match won from an even score.
        match_result: f64,
        /// The same with both sides' luck taken out.
        match_adjusted: f64
    }

    /// The wrong cube actions of one kind.
    CubeErrors {
        /// How many there were.
        count: usize,
        /// The sum of their `cost`.
        cost: f64
    }
}

names! {
    /// The kinds of wrong cube action.
    #[derive(PartialOrd, Ord)]
    #[non_exhaustive]
    CubeError {
        /// No double, where the other side should have been made to take.
        #[default]
        MissedDouble,
        /// No double, where the other side would have had to drop.
        MissedCash,
        /// A double with too small an advantage.
        EarlyDouble,
        /// A double where playing on for a gammon was worth more.
        TooGood,
        /// A take that should have been a drop.
        WrongTake,
        /// A drop that should have been a take.
        WrongDrop,
        /// A take or a drop that should have been a beaver or a raccoon.
        MissedBeaver,
        /// A beaver or a raccoon that should have been a take or a drop.
        WrongBeaver,
        /// One that a later release has added. The daemon never sends this name.
        #[serde(other)]
        #[schemars(skip)]
        Unknown,
    }
}
