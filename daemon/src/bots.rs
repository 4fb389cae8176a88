//! The bots that a daemon has, by name and game.

use std::{
    borrow::Cow,
    path::Path,
    sync::Arc,
    time::{Duration, Instant},
};

use spielwerk_engine::{Bot, BotKind, common_options, registry};
use spielwerk_games::{
    Table,
    options::{Options, Settings},
    text::{excerpt, suggest},
};
use spielwerk_protocol::{Error, ErrorCode};

use crate::{
    plugin::{Status, catalogue},
    trained, wire,
};

pub(crate) const DEFAULT_BOT: &str = "spielwerk";
/// How long a connection's other requests may be kept waiting while a job's plugin loads.
const LOAD_GLANCE: Duration = Duration::from_millis(50);

/// The built-in bots, and behind them this process's plugins.
pub(crate) struct Bots {
    /// The built-in ones, each with the game that it is for.
    kinds: Vec<(&'static str, BotKind)>,
}

impl Bots {
    pub(crate) fn installed() -> Self {
        let of_game = |entry: &'static registry::Entry| {
            entry.bots(trained::endgames()).into_iter().map(|kind| (entry.family.name, kind))
        };
        Self { kinds: registry::games().flat_map(of_game).collect() }
    }

    /// With those of `--weights`, which like plugins may be given after a daemon has started.
    fn kinds(&self) -> impl Iterator<Item = (&'static str, &BotKind)> {
        let own = self.kinds.iter().map(|(game, kind)| (*game, kind));
        own.chain(trained::given().iter().map(|bot| (bot.game, &bot.kind)))
    }

    pub(crate) fn built_in_names(&self) -> Vec<&str> {
        unique(self.kinds().map(|(_, kind)| &*kind.name))
    }

    /// It loads every plugin, and leaves out those that fail or take long.
    pub(crate) fn names(&self) -> Vec<&str> {
        let plugins = catalogue::loaded().into_iter().map(|plugin| &*plugin.kind.name);
        unique(self.built_in_names().into_iter().chain(plugins))
    }

    /// The file of the plugin that goes by that name.
    pub(crate) fn library(&self, name: &str) -> Option<&'static Path> {
        match self.built_in(name).is_empty().then(|| catalogue::find(name, None))?? {
            Status::Loaded(plugin) => Some(&plugin.path),
            Status::Loading(_) | Status::Failed(_) => None,
        }
    }

    /// Whether asking for that bot would have to wait for a plugin to load.
    pub(crate) fn is_loading(&self, name: &str) -> bool {
        let deadline = || Some(Instant::now() + LOAD_GLANCE);
        self.built_in(name).is_empty() && matches!(catalogue::find(name, deadline()), Some(Status::Loading(_)))
    }

    fn built_in(&self, name: &str) -> Vec<(&'static str, &BotKind)> {
        self.kinds().filter(|(_, kind)| kind.name == name).collect()
    }

    /// A bot's form in each game that it plays.
    pub(crate) fn named(&self, name: &str) -> Result<Vec<(&'static str, &BotKind)>, Error> {
        let kinds = self.built_in(name);
        if !kinds.is_empty() {
            return Ok(kinds);
        }
        match catalogue::find(name, None) {
            Some(Status::Loaded(plugin)) => {
                Ok(plugin.manifest.games.iter().map(|&game| (game, &plugin.kind)).collect())
            }
            Some(Status::Failed(failure)) => Err(Error::new(ErrorCode::BotFailed, failure)),
            Some(Status::Loading(_)) | None => {
                let hint = match name.contains('/') {
                    true => "; `spielwerk match` takes a program as exec:COMMAND, and a library as plugin:PATH".into(),
                    false => suggest(name, self.names()),
                };
                let message = format!("unknown bot `{}`{hint}", excerpt(name));
                Err(Error::new(ErrorCode::UnknownBot, message).at("bot"))
            }
        }
    }

    pub(crate) fn find(&self, name: &str, game: &str) -> Result<&BotKind, Error> {
        let kind = self.named(name)?.into_iter().find(|(played, _)| *played == game);
        let refusal = || Error::new(ErrorCode::UnknownBot, format!("the bot `{name}` does not play {game}")).at("bot");
        kind.map(|(_, kind)| kind).ok_or_else(refusal)
    }
}

fn unique<'a>(all: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut names = Vec::new();
    for name in all {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    names
}

type Settle = dyn Fn() -> Result<Choice, Error> + Send + Sync;

/// A bot for one game, with checked options.
#[derive(Clone)]
pub(crate) struct Choice {
    pub(crate) kind: BotKind,
    pub(crate) options: Options,
    /// Waits for the real choice, if this one stands in for a plugin that is still loading.
    settle: Option<Arc<Settle>>,
}

impl Choice {
    pub(crate) fn new(kind: &BotKind, given: &Settings) -> Result<Self, Error> {
        let options = Options::resolve(&kind.options, given).map_err(|error| wire::game_error(error).at("options"))?;
        Ok(Self { kind: kind.clone(), options, settle: None })
    }

    /// A stand-in that knows only the options which every bot has, and leaves the wait for a plugin to the job.
    pub(crate) fn loading(name: &str, game: &'static str, mut given: Settings) -> Result<Self, Error> {
        let (own_name, all) = (name.to_owned(), given.clone());
        let settle = move || Self::new(Bots::installed().find(&own_name, game)?, &all);
        let kind = BotKind {
            name: name.to_owned().into(),
            about: "".into(),
            unit: "".into(),
            options: common_options(0),
            create: Arc::new(|_, _| unreachable!("a stand-in is settled first")),
        };
        given.retain(|name, _| kind.options.iter().any(|spec| spec.name == *name));
        Ok(Self { settle: Some(Arc::new(settle)), ..Self::new(&kind, &given)? })
    }

    pub(crate) fn settled(&self) -> Result<Cow<'_, Self>, Error> {
        self.settle.as_ref().map_or(Ok(Cow::Borrowed(self)), |settle| settle().map(Cow::Owned))
    }

    pub(crate) fn create(&self, table: &dyn Table) -> Result<Box<dyn Bot>, Error> {
        let choice = self.settled()?;
        (choice.kind.create)(table, &choice.options).map_err(wire::bot_error)
    }

    pub(crate) fn seed(&self) -> Option<u64> {
        self.options.value("seed").as_u64()
    }
}
