//! The bot that a connection keeps from one search to the next.

use spielwerk_engine::Bot;
use spielwerk_games::GameState;
use spielwerk_protocol::{Error, ErrorCode, Settings};
use spielwerk_resources::{ConfiguredBot, settings::lasting};

use crate::{daemon::Daemon, pool::Lease};

/// What makes two requests mean the same bot.
#[derive(PartialEq)]
struct Identity {
    bot: String,
    game: &'static str,
    rules: Settings,
    options: Settings,
}

pub(crate) struct BotMemory {
    kept: Option<(Identity, Box<dyn Bot>)>,
    hash: Lease,
}

impl BotMemory {
    pub(crate) fn new(daemon: &Daemon) -> Self {
        Self { kept: None, hash: daemon.hash.empty_lease() }
    }

    pub(crate) fn forget(&mut self) {
        if let Some((_, bot)) = &mut self.kept {
            bot.forget();
        }
    }

    /// The last search's bot if it is the same, else a new one in its place.
    pub(super) fn bot(&mut self, configured: &ConfiguredBot, state: &dyn GameState) -> Result<&mut dyn Bot, Error> {
        let configured = configured.loaded()?;
        let options = lasting(configured.options.settings());
        let identity =
            Identity { bot: configured.kind.name.to_string(), game: state.name(), rules: state.rules(), options };
        if self.kept.as_ref().is_none_or(|(kept, _)| *kept != identity) {
            let (bot, mebibytes) = (configured.create(state)?, configured.options.integer("hash"));
            if !self.hash.resize(mebibytes) {
                return Err(no_hash_memory(mebibytes).at("options.hash"));
            }
            self.kept = Some((identity, bot));
        }
        Ok(&mut *self.kept.as_mut().expect("a bot has just been kept").1)
    }
}

pub(super) fn no_hash_memory(mebibytes: usize) -> Error {
    Error::new(ErrorCode::Busy, format!("{mebibytes} MiB of hash memory are more than the daemon has free"))
}
