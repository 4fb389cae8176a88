//! The rules of a game, as searches and referees need them.

use std::fmt::Debug;

use crate::{Color, Outcome, Stakes, TooManyMoves};

/// One set of rules on one board. Positions are small values without a past; [`History`](crate::History) keeps that.
///
/// Throws of the dice and cube actions are moves like any other, and one side may act several times running.
pub trait Game: Clone + PartialEq + Send + Sync + 'static {
    type Position: Copy + Eq + Debug + Send + Sync;
    type Move: Copy + Eq + Debug + Send + Sync;

    /// The plies without [progress](Game::makes_progress) that draw a game. Where there is such a limit, the third
    /// occurrence of a position is a draw too.
    const NO_PROGRESS_PLIES: Option<u32> = None;

    fn start(&self) -> Self::Position;

    /// The colour that acts or is about to throw. In a finished game it is the one that would have been next.
    fn side(&self, position: &Self::Position) -> Option<Color>;

    /// Whether the dice act next.
    fn is_chance(&self, _position: &Self::Position) -> bool {
        false
    }

    /// Appends the legal moves in a fixed order. There are none exactly when the game is over.
    fn generate(&self, position: &Self::Position, moves: &mut Vec<Self::Move>) -> Result<(), TooManyMoves>;

    /// How many moves [`generate`](Game::generate) appends. `scratch` is left as it was.
    #[inline(always)]
    fn count_moves(&self, position: &Self::Position, scratch: &mut Vec<Self::Move>) -> Result<usize, TooManyMoves> {
        count_by_generating(self, position, scratch)
    }

    /// How many moves there are after each legal move, in all. `scratch` is left as it was.
    #[inline(always)]
    fn count_replies(&self, position: &Self::Position, scratch: &mut Vec<Self::Move>) -> Result<usize, TooManyMoves> {
        count_by_playing(self, position, scratch)
    }

    /// The position after a legal move.
    fn play(&self, position: &Self::Position, mv: &Self::Move) -> Self::Position;

    /// The probability of a move at a chance turn.
    fn probability(&self, _position: &Self::Position, _mv: &Self::Move) -> f64 {
        1.0
    }

    /// Whether the move makes every earlier position unreachable.
    fn makes_progress(&self, _position: &Self::Position, _mv: &Self::Move) -> bool {
        true
    }

    /// The position as a new game's start. This differs only where a position counts plies towards a draw by itself,
    /// and has no moves at the limit.
    #[inline(always)]
    fn without_past(&self, position: &Self::Position) -> Self::Position {
        *position
    }

    /// How the game ended, given a position without moves.
    fn outcome(&self, position: &Self::Position) -> Outcome;

    /// Equal positions have equal hashes, on every platform.
    fn hash(&self, position: &Self::Position) -> u64;

    /// The cube and the match score. `outcome` is given once the game is over, however it ended.
    fn stakes(&self, _position: &Self::Position, _outcome: Option<&Outcome>) -> Stakes {
        Stakes::default()
    }

    /// The most points that `loser` could still lose in this game at the present cube.
    fn most_points_lost(&self, _position: &Self::Position, _loser: Color) -> u32 {
        1
    }

    /// The start of the match's next game, or `None` if there is no match or this outcome decides it.
    fn next_game(&self, _position: &Self::Position, _outcome: &Outcome) -> Option<Self::Position> {
        None
    }
}

#[inline(always)]
pub(crate) fn count_by_generating<G: Game>(
    game: &G,
    position: &G::Position,
    scratch: &mut Vec<G::Move>,
) -> Result<usize, TooManyMoves> {
    let before = scratch.len();
    let count = game.generate(position, scratch).map(|()| scratch.len() - before);
    scratch.truncate(before);
    count
}

#[inline(always)]
pub(crate) fn count_by_playing<G: Game>(
    game: &G,
    position: &G::Position,
    scratch: &mut Vec<G::Move>,
) -> Result<usize, TooManyMoves> {
    let (before, mut total) = (scratch.len(), 0);
    game.generate(position, scratch)?;
    for index in before..scratch.len() {
        total += game.count_moves(&game.play(position, &scratch[index]), scratch)?;
    }
    scratch.truncate(before);
    Ok(total)
}

/// Folds one more word into a hash.
#[inline(always)]
pub const fn mix(hash: u64, word: u64) -> u64 {
    let product = (hash ^ word ^ 0xa076_1d64_78bd_642f) as u128 * 0xe703_7ed1_a0b4_28db;
    product as u64 ^ (product >> 64) as u64
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Player(Color),
    Chance,
    Over,
}
