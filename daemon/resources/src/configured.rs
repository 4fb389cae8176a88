//! A bot with checked options.

use std::{borrow::Cow, sync::Arc};

use spielwerk_engine::{Bot, BotKind, common_options};
use spielwerk_games::{
    GameState,
    options::{Options, Settings},
};
use spielwerk_protocol::Error;

use crate::{resources::Resources, wire};

type Load = dyn Fn() -> Result<ConfiguredBot, Error> + Send + Sync;

/// A bot for one game, with checked options.
#[derive(Clone)]
pub struct ConfiguredBot {
    pub kind: Arc<BotKind>,
    pub options: Options,
    /// Waits for the real bot, if this one stands in for a plugin that is still loading.
    load: Option<Arc<Load>>,
}

impl ConfiguredBot {
    pub fn new(kind: Arc<BotKind>, given: &Settings) -> Result<Self, Error> {
        let options = Options::resolve(&kind.options, given).map_err(|error| wire::game_error(error).at("options"))?;
        Ok(Self { kind, options, load: None })
    }

    /// A stand-in that knows only the options which every bot has, and leaves the wait for a plugin to the job.
    pub fn loading(resources: &Resources, name: &str, game: &'static str, mut given: Settings) -> Result<Self, Error> {
        let (resources, own_name, all) = (resources.clone(), name.to_owned(), given.clone());
        let load = move || Self::new(resources.find(&own_name, game)?, &all);
        let kind = BotKind {
            name: name.to_owned().into(),
            about: "".into(),
            unit: "".into(),
            options: common_options(0),
            create: Arc::new(|_, _| unreachable!("a stand-in is loaded first")),
        };
        given.retain(|name, _| kind.options.iter().any(|spec| spec.name == *name));
        Ok(Self { load: Some(Arc::new(load)), ..Self::new(kind.into(), &given)? })
    }

    pub fn loaded(&self) -> Result<Cow<'_, Self>, Error> {
        self.load.as_ref().map_or(Ok(Cow::Borrowed(self)), |load| load().map(Cow::Owned))
    }

    pub fn create(&self, state: &dyn GameState) -> Result<Box<dyn Bot>, Error> {
        let bot = self.loaded()?;
        (bot.kind.create)(state, &bot.options).map_err(wire::bot_error)
    }

    pub fn seed(&self) -> Option<u64> {
        self.options.value("seed").as_u64()
    }
}
