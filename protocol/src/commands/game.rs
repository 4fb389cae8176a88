//! The commands that change the connection's current game.

use crate::{Color, State};

position_request! {
    /// Begins a game, and clears what the bots remember.
    NewGame {;,
        /// Begins the next game of the current match, instead of naming a position.
        #[serde(rename = "continue")]
        continue_match: bool
    }

    /// Sets the current game.
    Position {;}
}

request! {
    /// Plays moves in the current game: all of them, or none.
    Play {
        /// The moves.
        moves: Vec<String>
    }

    /// Throws the dice at a chance turn.
    Roll {;
        /// Makes the throw repeatable.
        seed: u64
    }

    /// Ends the current game by resignation, agreement or a fallen flag.
    End {;
        /// Null or absent for a draw.
        winner: Color,
        /// What the winner gets, which the game must be able to give; by default 1, or the cube's value.
        points: u32,
        /// By default `resignation`, or `agreement` for a draw.
        reason: String
    }

    /// Takes moves back. An `end` counts as one.
    Undo {;
        /// How many; 1 by default.
        count: usize,
        /// The ply to go back to, instead.
        to: usize
    }
}

reply! {
    /// The state after a throw.
    Rolled {
        /// Where the game stands now.
        #[serde(flatten)]
        state: State,
        /// The throw.
        #[serde(rename = "move")]
        throw: String,
        /// The seed that gave it.
        seed: u64
    }
}
