//! A dice game as a shard keeps it.

use serde::{Deserialize, Serialize};
use spielwerk_engine::puff::Chances;
use spielwerk_games::{
    Game as _,
    puff::{Move, Phase, Position, Puff},
};

/// What stands for a probability of 1 in a shard, where it takes two bytes at most.
const CERTAIN: f64 = 16_383.0;

#[derive(Serialize, Deserialize)]
pub(crate) struct Game {
    /// The starting throw, if the game has one, and then each throw and its plays, all by their places among those
    /// that were possible. The cube is never turned.
    pub(super) moves: Vec<u16>,
    /// For the position before each throw, the chances of a win, its gammon and backgammon, and those two of a loss.
    targets: Vec<[u16; 5]>,
}

/// A position before a throw, with its viewer's chances.
pub(crate) struct Example {
    pub(super) position: Position,
    pub(super) target: Chances,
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
        let (mut moves, mut legal) = (self.moves.iter().map(|&index| usize::from(index)), Vec::new());
        let mut play = |position: Position, index: usize| {
            legal.clear();
            game.generate(&position, &mut legal).ok()?;
            Some(game.play(&position, legal.get(index)?))
        };
        let (mut position, mut examples) = (game.start(), Vec::new());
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
