//! Tuning the values of a `classic` bot by simultaneous perturbation (SPSA): every pair of games is played between the
//! values nudged at random and the values nudged the opposite way, and the values follow the winner.

mod subjects;

use rayon::prelude::*;
use serde_json::Value;
use spielwerk_engine::{BotError, BotKind, registry};
use spielwerk_games::{
    Error, Rng, Table,
    options::{Kind, Options, Settings},
};

use self::subjects::{Guess, Role, Subject};
use crate::{
    Margin,
    selfplay::{SelfPlay, thread_pool},
};

pub const BOT: &str = "classic";
/// The values change once a round, which needs at least one pair of games.
const ROUNDS: u64 = 250;
const MIN_GAMES: u64 = 2 * ROUNDS;

pub struct Request {
    /// Each game has a default. A tenth as many again are played to measure the result.
    pub games: Option<u64>,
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

struct Parameter {
    guess: &'static Guess,
    value: f64,
    bounds: (f64, f64),
    is_whole: bool,
}

impl Parameter {
    fn new(guess: &'static Guess, kind: &BotKind) -> Self {
        let (bounds, is_whole) = match kind.options.iter().find(|spec| spec.name == guess.name).map(|spec| &spec.kind) {
            Some(&Kind::Integer { min, max }) => ((min as f64, max as f64), true),
            Some(&Kind::Number { min, max }) => ((min, max), false),
            _ => unreachable!("`{}` is a numeric option of the classic bot", guess.name),
        };
        Self { guess, value: guess.value, bounds, is_whole }
    }

    fn is_weight(&self) -> bool {
        self.guess.role == Role::Weight
    }

    fn nudge(&self) -> f64 {
        let relative = 0.25 * (self.value.abs() + self.guess.value.abs());
        if self.is_weight() { relative.max(f64::from(self.is_whole)) } else { 2.0 }
    }

    fn bounded(&self, value: f64) -> f64 {
        value.clamp(self.bounds.0, self.bounds.1)
    }

    fn setting(&self, value: f64) -> (String, Value) {
        let value = self.bounded(value);
        let rounded =
            if self.is_whole { (value.round() as i64).into() } else { ((value * 100.0).round() / 100.0 + 0.0).into() };
        (self.guess.name.to_owned(), rounded)
    }
}

/// Tunes for the game and rules of this table. `progress` hears the share of the work that is done.
pub fn tune(start: &dyn Table, request: &Request, progress: &(dyn Fn(f64) + Sync)) -> Result<Tuned, BotError> {
    let refusal = || Error::Refused(format!("{} has no values to tune", start.name()));
    let subject = Subject::of(start.name()).ok_or_else(refusal)?;
    let bots = registry::game(start.name()).ok_or_else(refusal)?.bots(&Default::default());
    let kind = bots.iter().find(|kind| kind.name == BOT).ok_or_else(refusal)?;
    let pairs = request.games.unwrap_or(subject.games) / MIN_GAMES;
    if pairs == 0 {
        return Err(Error::Refused(format!("tuning {BOT} takes at least {MIN_GAMES} games")).into());
    }
    let games = SelfPlay { start, conditions: subject.conditions, seed: request.seed };
    let mut parameters: Vec<_> = subject.guesses(&start.rules()).map(|guess| Parameter::new(guess, kind)).collect();
    let current = |parameters: &[Parameter]| parameters.iter().map(|it| it.setting(it.value)).collect::<Settings>();
    let guesses = current(&parameters);
    thread_pool(request.threads)?.install(|| {
        for round in 0..ROUNDS {
            // A round of few games says little, and so moves the values less.
            let rate = 3.0 * (1.0 - round as f64 / ROUNDS as f64) * (pairs as f64 / 400.0).sqrt().min(1.5);
            improve(&mut parameters, kind, &games, round * pairs..(round + 1) * pairs, rate)?;
            progress((round + 1) as f64 / ROUNDS as f64 / 1.1);
        }
        let (tuned, fresh) = (current(&parameters), ROUNDS * pairs..ROUNDS * pairs * 21 / 20);
        let mut values = Options::resolve(&kind.options, &tuned)?.settings().clone();
        values.retain(|name, _| spielwerk_engine::common_options(0).iter().all(|common| common.name != **name));
        Ok(Tuned {
            values,
            games: MIN_GAMES * pairs,
            against_guesses: games.compare([(kind, &tuned), (kind, &guesses)], fresh.clone())?,
            against_defaults: games.compare([(kind, &tuned), (kind, &Settings::new())], fresh)?,
        })
    })
}

/// One round. Its sums are whole numbers, so the order in which threads finish does not show.
fn improve(
    parameters: &mut [Parameter],
    kind: &BotKind,
    games: &SelfPlay<'_>,
    streams: std::ops::Range<u64>,
    rate: f64,
) -> Result<(), BotError> {
    let game_count = 2.0 * (streams.end - streams.start) as f64;
    let trial = |stream: u64| {
        // Dice come from the stream itself, and nudges from its complement.
        let bits = Rng::new(games.seed, !stream).word();
        let signs = (0..parameters.len()).map(|index| (bits >> index & 1) as i64 * 2 - 1);
        let nudged = |way: i64| -> Settings {
            let nudge = |(it, sign): (&Parameter, i64)| it.setting(it.value + (way * sign) as f64 * it.nudge());
            parameters.iter().zip(signs.clone()).map(nudge).collect()
        };
        let points = games.pair([(kind, &nudged(1)), (kind, &nudged(-1))], stream)?;
        Ok::<Vec<i64>, BotError>(signs.map(|sign| sign * points).collect())
    };
    let add = |a: Vec<i64>, b: Vec<i64>| Ok(a.iter().zip(b).map(|(a, b)| a + b).collect());
    let gains = streams.into_par_iter().map(trial).try_reduce(|| vec![0; parameters.len()], add)?;
    for (parameter, gain) in parameters.iter_mut().zip(gains) {
        let step = (rate * gain as f64 / game_count).clamp(-1.0, 1.0);
        parameter.value = parameter.bounded(parameter.value + step * parameter.nudge());
    }
    // Only the weights' ratios matter, so their common scale is held.
    let sizes = parameters.iter().filter(|it| it.is_weight()).map(|it| (it.value / it.guess.value).abs());
    let scale = sizes.clone().sum::<f64>() / sizes.count() as f64;
    parameters.iter_mut().filter(|it| it.is_weight()).for_each(|it| it.value /= scale);
    Ok(())
}
