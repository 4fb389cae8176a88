//! Where a game stands.

use crate::Settings;

names! {
    /// A side.
    Color {
        /// White.
        #[default]
        White,
        /// Black.
        Black,
    }

    /// Who acts next. One side may act several times running.
    Turn {
        /// White chooses a move.
        White,
        /// Black chooses a move.
        Black,
        /// The dice are thrown.
        Chance,
        /// The game has ended.
        #[default]
        Over,
    }
}

reply! {
    /// Where a game stands.
    State {
        /// The game's name.
        game: String,
        /// Every rule option.
        rules: Settings,
        /// The position in the game's own notation.
        position: String,
        /// The moves played since the start position.
        ply: usize,
        /// Who acts next.
        turn: Turn,
        /// The colour that acts or is about to throw; null if neither.
        side: Option<Color>;
        /// The doubling cube, where there is one.
        cube: Cube,
        /// The match that the game belongs to.
        #[serde(rename = "match")]
        match_score: MatchScore,
        /// How the game ended.
        outcome: Outcome
    }

    /// The doubling cube.
    Cube {
        /// What the game is worth.
        value: u32,
        /// Null while the cube is centred.
        owner: Option<Color>
    }

    /// The score of a match.
    MatchScore {
        /// The points that win it.
        length: u32,
        /// White's points.
        white: u32,
        /// Black's points.
        black: u32,
        /// Whether this is the Crawford game.
        crawford: bool
    }

    /// How a game ended.
    Outcome {
        /// Null for a draw.
        winner: Option<Color>,
        /// What the winner gets.
        points: u32,
        /// Such as `no_moves`, `repetition` or `resignation`.
        reason: String
    }
}
