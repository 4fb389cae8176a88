//! Positions as features, each with the share of a win that the rest of its game suggests.

use spielwerk_engine::nnue::{Encoded, Encoder};
use spielwerk_games::GameState;

use super::games::{Game, Ply};
use crate::layers::logistic;

/// A win that is one ply further off is worth this much of a nearer one, so that the net learns to make progress.
const DISCOUNT: f32 = 0.998;

pub(crate) struct Example {
    /// The features, and then the kinds of move.
    pub(super) features: Box<[u16]>,
    pub(super) encoded: Encoded,
    /// The mover's expected result, from 0 to 1.
    pub(super) target: f32,
}

impl Example {
    /// The best move comes first.
    #[inline(always)]
    pub(super) fn features_and_moves(&self) -> (&[u16], &[u16]) {
        self.features.split_at(self.features.len() - usize::from(self.encoded.moves))
    }
}

/// A game's quiet positions that were searched, unless it has an illegal move.
pub(super) fn of(
    Game(plies): &Game,
    encoder: &dyn Encoder,
    start: &dyn GameState,
    hindsight: f32,
) -> Option<Vec<Example>> {
    let (mut state, mut examples, mut features) = (start.duplicate(), Vec::new(), Vec::new());
    for (ply, target) in plies.iter().zip(targets(plies, encoder.odds_per_unit(), hindsight)) {
        let index = Some(usize::from(ply.index)).filter(|&index| index < state.move_count())?;
        features.clear();
        if let Some(encoded) = ply.score.and_then(|_| encoder.encode(&*state, index, &mut features)) {
            examples.push(Example { features: features.as_slice().into(), encoded, target });
        }
        state.play(index).ok()?;
    }
    Some(examples)
}

/// The last search stands in for the result, since most games are broken off.
fn targets(plies: &[Ply], odds_per_unit: f32, hindsight: f32) -> Vec<f32> {
    let mut targets = vec![0.5; plies.len()];
    let mut later: Option<f32> = None;
    for (target, ply) in targets.iter_mut().zip(plies).rev() {
        let own = ply.score.map(|score| logistic(f32::from(score) / 100.0 * odds_per_unit));
        let seen = later.map(|theirs| 0.5 + DISCOUNT * (0.5 - theirs));
        later = match (own, seen) {
            (Some(own), Some(seen)) => Some(own + hindsight * (seen - own)),
            _ => own.or(seen),
        };
        *target = later.unwrap_or(0.5);
    }
    targets
}
