//! Tuning the values of Puff's `classic` bot by simultaneous perturbation (SPSA): every pair of games is played between
//! the values nudged at random and the values nudged the opposite way, and the values follow the winner.

use rayon::prelude::*;
use serde_json::Value;
use spielwerk_engine::{BotError, BotKind, registry};
use spielwerk_games::{
    Error, Rng, Table,
    options::{Kind, Options, Settings},
    puff::{BACKGAMMON, PUFF},
};

use crate::{Margin, selfplay::SelfPlay};

pub const BOT: &str = "classic";
/// The values change once a round, which needs at least one pair of games.
const ROUNDS: u64 = 250;
pub const MIN_GAMES: u64 = 2 * ROUNDS;

/// Each value with a first guess, and the `bear_off` rule that it needs, if any. Tuning starts here and not at the
/// defaults, so that it can reproduce them. `threat_weight` would only scale two of these.
const GUESSES: [(&str, f64, Option<&str>); 10] = [
    ("opponent_waiting", 20.0, None),
    ("blot_threat", 10.0, None),
    ("threat_range", 12.0, None),
    ("borne_off", 20.0, None),
    ("runner_range", 6.0, Some("anywhere")),
    ("runner_bonus", 5.0, Some("anywhere")),
    ("wasted_pips", 2.0, None),
    ("bands", 10.0, None),
    ("blot_advance", 0.5, None),
    ("home_stones", 5.0, Some("home")),
];

pub struct Request {
    /// At least [`MIN_GAMES`]. A tenth as many again are played to measure the result.
    pub games: u64,
    pub seed: u64,
    /// They change only the speed.
    pub threads: usize,
}

pub struct Tuned {
    /// Every value of the bot.
    pub values: Settings,
    /// The games that tuned them.
    pub games: u64,
    pub against_guesses: Margin,
    pub against_defaults: Margin,
}

#[derive(Clone)]
struct Parameter {
    name: &'static str,
    guess: f64,
    value: f64,
    /// The bounds of a range, which is a whole number. All else is a weight.
    bounds: Option<(f64, f64)>,
}

impl Parameter {
    fn nudge(&self) -> f64 {
        if self.bounds.is_some() { 2.0 } else { 0.25 * (self.value.abs() + self.guess) }
    }

    fn bounded(&self, value: f64) -> f64 {
        self.bounds.map_or(value, |(min, max)| value.clamp(min, max))
    }

    fn setting(&self, value: f64) -> (String, Value) {
        let rounded = match self.bounds {
            Some(_) => (self.bounded(value).round() as i64).into(),
            None => ((value * 100.0).round() / 100.0 + 0.0).into(),
        };
        (self.name.to_owned(), rounded)
    }
}

/// Tunes for the game and rules of this table. `progress` hears the share of the work that is done.
pub fn tune(start: &dyn Table, request: &Request, progress: &(dyn Fn(f64) + Sync)) -> Result<Tuned, BotError> {
    let kind = bot_kind(start.name())?;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(request.threads).build();
    let pool = pool.map_err(|error| Error::Refused(format!("cannot start {} threads: {error}", request.threads)))?;
    let (games, pairs) = (SelfPlay { start, kind: &kind, seed: request.seed }, request.games / MIN_GAMES);
    let mut parameters = parameters(&kind, &start.rules());
    let current = |parameters: &[Parameter]| parameters.iter().map(|it| it.setting(it.value)).collect::<Settings>();
    let guesses = current(&parameters);
    pool.install(|| {
        for round in 0..ROUNDS {
            // A round of few games says little, and so moves the values less.
            let rate = 3.0 * (1.0 - round as f64 / ROUNDS as f64) * (pairs as f64 / 400.0).sqrt().min(1.5);
            improve(&mut parameters, &games, round * pairs..(round + 1) * pairs, rate)?;
            progress((round + 1) as f64 / ROUNDS as f64 / 1.1);
        }
        let (tuned, fresh_dice) = (current(&parameters), ROUNDS * pairs..ROUNDS * pairs * 21 / 20);
        let mut values = Options::resolve(&kind.options, &tuned)?.settings().clone();
        values.retain(|name, _| spielwerk_engine::common_options(0).iter().all(|common| common.name != **name));
        Ok(Tuned {
            values,
            games: MIN_GAMES * pairs,
            against_guesses: games.compare([&tuned, &guesses], fresh_dice.clone())?,
            against_defaults: games.compare([&tuned, &Settings::new()], fresh_dice)?,
        })
    })
}

fn bot_kind(game: &str) -> Result<BotKind, Error> {
    let entry = registry::game(game).filter(|_| [PUFF.name, BACKGAMMON.name].contains(&game));
    let kind = entry.and_then(|entry| entry.bots().into_iter().find(|kind| kind.name == BOT));
    kind.ok_or_else(|| Error::Refused(format!("{game} has no values to tune; puff and backgammon have")))
}

fn parameters(kind: &BotKind, rules: &Settings) -> Vec<Parameter> {
    let parameter = |(name, guess, _)| {
        let bounds = kind.options.iter().find(|spec| spec.name == name).and_then(|spec| match spec.kind {
            Kind::Integer { min, max } => Some((min as f64, max as f64)),
            _ => None,
        });
        Parameter { name, guess, value: guess, bounds }
    };
    GUESSES
        .into_iter()
        .filter(|(.., needs)| needs.is_none_or(|rule| rules["bear_off"] == rule))
        .map(parameter)
        .collect()
}

/// One round. Its sums are whole numbers, so the order in which threads finish does not show.
fn improve(
    parameters: &mut [Parameter],
    games: &SelfPlay<'_>,
    streams: std::ops::Range<u64>,
    rate: f64,
) -> Result<(), BotError> {
    let game_count = 2.0 * (streams.end - streams.start) as f64;
    let trial = |stream: u64| {
        // Dice come from the stream itself, and nudges from its complement.
        let bits = Rng::new(games.seed, !stream).word();
        let signs: [i64; GUESSES.len()] = std::array::from_fn(|index| (bits >> index & 1) as i64 * 2 - 1);
        let nudged = |way: i64| -> Settings {
            parameters
                .iter()
                .zip(signs)
                .map(|(it, sign)| it.setting(it.value + (way * sign) as f64 * it.nudge()))
                .collect()
        };
        games.pair([&nudged(1), &nudged(-1)], stream).map(|points| signs.map(|sign| sign * points))
    };
    let add = |a: [i64; GUESSES.len()], b: [i64; GUESSES.len()]| Ok(std::array::from_fn(|index| a[index] + b[index]));
    let gains = streams.into_par_iter().map(trial).try_reduce(Default::default, add)?;
    for (parameter, gain) in parameters.iter_mut().zip(gains) {
        let step = (rate * gain as f64 / game_count).clamp(-1.0, 1.0);
        parameter.value = parameter.bounded(parameter.value + step * parameter.nudge());
    }
    // Only the weights' ratios matter, so their common scale is held.
    let sizes = parameters.iter().filter(|it| it.bounds.is_none()).map(|it| it.value.abs() / it.guess);
    let scale = sizes.clone().sum::<f64>() / sizes.count() as f64;
    parameters.iter_mut().filter(|it| it.bounds.is_none()).for_each(|it| it.value /= scale);
    Ok(())
}
