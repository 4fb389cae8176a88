//! A plugin as one of the daemon's bots.

use std::{path::Path, sync::Arc};

use spielwerk_engine::{Bot, BotError, BotKind, Evaluation, Fault, Report, Task};
use spielwerk_games::{Error, Table, options::Options};

use super::{HostEvaluation, Manifest, patience, program};
use crate::{
    external::{Endpoint, ExternalBot, Setup},
    settings::lasting,
};

struct PluginBot(ExternalBot);

pub(super) fn kind(name: &str, library: &Path, manifest: &Manifest) -> BotKind {
    let (own_name, library) = (name.to_owned(), library.to_owned());
    let create = move |_: &dyn Table, options: &Options| {
        let endpoint = Endpoint::Program(program(&library, HostEvaluation::Lent, options.settings()));
        let setup =
            Setup { patience: patience(), options: lasting(options.settings()), ..Setup::new(&own_name, endpoint) };
        Ok(Box::new(PluginBot(ExternalBot::new(setup))) as Box<dyn Bot>)
    };
    BotKind {
        name: name.to_owned().into(),
        about: manifest.about.clone().into(),
        unit: manifest.unit.clone().into(),
        options: manifest.options.clone(),
        create: Arc::new(create),
    }
}

impl Bot for PluginBot {
    fn go(&mut self, table: &dyn Table, task: &Task<'_>, progress: &mut dyn FnMut(Report)) -> Result<Report, BotError> {
        self.0.go(table, task, progress).map_err(excuse)
    }

    fn evaluate(&mut self, table: &dyn Table) -> Result<Evaluation, BotError> {
        self.0.evaluate(table).map_err(excuse)
    }

    fn forget(&mut self) {
        self.0.forget();
    }
}

/// Meeting the cap on moves is the position's fault, as it is for a built-in bot.
fn excuse(error: BotError) -> BotError {
    match error {
        BotError::Failed { cause: Fault::Refused, message } if message.ends_with(&Error::TooManyMoves.to_string()) => {
            Error::TooManyMoves.into()
        }
        other => other,
    }
}
