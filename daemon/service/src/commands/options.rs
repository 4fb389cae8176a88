//! Which bot a request means, and with which options.

use std::sync::Arc;

use spielwerk_engine::BotKind;
use spielwerk_protocol::{DefaultBot, Error, SetOption, Settings, make};
use spielwerk_resources::{ConfiguredBot, DEFAULT_BOT, Resources};

use super::Session;

impl Session {
    pub(crate) fn set_option(&mut self, request: &SetOption, resources: &Resources) -> Result<DefaultBot, Error> {
        let bot = self.bot_name(request.bot.as_deref()).to_owned();
        let kinds = resources.named(&bot)?;
        let mut options = self.options.get(&bot).cloned().unwrap_or_default();
        for (name, value) in request.options.iter().flatten() {
            // A bot has other options in each game. One that some game has is checked for every game that has it.
            let mut having: Vec<&Arc<BotKind>> =
                kinds.iter().map(|(_, kind)| kind).filter(|kind| has(kind, name)).collect();
            if having.is_empty() {
                let current =
                    kinds.iter().find(|(game, _)| self.current.as_ref().is_some_and(|state| state.name() == *game));
                having.push(&current.unwrap_or(&kinds[0]).1);
            } else if value.is_null() {
                options.remove(name);
                continue;
            }
            let alone = Settings::from_iter([(name.clone(), value.clone())]);
            having.into_iter().try_for_each(|kind| ConfiguredBot::new(kind.clone(), &alone).map(drop))?;
            options.extend(alone);
        }
        self.options.insert(bot.clone(), options.clone());
        self.default_bot = Some(bot.clone());
        Ok(make!(DefaultBot { bot, options }))
    }

    /// The request's options lie over those that were set for that bot and that it has in this game.
    pub(super) fn choose_bot(
        &self,
        resources: &Resources,
        game: &'static str,
        name: Option<&str>,
        given: Option<&Settings>,
    ) -> Result<ConfiguredBot, Error> {
        let name = self.bot_name(name);
        if resources.is_loading(name) {
            // Nothing can have been set for a plugin that has never loaded.
            return ConfiguredBot::loading(resources, name, game, given.cloned().unwrap_or_default());
        }
        let kind = resources.find(name, game)?;
        let standing = self.options.get(&*kind.name).into_iter().flatten().filter(|(name, _)| has(&kind, name));
        let options = standing.chain(given.into_iter().flatten()).map(|(name, value)| (name.clone(), value.clone()));
        ConfiguredBot::new(kind.clone(), &options.collect())
    }

    fn bot_name<'a>(&'a self, given: Option<&'a str>) -> &'a str {
        given.or(self.default_bot.as_deref()).unwrap_or(DEFAULT_BOT)
    }
}

fn has(kind: &BotKind, option: &str) -> bool {
    kind.options.iter().any(|spec| spec.name == option)
}
