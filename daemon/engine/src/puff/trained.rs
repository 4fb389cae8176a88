//! Which nets play under a set of rules.

use std::sync::{Arc, LazyLock};

use spielwerk_games::{
    Error, GameState,
    puff::{BACKGAMMON, PUFF, Puff, Variant},
};

use super::{evaluator::Evaluator, net::Nets};
use crate::{Weights, provenance::Provenance, shipped::shipped};

/// The rule options that leave a position's chances as they are.
const IMMATERIAL: &[&str] = &["preset", "start", "cube", "jacoby", "beavers", "match_length"];

/// Nets, with what they were trained for.
pub(super) struct Trained {
    provenance: Provenance,
    nets: Nets,
}

impl Trained {
    pub(super) fn read(weights: &Weights) -> Result<Arc<Self>, Error> {
        let family = if weights.game == PUFF.name { &PUFF } else { &BACKGAMMON };
        Ok(Arc::new(Self { nets: Nets::read(weights)?, provenance: Provenance::of(weights, family, IMMATERIAL)? }))
    }

    /// Of the shipped nets, those with the fewest other rules; of equals, the game's own.
    pub(super) fn nearest(state: &dyn GameState) -> &'static Arc<Self> {
        fn read(file: &[u8]) -> Arc<Trained> {
            Trained::read(&Weights::from_bytes(file).expect("the file is whole")).expect("the file fits the nets")
        }
        static FOR_PUFF: LazyLock<Arc<Trained>> = LazyLock::new(|| read(shipped!("puff.weights")));
        static FOR_BACKGAMMON: LazyLock<Arc<Trained>> = LazyLock::new(|| read(shipped!("backgammon.weights")));
        let (own, other) = match state.typed::<Puff>().game().variant() {
            Variant::Puff => (&FOR_PUFF, &FOR_BACKGAMMON),
            Variant::Backgammon => (&FOR_BACKGAMMON, &FOR_PUFF),
        };
        let distance = own.provenance.other_rules(state).len();
        if distance > 0 && other.provenance.other_rules(state).len() < distance { other } else { own }
    }

    pub(super) fn notice(&self, state: &dyn GameState) -> Option<String> {
        self.provenance.notice(state)
    }

    pub(super) fn evaluator(&self, game: &Puff) -> Evaluator<'_> {
        Evaluator::with(&self.nets, game.options().bears_off_as_backgammon(), game.options().gammons)
    }
}
