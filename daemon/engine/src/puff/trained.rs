//! Which nets play under a set of rules.

use std::sync::{Arc, LazyLock};

use serde_json::Value;
use spielwerk_games::{
    Error, Table,
    options::Settings,
    puff::{Puff, Variant},
    text::excerpt,
};

use super::{bear_off::BearOff, glance::Glance, net::Nets};
use crate::Weights;

/// The rule options that leave a position's chances as they are.
const IMMATERIAL: [&str; 5] = ["preset", "start", "cube", "jacoby", "match_length"];

/// Nets, with what they were trained for.
pub(super) struct Trained {
    game: String,
    rules: Settings,
    nets: Nets,
}

impl Trained {
    pub(super) fn read(weights: &Weights) -> Result<Arc<Self>, Error> {
        Ok(Arc::new(Self { game: weights.game.clone(), rules: weights.rules.clone(), nets: Nets::read(weights)? }))
    }

    /// Of the shipped ones, that with the fewest other rules; of equals, the game's own.
    pub(super) fn nearest(table: &dyn Table) -> &'static Arc<Self> {
        fn shipped(file: &[u8]) -> Arc<Trained> {
            Trained::read(&Weights::from_bytes(file).expect("the file is whole")).expect("the file fits the nets")
        }
        static PUFF: LazyLock<Arc<Trained>> = LazyLock::new(|| shipped(include_bytes!("../../weights/puff.weights")));
        static BACKGAMMON: LazyLock<Arc<Trained>> =
            LazyLock::new(|| shipped(include_bytes!("../../weights/backgammon.weights")));
        let (own, other) = match table.typed::<Puff>().game().variant() {
            Variant::Puff => (&PUFF, &BACKGAMMON),
            Variant::Backgammon => (&BACKGAMMON, &PUFF),
        };
        let distance = own.other_rules(table).len();
        if distance > 0 && other.other_rules(table).len() < distance { other } else { own }
    }

    /// The rules of its training that the table does not have, as `name=value`.
    fn other_rules(&self, table: &dyn Table) -> Vec<String> {
        let differs =
            |(name, value): &(String, Value)| !IMMATERIAL.contains(&&**name) && self.rules.get(name) != Some(value);
        let text = |(name, _): (String, Value)| match self.rules.get(&name).unwrap_or_default() {
            Value::String(word) => format!("{name}={}", excerpt(word)),
            value => format!("{name}={}", excerpt(&value.to_string())),
        };
        table.rules().into_iter().filter(differs).map(text).collect()
    }

    pub(super) fn notice(&self, table: &dyn Table) -> Option<String> {
        let rules = Some(self.other_rules(table).join(", ")).filter(|rules| !rules.is_empty())?;
        Some(format!("the net was trained for other rules: for {} with {rules}", self.game))
    }

    pub(super) fn glance(&self, game: &Puff) -> Glance<'_> {
        let bear_off = game.options().bears_off_as_backgammon().then(BearOff::shared);
        Glance::with(&self.nets, bear_off, game.options().gammons)
    }
}
