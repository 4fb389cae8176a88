//! From a bot's spec to its running process.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
    time::{Duration, Instant},
};

use spielwerk_engine::{Bot, BotError, Control, Fault};
use spielwerk_games::Table;
use spielwerk_resources::{BotSpec, Conditions, Host, Location, Plugin, PluginStatus, settings::text_of};

use crate::{
    external::{Endpoint, ExternalBot, Patience, Setup},
    foreign::{ForeignBot, Gnubg, Hub, Ugi},
    os,
    plugin::{Allowance, Catalogue, HostEvaluation},
};

/// A bot that is past its margin has lost anyway. This much more tells one that is late from one that hangs.
const GRACE: Duration = Duration::from_millis(300);

/// The plugins and the programs of this machine.
pub struct ProcessHost {
    pub catalogue: Catalogue,
    pub allowance: Allowance,
}

impl ProcessHost {
    /// `plugins` are libraries beyond those in the usual folders, each with its name if it is to have another.
    pub fn new(plugins: &[(Option<String>, PathBuf)], allowance: Allowance) -> Result<Self, String> {
        Ok(Self { catalogue: Catalogue::new(plugins, allowance)?, allowance })
    }

    /// How to reach a bot that is not built in.
    pub fn setup(&self, spec: &BotSpec, evaluation: HostEvaluation) -> Result<Setup, BotError> {
        let name = spec.name();
        let hosted = |library: &Path| self.allowance.setup(&name, library, evaluation, &spec.options);
        let setup = match &spec.location {
            Location::Exec(program) | Location::Ugi(program) | Location::Hub(program) => {
                Setup::new(&name, Endpoint::Program(program.clone()))
            }
            Location::Tcp(address) | Location::Gnubg(address) => Setup::new(&name, Endpoint::Tcp(address.clone())),
            Location::Plugin(library) => hosted(library),
            Location::Named(plugin) => match self.plugin(plugin, None) {
                Some(PluginStatus::Loaded(plugin)) => hosted(&plugin.path),
                _ => {
                    let message = format!("the bot `{name}` did not start: its plugin does not load");
                    return Err(BotError::Failed { cause: Fault::NeverStarted, message });
                }
            },
        };
        let mut options = spec.options.clone();
        let bot = options.shift_remove("bot").map(|bot| text_of(&bot));
        Ok(Setup { token: spec.token.clone(), bot, options, ..setup })
    }
}

impl Host for ProcessHost {
    fn plugin(&self, name: &str, deadline: Option<Instant>) -> Option<PluginStatus> {
        self.catalogue.find(name, deadline)
    }

    fn plugins(&self) -> Vec<Arc<Plugin>> {
        self.catalogue.loaded()
    }

    fn start(
        &self,
        spec: &BotSpec,
        conditions: &Conditions,
        table: &dyn Table,
        control: &Control,
    ) -> Result<Box<dyn Bot>, BotError> {
        let Conditions { host_eval, time_margin, stall_time, log } = conditions.clone();
        let evaluation = if host_eval { HostEvaluation::Lent } else { HostEvaluation::Denied };
        let patience = Patience { margin: time_margin, grace: GRACE, stall: stall_time, ..Patience::default() };
        let setup = Setup { patience, log, ..self.setup(spec, evaluation)? };
        Ok(match spec.location {
            Location::Ugi(_) => Box::new(ForeignBot::<Ugi>::start(setup, table, control)?),
            Location::Hub(_) => Box::new(ForeignBot::<Hub>::start(setup, table, control)?),
            Location::Gnubg(_) => Box::new(ForeignBot::<Gnubg>::start(setup, table, control)?),
            Location::Named(_) | Location::Plugin(_) | Location::Exec(_) | Location::Tcp(_) => {
                let mut bot = ExternalBot::new(setup);
                bot.start(control)?;
                Box::new(bot)
            }
        })
    }

    fn thread_time(&self) -> Duration {
        os::thread_time()
    }
}
