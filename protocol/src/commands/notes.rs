//! What people write beside the moves of a record.

use crate::Millis;

reply! {
    /// All that is said about one move.
    Note {
        /// The move's place among the `moves` of its game or variation, counted from 1.
        ply: usize;
        /// The comment after the move.
        comment: String,
        /// The move's mark.
        #[schemars(extend("enum" = ["!", "?", "!!", "??", "!?", "?!", null]))]
        mark: String,
        /// Its other numeric annotation glyphs.
        nags: Vec<u8>,
        /// The mover's time left after the move.
        clock: Millis,
        /// The time that the move took.
        elapsed: Millis,
        /// Lines that are played instead of the move.
        variations: Vec<Variation>
    }

    /// A line that is played instead of a move.
    Variation {
        /// One move or more.
        moves: Vec<String>;
        /// The comment before its first move.
        comment: String,
        /// The notes on its moves.
        notes: Vec<Note>
    }
}
