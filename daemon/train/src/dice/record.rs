//! A dice game as a shard keeps it.

use serde::{Deserialize, Serialize};
use spielwerk_engine::puff::Chances;
use spielwerk_games::{
    Game as _, Notation,
    puff::{Move, Phase, Position, Puff},
};

/// What stands for a probability of 1 in a shard, where it takes two bytes at most.
const CERTAIN: f64 = 16_383.0;
/// It stands before and after the text of a position that a game was started from.
const QUOTE: u16 = u16::MAX;

#[derive(Serialize, Deserialize)]
pub(crate) struct Game {
    /// The [position](set_up) or the starting throw, if the game has one, and then each throw and its plays, all by their
    /// places among those that were possible. The cube is never turned.
    pub(super) moves: Vec<u16>,
    /// For the position before each throw, the chances of a win, its gammon and backgammon, and those two of a loss.
    targets: Vec<[u16; 5]>,
}

/// A position before a throw, with its viewer's chances.
pub(crate) struct Example {
    pub(super) position: Position,
    pub(super) target: Chances,
}

/// What the moves of a game from this position begin with.
pub(super) fn set_up(game: &Puff, position: &Position) -> Vec<u16> {
    [QUOTE].into_iter().chain(game.position_text(position).encode_utf16()).chain([QUOTE]).collect()
}

impl Game {
    pub(super) fn new(moves: Vec<u16>, targets: impl Iterator<Item = Chances>) -> Self {
        let packed = |Chances { wins: [win, a, b], losses: [_, c, d] }| {
            [win, a, b, c, d].map(|chance| (chance.clamp(0.0, 1.0) * CERTAIN + 0.5) as u16)
        };
        Self { moves, targets: targets.map(packed).collect() }
    }

    /// Replays the game, unless it has an illegal move.
    pub(super) fn examples(&self, game: &Puff) -> Option<Vec<Example>> {
        let (mut position, moves) = match &self.moves[..] {
            [QUOTE, rest @ ..] => {
                let (text, rest) = rest.split_at(rest.iter().position(|&unit| unit == QUOTE)?);
                (game.read_position(&String::from_utf16(text).ok()?).ok()?, &rest[1..])
            }
            moves => (game.start(), moves),
        };
        let (mut moves, mut legal) = (moves.iter().map(|&index| usize::from(index)), Vec::new());
        let mut play = |position: Position, index: usize| {
            legal.clear();
            game.generate(&position, &mut legal).ok()?;
            Some(game.play(&position, legal.get(index)?))
        };
        let mut examples = Vec::new();
        if position.phase() == Phase::Start {
            position = play(position, moves.next()?)?;
        }
        for target in &self.targets {
            position = Some(position).filter(|position| position.phase() != Phase::Lost)?.before_throw();
            let [win, a, b, c, d] = target.map(|chance| (f64::from(chance) / CERTAIN).min(1.0));
            examples.push(Example { position, target: Chances { wins: [win, a, b], losses: [1.0 - win, c, d] } });
            let (dice, _) = game.throws(position.viewer()).nth(moves.next()?)?;
            position = play(game.play(&position, &Move::Throw(dice)), moves.next()?)?;
            while matches!(position.phase(), Phase::PlayAgain(_)) {
                position = play(position, moves.next()?)?;
            }
        }
        Some(examples)
    }
}
