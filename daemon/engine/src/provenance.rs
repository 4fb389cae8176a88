//! What a net was trained for, and how the rules of a game in hand differ from that.

use serde_json::Value;
use spielwerk_games::{Error, Family, GameState, options::Settings, text::excerpt};

use crate::Weights;

pub(crate) struct Provenance {
    game: &'static str,
    rules: Settings,
    /// The rule options that leave a position's value as it is.
    immaterial: &'static [&'static str],
}

impl Provenance {
    /// A rule option that is newer than the weights had its default then.
    pub(crate) fn of(weights: &Weights, family: &Family, immaterial: &'static [&'static str]) -> Result<Self, Error> {
        Ok(Self { game: family.name, rules: (family.open)(&weights.rules, None)?.rules(), immaterial })
    }

    /// The rules of the training that the state does not have, as `name=value`.
    pub(crate) fn other_rules(&self, state: &dyn GameState) -> Vec<String> {
        let differs = |(name, value): &(String, Value)| {
            !self.immaterial.contains(&&**name) && self.rules.get(name) != Some(value)
        };
        let text = |(name, _): (String, Value)| match self.rules.get(&name).unwrap_or_default() {
            Value::String(word) => format!("{name}={}", excerpt(word)),
            value => format!("{name}={}", excerpt(&value.to_string())),
        };
        state.rules().into_iter().filter(differs).map(text).collect()
    }

    pub(crate) fn notice(&self, state: &dyn GameState) -> Option<String> {
        let rules = Some(self.other_rules(state).join(", ")).filter(|rules| !rules.is_empty())?;
        Some(format!("the net was trained for other rules: for {} with {rules}", self.game))
    }
}
