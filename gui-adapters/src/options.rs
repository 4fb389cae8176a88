//! The bot and the options that a peer asks for, in whatever order it sends them.

use anyhow::Result;
use serde_json::Value;
use spielwerk_protocol::{OptionInfo, OptionType, Settings};

use crate::{
    refusal::{refusal, refuse},
    session::Session,
    words::{first_word, plain, switch},
};

/// Managers write these with capitals. Any other name is taken as it is, since a plugin's option may have capitals.
const COMMON: [&str; 4] = ["bot", "hash", "threads", "seed"];

/// An option means nothing until the bot is known, so each waits for [`apply`](Self::apply) and outlasts a change of bot.
#[derive(Default)]
pub(crate) struct BotOptions {
    /// The bot comes first.
    wishes: Vec<Wish>,
}

struct Wish {
    name: String,
    value: String,
    is_pending: bool,
    /// Why the value was refused.
    fault: Option<String>,
}

impl BotOptions {
    /// Notes the bot if the name is `bot`, and else one of its options. An empty value restores the default.
    pub(crate) fn set(&mut self, name: &str, value: &str) {
        let name = COMMON.into_iter().find(|common| common.eq_ignore_ascii_case(name)).unwrap_or(name);
        self.wishes.retain(|wish| wish.name != name);
        let wish = Wish { name: name.to_owned(), value: value.to_owned(), is_pending: true, fault: None };
        if name == "bot" {
            self.wishes.iter_mut().for_each(|wish| wish.is_pending = true);
            self.wishes.insert(0, wish);
        } else {
            self.wishes.push(wish);
        }
    }

    /// Passes on what has been noted, and returns the daemon's complaints.
    pub(crate) fn apply(&mut self, session: &mut Session) -> Result<Vec<String>> {
        let mut complaints = Vec::new();
        for wish in self.wishes.iter_mut().filter(|wish| wish.is_pending) {
            let kind = session.option_type(&wish.name);
            let complaint = refusal(wish.send(session, kind))?.err();
            // Managers send the same options to all their engines, so one that the bot lacks is no reason not to play.
            wish.fault = complaint.clone().filter(|_| kind.is_some() || wish.name == "bot");
            wish.is_pending = false;
            complaints.extend(complaint);
        }
        self.wishes.retain(|wish| wish.name == "bot" || session.any_bot_has(&wish.name));
        Ok(complaints)
    }

    /// Refuses to play as another bot, or at another strength, than the peer believes.
    pub(crate) fn check(&self) -> Result<()> {
        self.wishes.iter().find_map(|wish| wish.fault.as_deref()).map_or(Ok(()), |fault| Err(refuse(fault)))
    }
}

impl Wish {
    fn send(&self, session: &mut Session, kind: Option<OptionType>) -> Result<()> {
        let Self { name, value, .. } = self;
        let value = match kind {
            _ if name == "bot" => return session.set_option(Some(value.clone()), Settings::new()),
            _ if value.is_empty() => Value::Null,
            Some(OptionType::Boolean) => switch(value, name)?.into(),
            Some(OptionType::Text | OptionType::Choice) => value.as_str().into(),
            _ => serde_json::from_str(value).unwrap_or_else(|_| value.as_str().into()),
        };
        session.set_option(None, Settings::from_iter([(name.clone(), value)]))
    }
}

/// The name and the value after UCI's `setoption`, which UGI and UBGI have taken over.
pub(crate) fn read_setoption(text: &str) -> Result<(&str, &str)> {
    let (keyword, rest) = first_word(text);
    let (name, rest) = first_word(rest);
    match (keyword, first_word(rest)) {
        ("name", ("value", "<empty>")) => Ok((name, "")),
        ("name", ("value" | "", value)) => Ok((name, value)),
        _ => Err(refuse("expected `setoption name NAME value VALUE`")),
    }
}

/// UCI's `option` line.
pub(crate) fn declare(option: &OptionInfo) -> String {
    let (name, default) = (&option.name, plain(&option.default));
    match (option.kind, &option.min, &option.max) {
        _ if default.is_empty() => format!("option name {name} type string default <empty>"),
        (OptionType::Boolean, ..) => format!("option name {name} type check default {default}"),
        (OptionType::Choice, ..) => declare_combo(name, &default, option.choices.iter().flatten()),
        (OptionType::Integer, Some(min), Some(max)) => {
            format!("option name {name} type spin default {default} min {min} max {max}")
        }
        _ => format!("option name {name} type string default {default}"),
    }
}

pub(crate) fn declare_combo(name: &str, default: &str, choices: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let choices = String::from_iter(choices.into_iter().map(|choice| format!(" var {}", choice.as_ref())));
    format!("option name {name} type combo default {default}{choices}")
}
