//! What [SPSA](crate::spsa) tunes in a game's `classic` bot.

use spielwerk_engine::{BotKind, Endgames, Limits, common_options, registry, training::Guess};
use spielwerk_games::{
    GameState,
    options::{Kind, Options, Settings},
};

use crate::{
    error::{Error, Result},
    spsa::Parameter,
};

pub const BOT: &str = "classic";

pub struct Classic {
    /// The limits of the games, and how many there are by default.
    pub limits: Limits,
    pub games: u64,
    kind: BotKind,
    /// Of the values that matter under the rules.
    guesses: Vec<&'static Guess>,
}

impl Classic {
    /// For the game and the rules of this state.
    pub fn new(start: &dyn GameState) -> Result<Self> {
        let refusal = || Error::Refused(format!("{} has no values to tune", start.name()));
        let entry = registry::game(start.name()).ok_or_else(refusal)?;
        let tuning = entry.classic_tuning.as_ref().ok_or_else(refusal)?;
        let kind = entry.bots(&Endgames::default()).into_iter().find(|kind| kind.name == BOT).ok_or_else(refusal)?;
        let guesses = tuning.guesses.iter().filter(|guess| guess.matters_under(&start.rules())).collect();
        Ok(Self { limits: tuning.conditions.limits, games: tuning.games, kind, guesses })
    }

    /// The first guesses.
    pub fn parameters(&self) -> Vec<Parameter> {
        let mut parameters = Vec::from_iter(self.guesses.iter().map(|guess| parameter(guess, &self.kind)));
        self.rescale(&mut parameters);
        parameters
    }

    /// Only the weights' ratios matter, so their common scale is held, and each is nudged in proportion to its size.
    pub fn rescale(&self, parameters: &mut [Parameter]) {
        let mut weights: Vec<_> =
            parameters.iter_mut().zip(&self.guesses).filter(|(_, guess)| guess.is_weight).collect();
        let scale =
            weights.iter().map(|(it, guess)| (it.value / guess.value).abs()).sum::<f64>() / weights.len() as f64;
        for (it, guess) in &mut weights {
            it.value /= scale;
            it.nudge = (0.25 * (it.value.abs() + guess.value.abs())).max(it.is_whole.into());
        }
    }

    /// Every value of the bot: the tuned ones, and the defaults of the rest.
    pub fn profile(&self, tuned: &Settings) -> Result<Settings> {
        let mut values = Options::resolve(&self.kind.options, tuned)?.settings().clone();
        values.retain(|name, _| common_options(0).iter().all(|common| common.name != **name));
        Ok(values)
    }
}

fn parameter(guess: &Guess, kind: &BotKind) -> Parameter {
    let (bounds, is_whole) = match kind.options.iter().find(|spec| spec.name == guess.name).map(|spec| &spec.kind) {
        Some(&Kind::Integer { min, max }) => ([min as f64, max as f64], true),
        Some(&Kind::Number { min, max }) => ([min, max], false),
        _ => unreachable!("`{}` is a numeric option of the classic bot", guess.name),
    };
    Parameter { nudge: 2.0, ..Parameter::new(guess.name, guess.value, bounds, is_whole) }
}
