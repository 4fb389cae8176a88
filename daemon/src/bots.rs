//! The bots that a daemon has, by name and game.

use spielwerk_engine::{Bot, BotKind, registry};
use spielwerk_games::{
    Table,
    options::{Options, Settings},
    text::{excerpt, suggest},
};
use spielwerk_protocol::{Error, ErrorCode};

use crate::wire;

pub(crate) const DEFAULT_BOT: &str = "spielwerk";

pub(crate) struct Bots {
    /// Each with the game that it is for.
    kinds: Vec<(&'static str, BotKind)>,
}

impl Bots {
    /// Every bot that is there without being named on the command line.
    pub(crate) fn installed() -> Self {
        let of_game = |entry: &'static registry::Entry| entry.bots().into_iter().map(|kind| (entry.family.name, kind));
        Self { kinds: registry::games().flat_map(of_game).collect() }
    }

    pub(crate) fn names(&self) -> Vec<&str> {
        let mut names = Vec::new();
        for (_, kind) in &self.kinds {
            if !names.contains(&&*kind.name) {
                names.push(&*kind.name);
            }
        }
        names
    }

    /// A bot's form in each game that it plays.
    pub(crate) fn named(&self, name: &str) -> Result<Vec<(&'static str, &BotKind)>, Error> {
        let kinds: Vec<_> =
            self.kinds.iter().filter(|(_, kind)| kind.name == name).map(|(game, kind)| (*game, kind)).collect();
        if kinds.is_empty() {
            let message = format!("unknown bot `{}`{}", excerpt(name), suggest(name, self.names()));
            return Err(Error::new(ErrorCode::UnknownBot, message).at("bot"));
        }
        Ok(kinds)
    }

    pub(crate) fn find(&self, name: &str, game: &str) -> Result<&BotKind, Error> {
        let kind = self.named(name)?.into_iter().find(|(played, _)| *played == game);
        let refusal = || Error::new(ErrorCode::UnknownBot, format!("the bot `{name}` does not play {game}")).at("bot");
        kind.map(|(_, kind)| kind).ok_or_else(refusal)
    }
}

/// A bot for one game, with checked options.
#[derive(Clone)]
pub(crate) struct Choice {
    pub(crate) kind: BotKind,
    pub(crate) options: Options,
}

impl Choice {
    pub(crate) fn new(kind: &BotKind, given: &Settings) -> Result<Self, Error> {
        let options = Options::resolve(&kind.options, given).map_err(|error| wire::game_error(error).at("options"))?;
        Ok(Self { kind: kind.clone(), options })
    }

    pub(crate) fn create(&self, table: &dyn Table) -> Result<Box<dyn Bot>, Error> {
        (self.kind.create)(table, &self.options).map_err(wire::bot_error)
    }

    pub(crate) fn seed(&self) -> Option<u64> {
        self.options.value("seed").as_u64()
    }
}

/// A seed from the system, below 2^53.
pub(crate) fn fresh_seed() -> u64 {
    use rand::TryRng;
    rand::rngs::SysRng.try_next_u64().expect("the system has a source of random numbers") >> 11
}

/// A request's `seed`, or a fresh one.
pub(crate) fn seed(given: Option<u64>) -> Result<u64, Error> {
    let seed = given.unwrap_or_else(fresh_seed);
    if seed < 1 << 53 { Ok(seed) } else { Err(wire::bad_request("seed", "a seed must be below 2^53")) }
}
