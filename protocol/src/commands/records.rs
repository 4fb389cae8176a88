//! The commands that read and write game records.

use crate::{Outcome, Settings};

request! {
    /// Reads the games of a file.
    Import {;
        /// The file's text.
        text: String,
        /// Or its bytes, in any usual encoding.
        base64: String,
        /// The game, if it cannot be told from the text.
        game: String,
        /// The format, if it cannot be told from the text.
        format: String
    }

    /// Writes games as a file's text.
    Export {;
        /// By default the game's first format that can hold them.
        format: String,
        /// By default the connection's current game.
        games: Vec<ExportedGame>
    }
}

position_request! {
    /// A game to be written. What `import` gives can be passed on as it is.
    ExportedGame {;,
        /// Names and texts, such as `Event` and `Black`.
        tags: Settings,
        /// The result, unless the moves decide it.
        outcome: Outcome
    }
}

reply! {
    /// The games of a file.
    Imported {
        /// The format that it was read as.
        format: String,
        /// The games that could be read, in order.
        games: Vec<ImportedGame>,
        /// Those that could not.
        errors: Vec<ImportError>
    }

    /// A game from a file.
    ImportedGame {
        /// The game's name.
        game: String,
        /// Every rule option.
        rules: Settings,
        /// The start position.
        position: String,
        /// The moves, in the game's own notation.
        moves: Vec<String>,
        /// The file's names and texts for it.
        tags: Settings,
        /// Null if the game is unfinished.
        outcome: Option<Outcome>
    }

    /// A game that could not be read.
    ImportError {
        /// Its number in the file, counted from 1.
        index: usize,
        /// The line at fault, counted from 1.
        line: usize,
        /// The cause.
        message: String
    }

    /// A file's text.
    Exported {
        /// The text.
        text: String,
        /// The format that it is in.
        format: String
    }
}
