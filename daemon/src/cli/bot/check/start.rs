//! Starting the bot under test, and learning which games it claims.

use anyhow::Result;
use serde_json::Value;
use spielwerk_engine::{Bot, Control, registry};
use spielwerk_host::{
    external::{ExternalBot, Setup},
    foreign::{self, Protocol},
};
use spielwerk_protocol::Settings;
use spielwerk_resources::{Location, lookup};

use crate::complaint::bad_input;

const NO_GAME: &str = "it claims none of the games";

pub(super) struct Started {
    pub(super) bot: Box<dyn Bot>,
    pub(super) called: String,
    /// Those that were chosen, or else those that it claims. There is one at least.
    pub(super) games: Vec<&'static str>,
    pub(super) rules: Settings,
}

/// The inner error is the bot's fault.
pub(super) fn start(setup: Setup, location: &Location, chosen: Vec<&'static str>) -> Result<Result<Started, String>> {
    match foreign::protocol(location) {
        Some(protocol) => start_foreign(&setup, location, &protocol, chosen),
        None => Ok(start_external(setup, chosen)),
    }
}

fn start_external(setup: Setup, chosen: Vec<&'static str>) -> Result<Started, String> {
    let (inner, mut bot) = (setup.bot.clone(), ExternalBot::new(setup));
    let greeting = bot.start(&Control::default()).map_err(|failure| failure.to_string())?;
    let games = if chosen.is_empty() { claimed_games(greeting, inner.as_deref()) } else { chosen };
    let called = inner.as_deref().or(greeting["name"].as_str()).unwrap_or("it").to_owned();
    if games.is_empty() {
        Err(NO_GAME.to_owned())
    } else {
        Ok(Started { bot: Box::new(bot), called, games, rules: Settings::new() })
    }
}

/// A daemon lists games for each of its bots, and any other bot may give `games`. One that does not claims them all.
fn claimed_games(greeting: &Value, inner: Option<&str>) -> Vec<&'static str> {
    let listed = greeting["bots"].as_array().and_then(|bots| bots.iter().find(|bot| bot["name"].as_str() == inner));
    let claims = listed.unwrap_or(greeting)["games"].as_array();
    let is_claimed =
        |game: &&str| claims.is_none_or(|claims| claims.iter().any(|claim| claim == game || claim["name"] == *game));
    registry::games().map(|entry| entry.family.name).filter(is_claimed).collect()
}

fn start_foreign(
    setup: &Setup,
    location: &Location,
    protocol: &Protocol,
    mut games: Vec<&'static str>,
) -> Result<Result<Started, String>> {
    if games.is_empty() {
        let claims = match (protocol.games)(setup) {
            Ok(claims) => {
                claims.ok_or_else(|| bad_input("the engine does not say what it plays; name it with --game"))?
            }
            Err(failure) => return Ok(Err(failure.to_string())),
        };
        games
            .extend(registry::games().map(|entry| entry.family.name).filter(|game| claims.iter().any(|it| it == game)));
    }
    let Some(first) = games.first() else { return Ok(Err(NO_GAME.to_owned())) };
    let bot = location.try_likely_rules(|rules| {
        let state = lookup::open(first, rules, None).map_err(|error| error.message)?;
        (protocol.start)(setup.clone(), &*state, &Control::default()).map_err(|failure| failure.to_string())
    });
    Ok(bot.map(|(rules, bot)| Started { bot, called: "it".to_owned(), games, rules }))
}
