//! The commands that read and write game records.

use crate::{Note, Outcome, Settings};

request! {
    /// Reads the games of a file, or a position that was pasted.
    Import {;
        /// The file's text.
        text: String,
        /// Or its bytes, in any usual encoding.
        base64: String,
        /// The game, if it cannot be told from the text.
        game: String,
        /// The format, if it cannot be told from the text.
        format: String,
        /// The file's name, whose ending decides between formats that look alike.
        name: String,
        /// The game to take where the text fits several.
        prefer: String,
        /// Only this game of the file, counted from 1.
        index: usize
    }

    /// Writes games as a file's text.
    Export {;
        /// By default the game's first format that can hold them and drops nothing.
        format: String,
        /// By default the connection's current game, after the earlier games of its match.
        games: Vec<ExportedGame>
    }
}

position_request! {
    /// A game to be written. What `import` gives can be passed on as it is.
    ExportedGame {;,
        /// Names and texts, such as `Event` and `Black`.
        tags: Settings,
        /// The result, unless the moves decide it.
        outcome: Outcome,
        /// The comment before the first move.
        comment: String,
        /// The notes on the moves.
        notes: Vec<Note>
    }
}

impl From<ImportedGame> for ExportedGame {
    fn from(ImportedGame { game, rules, position, moves, tags, outcome, comment, notes }: ImportedGame) -> Self {
        let (game, rules, position, moves) = (Some(game), Some(rules), Some(position), Some(moves));
        Self { game, rules, position, moves, tags: Some(tags), outcome, comment, notes }
    }
}

reply! {
    /// The games of a file.
    Imported {
        /// The format that it was read as, or `position` for a position alone, which is one game without moves.
        format: String,
        /// The games that could be read, in order.
        games: Vec<ImportedGame>,
        /// Those that could not.
        errors: Vec<ImportError>;
        /// The places where the reader had to decide what the file means.
        warnings: Vec<ImportError>
    }

    /// A game from a file.
    ImportedGame {
        /// The game's name.
        game: String,
        /// Every rule option.
        rules: Settings,
        /// The start position.
        position: String,
        /// The moves of the main line, in the game's own notation.
        moves: Vec<String>,
        /// The file's names and texts for it.
        tags: Settings,
        /// Null if the game is unfinished.
        outcome: Option<Outcome>;
        /// The comment before the first move.
        comment: String,
        /// The notes on the moves, in their order.
        notes: Vec<Note>
    }

    /// A fault or a doubt in a game of a file.
    ImportError {
        /// The game's number in the file, counted from 1.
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
        format: String;
        /// What the format had no room for, in a sentence for each kind.
        dropped: Vec<String>
    }
}
