//! Tuning the values of a game's `classic` bot by [SPSA](crate::spsa).

use spielwerk_engine::{BotKind, Endgames, common_options, registry, training::Guess};
use spielwerk_games::{
    Table,
    options::{Kind, Options, Settings},
};

use crate::{
    error::{Error, Result},
    spsa::{Parameter, ROUNDS, Spsa},
    trial::{Margin, Referee, Trial, thread_pool},
};

pub const BOT: &str = "classic";
const MIN_GAMES: u64 = 2 * ROUNDS;

pub struct Request {
    /// Each game has a default. A tenth as many again are played to measure the result.
    pub games: Option<u64>,
    pub seed: u64,
    /// The threads change only the speed.
    pub threads: usize,
    pub referee: Referee,
}

pub struct Tuned {
    /// Every value of the bot.
    pub values: Settings,
    /// The games that tuned them.
    pub games: u64,
    pub against_guesses: Margin,
    pub against_defaults: Margin,
}

/// Tunes for the game and rules of this table. `progress` hears the share of the work that is done.
pub fn tune(start: &dyn Table, request: &Request, progress: &(dyn Fn(f64) + Sync)) -> Result<Tuned> {
    let refusal = || Error::Refused(format!("{} has no values to tune", start.name()));
    let entry = registry::game(start.name()).ok_or_else(refusal)?;
    let tuning = entry.classic_tuning.as_ref().ok_or_else(refusal)?;
    let kind = &entry.bots(&Endgames::default()).into_iter().find(|kind| kind.name == BOT).ok_or_else(refusal)?;
    let pairs = request.games.unwrap_or(tuning.games) / MIN_GAMES * ROUNDS;
    if pairs == 0 {
        return Err(Error::Refused(format!("tuning {BOT} takes at least {MIN_GAMES} games")));
    }
    let trial = Trial { referee: request.referee, start, conditions: tuning.conditions, seed: request.seed };
    let guesses: Vec<&Guess> = tuning.guesses.iter().filter(|guess| guess.matters_under(&start.rules())).collect();
    let mut spsa = Spsa::new(guesses.iter().map(|guess| parameter(guess, kind)).collect(), pairs, request.seed);
    rescale(&mut spsa.parameters, &guesses);
    let guessed = spsa.values();
    thread_pool(request.threads)?.install(|| {
        while !spsa.is_done() {
            spsa.play_round(|[first, second], pair| {
                trial.pair([(kind, first), (kind, second)], pair).map(|it| it as f64)
            })?;
            rescale(&mut spsa.parameters, &guesses);
            progress(spsa.round as f64 / ROUNDS as f64 / 1.1);
        }
        let (tuned, fresh) = (spsa.values(), pairs..pairs * 21 / 20);
        let mut values = Options::resolve(&kind.options, &tuned)?.settings().clone();
        values.retain(|name, _| common_options(0).iter().all(|common| common.name != **name));
        Ok(Tuned {
            values,
            games: 2 * pairs,
            against_guesses: trial.compare([(kind, &tuned), (kind, &guessed)], fresh.clone(), &|| ())?,
            against_defaults: trial.compare([(kind, &tuned), (kind, &Settings::new())], fresh, &|| ())?,
        })
    })
}

fn parameter(guess: &Guess, kind: &BotKind) -> Parameter {
    let (bounds, is_whole) = match kind.options.iter().find(|spec| spec.name == guess.name).map(|spec| &spec.kind) {
        Some(&Kind::Integer { min, max }) => ([min as f64, max as f64], true),
        Some(&Kind::Number { min, max }) => ([min, max], false),
        _ => unreachable!("`{}` is a numeric option of the classic bot", guess.name),
    };
    Parameter { nudge: 2.0, ..Parameter::new(guess.name, guess.value, bounds, is_whole) }
}

/// Only the weights' ratios matter, so their common scale is held, and each is nudged in proportion to its size.
fn rescale(parameters: &mut [Parameter], guesses: &[&Guess]) {
    let mut weights: Vec<_> = parameters.iter_mut().zip(guesses).filter(|(_, guess)| guess.is_weight).collect();
    let scale = weights.iter().map(|(it, guess)| (it.value / guess.value).abs()).sum::<f64>() / weights.len() as f64;
    for (it, guess) in &mut weights {
        it.value /= scale;
        it.nudge = (0.25 * (it.value.abs() + guess.value.abs())).max(it.is_whole.into());
    }
}
