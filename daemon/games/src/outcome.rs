//! How a game ends, and what it is played for.

use std::borrow::Cow;

use crate::{Color, Error};

const MAX_POINTS: u32 = 1 << 20;
const MAX_REASON_CHARS: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// `None` for a draw.
    pub winner: Option<Color>,
    pub points: u32,
    pub reason: Cow<'static, str>,
}

impl Outcome {
    pub fn win(winner: Color, reason: &'static str) -> Self {
        Self { winner: Some(winner), points: 1, reason: reason.into() }
    }

    pub fn draw(reason: &'static str) -> Self {
        Self { winner: None, points: 0, reason: reason.into() }
    }

    /// An outcome that a client or a file declares. An error names `points` or `reason`.
    pub fn declared(winner: Option<Color>, points: u32, reason: &str) -> Result<Self, Error> {
        match (winner, points) {
            (None, 1..) => return Err(Error::bad_option("points", "a draw has no points; name a `winner`")),
            (Some(_), 1..=MAX_POINTS) | (None, 0) => {}
            (Some(_), _) => {
                return Err(Error::bad_option("points", format!("a win is worth 1 to {MAX_POINTS} points")));
            }
        }
        if reason.is_empty() || reason.chars().count() > MAX_REASON_CHARS {
            return Err(Error::bad_option("reason", format!("a reason has 1 to {MAX_REASON_CHARS} characters")));
        }
        Ok(Self { winner, points, reason: reason.to_owned().into() })
    }

    /// The points won by `color`, negative if it lost.
    pub fn points_for(&self, color: Color) -> i64 {
        self.winner.map_or(0, |winner| if winner == color { 1 } else { -1 }) * i64::from(self.points)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stakes {
    pub cube: Option<Cube>,
    pub score: Option<MatchScore>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cube {
    pub value: u32,
    /// `None` while it is centred.
    pub owner: Option<Color>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MatchScore {
    pub length: u32,
    pub white: u32,
    pub black: u32,
    pub crawford: bool,
}
