//! The schema of the values whose shape depends on the game. Messages carry them as plain JSON.

#![expect(dead_code, reason = "these types only describe values")]

use schemars::JsonSchema;

use crate::Color;

/// A board, in its game's shape.
#[derive(JsonSchema)]
#[serde(untagged)]
pub(crate) enum Board {
    Checkers(CheckersBoard),
    Duell(DuellBoard),
    Puff(PuffBoard),
}

/// The rows of checkers from the top.
#[derive(JsonSchema)]
pub(crate) struct CheckersBoard(Vec<Vec<CheckersSquare>>);

/// 0 is empty, 1 and 2 are Black's men and kings, and White's are negative.
#[derive(JsonSchema)]
struct CheckersSquare(#[schemars(range(min = -2, max = 2))] i8);

/// The ranks of Duell from the top. An empty square is null.
#[derive(JsonSchema)]
pub(crate) struct DuellBoard(Vec<Vec<Option<DuellPiece>>>);

/// A piece of Duell. The king shows 1 on every face.
#[derive(JsonSchema)]
struct DuellPiece {
    /// Its owner.
    color: Color,
    /// Whether it is the king.
    king: bool,
    /// The face that is up.
    top: u8,
    /// The face towards White.
    south: u8,
    /// The face towards the i file.
    east: u8,
}

/// The board of Puff and backgammon.
#[derive(JsonSchema)]
pub(crate) struct PuffBoard {
    /// The stones on White's points 1 to 24. White's are positive.
    points: [i8; 24],
    /// The stones on the bar.
    bar: ByColor,
    /// The stones that are off.
    off: ByColor,
    /// The pip counts.
    pips: ByColor,
    /// The dice that are still to play, in playing order.
    dice: Vec<u8>,
    /// 2 for an underside, and else 1.
    part: u8,
}

/// A number for each side.
#[derive(JsonSchema)]
struct ByColor {
    /// White's.
    white: u32,
    /// Black's.
    black: u32,
}

/// What `detail` adds to a legal move.
#[derive(JsonSchema)]
pub(crate) struct MoveDetail {
    /// In checkers and Duell, the squares where it begins, lands or turns, and ends.
    path: Option<Vec<Square>>,
    /// In checkers and Duell, the squares of the pieces that it takes.
    captures: Option<Vec<Square>>,
    /// In Duell, the face that is up after it.
    top: Option<u8>,
    /// In Duell, the face towards White after it.
    south: Option<u8>,
    /// In Duell, the face towards the i file after it.
    east: Option<u8>,
    /// In Puff and backgammon, one step for each die.
    steps: Option<Vec<PuffStep>>,
}

/// A square.
#[derive(JsonSchema)]
#[serde(untagged)]
enum Square {
    /// Its number in checkers.
    Checkers(u32),
    /// Its name in Duell, such as `e1`.
    Duell(String),
}

/// One stone's move by one die, in the mover's numbering.
#[derive(JsonSchema)]
struct PuffStep {
    /// The point that it leaves; 25 is the bar.
    from: u8,
    /// The point that it reaches; 0 is off.
    to: u8,
    /// The die.
    die: u8,
    /// Whether it hits.
    hit: bool,
}
