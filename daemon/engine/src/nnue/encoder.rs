//! A game's features as the trainer needs them.

use spielwerk_games::GameState;

use super::{Architecture, FeatureSet, NO_FEATURE, Tallies};
use crate::alphabeta::SearchPolicy;

pub trait Encoder: Send + Sync {
    fn architecture(&self) -> Architecture;
    /// The log-odds of a win at a score of 1.
    fn odds_per_unit(&self) -> f32;
    /// For each feature, the one of the mirror image.
    fn mirror(&self) -> Vec<u16>;
    /// For each feature, the one of the second perspective.
    fn opposites(&self) -> Vec<u16>;
    /// Appends the features that are on, if the position is quiet when `best` is its best move. For a policy head, the
    /// kinds of all its moves follow, with the best one's first.
    fn encode(&self, state: &dyn GameState, best: usize, features: &mut Vec<u16>) -> Option<Encoded>;
}

#[derive(Clone, Copy)]
pub struct Encoded {
    pub output_bucket: u8,
    /// How many kinds of move follow the features.
    pub moves: u16,
    /// The log-odds that the net's output is added to.
    pub material: f32,
}

/// The policy tells which positions are quiet.
pub(crate) fn encoder<P: SearchPolicy>(policy: P, features: impl FeatureSet<Game = P::Game>) -> Box<dyn Encoder> {
    Box::new(QuietPositions { policy, features })
}

struct QuietPositions<P, F> {
    policy: P,
    features: F,
}

impl<P: SearchPolicy, F: FeatureSet<Game = P::Game>> Encoder for QuietPositions<P, F> {
    fn architecture(&self) -> Architecture {
        self.features.architecture()
    }

    fn odds_per_unit(&self) -> f32 {
        100.0 / self.features.scale() as f32
    }

    fn mirror(&self) -> Vec<u16> {
        (0..self.architecture().features).map(|feature| self.features.mirrored(feature) as u16).collect()
    }

    fn opposites(&self) -> Vec<u16> {
        (0..self.architecture().features).map(|feature| self.features.opposite(feature) as u16).collect()
    }

    fn encode(&self, state: &dyn GameState, best: usize, active: &mut Vec<u16>) -> Option<Encoded> {
        let (Self { policy, features }, history) = (self, state.typed::<P::Game>());
        let position = history.current();
        let is_quiet =
            policy.tension(position).allows_standing_pat() && policy.gain(position, &history.legal()[best]) == 0;
        (is_quiet && features.is_evaluated(position)).then(|| {
            let mut add = |_, on| active.extend((on != NO_FEATURE).then_some(on as u16));
            features.update(&mut F::Seen::default(), position, &mut add);
            Tallies::default().update(features.tallies(position), self.architecture().first_tally(), add);
            let material = features.material(position) as f32 / features.scale() as f32;
            let (first, legal) = (active.len(), history.legal());
            if self.architecture().moves > 0 {
                active.extend(legal.iter().map(|mv| features.move_kind(position, mv) as u16));
                active.swap(first, first + best);
            }
            let moves = (active.len() - first) as u16;
            Encoded { output_bucket: features.output_bucket(position) as u8, moves, material }
        })
    }
}
