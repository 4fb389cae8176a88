//! An option to tune, as the user gives it.

use serde_json::Value;
use spielwerk_games::{
    options::{Kind, Settings},
    text::excerpt,
};
use spielwerk_protocol::Error;
use spielwerk_resources::{BotSpec, ConfiguredBot, Location, Resources, wire::bad_request};
use spielwerk_train::spsa::Parameter;

/// These decide what a bot may spend, and more would always win.
const RESERVED: [&str; 8] = ["depth", "nodes", "movetime", "tc", "threads", "seed", "name", "bot"];

/// Reads `NAME=START,MIN,MAX`, and perhaps `,STEP`. The option is whole if the bot says so. For a bot that says
/// nothing, it is whole if all the numbers are written without a point.
pub fn parameter(text: &str, bot: &BotSpec, game: &str, resources: &Resources) -> Result<Parameter, Error> {
    let refusal = |fault: &str| bad_request("--param", format!("`{}` {fault}", excerpt(text)));
    let malformed = || refusal("is not NAME=START,MIN,MAX or NAME=START,MIN,MAX,STEP");
    let (name, list) = text.split_once('=').map(|(name, list)| (name.trim(), list)).ok_or_else(malformed)?;
    let numbers = list.split(',').map(|number| number.trim().parse().ok().filter(|number: &f64| number.is_finite()));
    let (start, min, max, step) = match numbers.collect::<Option<Vec<f64>>>().as_deref() {
        Some(&[start, min, max]) if !name.is_empty() => (start, min, max, None),
        Some(&[start, min, max, step]) if !name.is_empty() => (start, min, max, Some(step)),
        _ => return Err(malformed()),
    };
    if RESERVED.contains(&name) {
        return Err(refusal("names a limit or a setting of the match, which cannot be tuned"));
    }
    if !(min <= start && start <= max && min < max && (max - min).is_finite()) || step.is_some_and(|step| step <= 0.0) {
        return Err(refusal("needs MIN below MAX, START between them, and a STEP above 0"));
    }

    let kind = match &bot.location {
        Location::Named(bot) => Some(resources.find(bot, game)?),
        _ => None,
    };
    let declared = kind.iter().flat_map(|kind| &kind.options).find(|option| option.name == name);
    let is_whole =
        declared.map_or(!list.contains(['.', 'e', 'E']), |option| matches!(option.kind, Kind::Integer { .. }));
    if is_whole && [start, min, max].iter().any(|number| number.fract() != 0.0) {
        return Err(refusal("is an option that takes whole numbers"));
    }
    for (kind, bound) in kind.iter().flat_map(|kind| [(kind, min), (kind, max)]) {
        let value = if is_whole { Value::from(bound as i64) } else { bound.into() };
        ConfiguredBot::new(kind.clone(), &Settings::from_iter([(name.to_owned(), value)]))?;
    }
    let parameter = Parameter::new(name, start, [min, max], is_whole);
    Ok(Parameter { nudge: step.map_or(parameter.nudge, |step| step.max(is_whole.into())), ..parameter })
}
