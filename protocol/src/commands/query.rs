//! The commands that look at a position.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::{Settings, State};

position_request! {
    /// Asks for pictures of a position.
    Show {;,
        /// Adds an SVG picture.
        svg: bool
    }

    /// Asks for the legal moves.
    Moves {;,
        /// Adds the position after each move, and its `path` and `captures` or its `steps`.
        detail: bool,
        /// The beginning of a move, to be told how it can go on.
        partial: String
    }

    /// Asks for a bot's static evaluation.
    Eval {;,
        /// By default the connection's.
        bot: String,
        /// The bot's options for this request.
        options: Settings
    }
}

reply! {
    /// Pictures of a position.
    Shown {
        /// Where the game stands.
        #[serde(flatten)]
        state: State,
        /// The position that the history begins at.
        start: String,
        /// The moves played.
        history: Vec<String>,
        /// The board.
        #[schemars(with = "crate::shapes::Board")]
        board: Value,
        /// A diagram for a fixed-width font.
        text: String;
        /// The picture, if it was asked for.
        svg: String,
        /// The position in other programs' formats.
        ids: BTreeMap<String, String>
    }

    /// The legal moves.
    MoveList {
        /// Where the game stands.
        #[serde(flatten)]
        state: State,
        /// Every legal move, in a fixed order.
        moves: Vec<LegalMove>;
        /// With `partial`, the steps that may follow it.
        next: Vec<String>,
        /// With `partial`, the board after it.
        #[schemars(with = "Option<crate::shapes::Board>")]
        board: Value,
        /// With `partial`, whether it is a whole move.
        complete: bool
    }

    /// One legal move.
    LegalMove {
        /// Its text.
        #[serde(rename = "move")]
        text: String;
        /// At a chance turn, how likely it is.
        probability: f64,
        /// With `detail`, the position after it.
        position: String,
        /// With `detail`, what else the game tells of it.
        #[serde(flatten)]
        #[schemars(with = "crate::shapes::MoveDetail")]
        detail: Settings
    }

    /// A static evaluation.
    Evaluation {
        /// In the bot's unit, from the view of the side that is next.
        score: f64,
        /// What the score is made of.
        terms: Settings;
        /// What to know before relying on it, such as that the bot was trained for other rules.
        notice: String
    }
}
