//! What the engine tells XBoard of itself, and the settings that XBoard then sends.

use anyhow::Result;
use spielwerk_protocol::{OptionInfo, OptionType};

use super::variant;
use crate::{
    session::Session,
    words::{number, plain},
};

const FEATURES: &str =
    "usermove=1 setboard=1 ping=1 highlight=1 analyze=1 playother=1 colors=0 draw=1 nps=0 sigint=0 sigterm=0";
/// The options that XBoard sets for all its engines, each with its feature.
const COMMON: [(&str, &str); 2] = [("hash", "memory"), ("threads", "smp")];
/// The part of `memory` that is not hash table.
const OTHER_MIB: u32 = 16;

pub(super) fn introduce(session: &mut Session, game: &str) -> Result<()> {
    let mut lines = vec![combo("bot", &session.bot, session.bots_of(game))];
    let is_own = |option: &&OptionInfo| COMMON.iter().all(|(name, _)| option.name != *name);
    lines.extend(session.bot_options(game).iter().filter(is_own).map(describe));
    let options =
        String::from_iter(lines.iter().map(|line| format!("feature option=\"{}\"\n", line.replace('"', "'"))));
    // XBoard always sends its values, which would overrule those of the command line.
    let common = COMMON.map(|(option, feature)| format!("{feature}={}", u8::from(!session.has_option_set(option))));
    let (name, variants, common) = (session.name(), variant::names().join(","), common.join(" "));
    session.say(format_args!("{options}feature myname=\"{name}\" variants=\"{variants}\" {FEATURES} {common} done=1"))
}

/// The bot's option and its value, for XBoard's `option`, `memory` or `cores`.
pub(super) fn read_setting<'a>(command: &str, text: &'a str) -> Result<(&'a str, String)> {
    Ok(match command {
        "memory" => ("hash", number::<u32>(text, command)?.saturating_sub(OTHER_MIB).max(1).to_string()),
        "cores" => ("threads", text.to_owned()),
        _ => text.split_once('=').map_or((text, String::new()), |(name, value)| (name, value.to_owned())),
    })
}

fn describe(option: &OptionInfo) -> String {
    let (name, value) = (&option.name, plain(&option.default));
    // XBoard's numbers are C's `int`.
    let bound = |bound: &Option<serde_json::Number>| i32::try_from(bound.as_ref()?.as_i64()?).ok();
    match (option.kind, bound(&option.min), bound(&option.max)) {
        (OptionType::Boolean, ..) => format!("{name} -check {}", u8::from(option.default == true)),
        (OptionType::Choice, ..) if !value.is_empty() => combo(name, &value, option.choices.iter().flatten()),
        (OptionType::Integer, Some(min), Some(max)) if !value.is_empty() => format!("{name} -spin {value} {min} {max}"),
        _ => format!("{name} -string {value}"),
    }
}

fn combo(name: &str, value: &str, choices: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mark = |choice: &str| format!("{}{choice}", if choice == value { "*" } else { "" });
    format!("{name} -combo {}", Vec::from_iter(choices.into_iter().map(|choice| mark(choice.as_ref()))).join(" /// "))
}
