//! What a position is worth to White, in points.

use rand::{RngExt, rngs::Xoshiro256PlusPlus};
use spielwerk_bot::{Call, Cursor, Player, Turn};

/// A random game that takes longer counts as a draw.
const MAX_RANDOM_PLIES: usize = 2000;
/// What a random game's win counts, so that a real one counts more.
const RANDOM_WIN: f32 = 0.5;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Estimate {
    /// The host's evaluation.
    Lent,
    /// The race and the shape of the stones. A random game with dice is long, and its result mostly luck.
    Pips,
    /// The result of a random game, which needs no knowledge.
    RandomGame,
}

impl Estimate {
    pub(crate) fn of(call: &Call) -> Self {
        match call.game() {
            _ if call.has_evaluation() => Self::Lent,
            "puff" | "backgammon" => Self::Pips,
            _ => Self::RandomGame,
        }
    }

    pub(crate) fn position(self, cursor: &mut Cursor, rng: &mut Xoshiro256PlusPlus) -> f32 {
        match self {
            Self::Lent => cursor.evaluate(Player::White) as f32,
            Self::Pips => pips(&cursor.board()),
            Self::RandomGame => random_game(cursor, rng),
        }
    }

    /// Each move of the player to act.
    pub(crate) fn moves(self, cursor: &mut Cursor, rng: &mut Xoshiro256PlusPlus) -> Vec<f32> {
        // One random game has to do for all of them.
        let shared = match self {
            Self::Lent => {
                return cursor.evaluate_children(Player::White).into_iter().map(|value| value as f32).collect();
            }
            Self::Pips => None,
            Self::RandomGame => Some(random_game(cursor, rng)),
        };
        let children = 0..cursor.child_count();
        let worth = |child| {
            cursor.push(child);
            let worth = match cursor.turn() {
                Turn::Over => cursor.outcome(Player::White) as f32,
                _ => shared.unwrap_or_else(|| self.position(cursor, rng)),
            };
            cursor.pop();
            worth
        };
        children.map(worth).collect()
    }
}

/// From the board's numbers, as the manual's page on bots lays them out. A point that is held is worth 6 pips, a single
/// stone costs 3, and a stone that is off gains 4.
fn pips(board: &[i32]) -> f32 {
    let mut lead = 25 * (board[25] - board[24]) + 4 * (board[26] - board[27]);
    for (point, &stack) in (1..=24).zip(board) {
        let (stones, safety) = (stack.abs(), if stack.abs() > 1 { 6 } else { -3 * stack.abs() });
        lead += if stack > 0 { safety - stones * point } else { stones * (25 - point) - safety };
    }
    let cube = board[31] << board[33];
    cube as f32 * lead as f32 / (lead.abs() + 50) as f32
}

fn random_game(cursor: &mut Cursor, rng: &mut Xoshiro256PlusPlus) -> f32 {
    let mut plies = 0;
    while plies < MAX_RANDOM_PLIES {
        let child = match cursor.turn() {
            Turn::Over => break,
            Turn::Player(_) => rng.random_range(0..cursor.child_count()),
            Turn::Chance => draw((0..cursor.child_count()).map(|child| cursor.probability(child) as f32), rng),
        };
        cursor.push(child);
        plies += 1;
    }
    let outcome = cursor.outcome(Player::White).signum();
    (0..plies).for_each(|_| cursor.pop());
    RANDOM_WIN * outcome as f32
}

/// An index, each as likely as its probability.
pub(crate) fn draw(mut probabilities: impl Iterator<Item = f32>, rng: &mut Xoshiro256PlusPlus) -> usize {
    let mut left: f32 = rng.random();
    let hit = probabilities.position(|probability| {
        left -= probability;
        left < 0.0
    });
    hit.unwrap_or(0)
}
