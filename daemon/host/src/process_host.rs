//! From a bot's spec to its running process.

use std::{
    fmt::Display,
    path::{Path, PathBuf},
    sync::Arc,
    time::{Duration, Instant},
};

use spielwerk_engine::{Bot, BotError, Control, Fault};
use spielwerk_games::GameState;
use spielwerk_resources::{BotSpec, Conditions, Host, Location, Plugin, PluginStatus, settings::text_of};

use crate::{
    entry::{Files, Snapshot},
    external::{Endpoint, ExternalBot, Patience, Setup},
    foreign, os,
    plugin::{Allowance, Catalogue, HostEvaluation},
    sandbox::Cell,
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

    /// Where a bot that is not built in turns out to be, and how to reach it. An entry is built first, unless it has
    /// been, and is then a program or a library.
    pub fn prepare(
        &self,
        spec: &BotSpec,
        evaluation: HostEvaluation,
        control: &Control,
    ) -> Result<(Location, Setup), BotError> {
        let name = spec.name();
        let failed = |cause: &dyn Display| {
            let message = format!("the bot `{name}` did not start: {cause}");
            BotError::Failed { cause: Fault::NeverStarted, message }
        };
        let lends_evaluation = spec.host_eval.unwrap_or(evaluation == HostEvaluation::Lent);
        let (spec, cell) = match &spec.location {
            Location::Entry(folder) => {
                let snapshot = Snapshot::of(folder, spec.build.program.as_deref()).map_err(|error| failed(&error))?;
                let entry = snapshot.build(spec.sandbox, control).map_err(|problem| failed(&problem))?;
                (entry.resolve(spec), entry.cell(folder, lends_evaluation))
            }
            Location::Named(plugin) => match self.plugin(plugin, None) {
                Some(PluginStatus::Loaded(plugin)) => {
                    let location = Location::Plugin(plugin.path.clone());
                    return self.prepare(&BotSpec { name: Some(name), location, ..spec.clone() }, evaluation, control);
                }
                _ => return Err(failed(&"its plugin does not load")),
            },
            location => {
                let cell = spec.sandbox.map(|limits| Cell::of(limits, location, lends_evaluation));
                (spec.clone(), cell.transpose().map_err(|error| failed(&error))?)
            }
        };
        let evaluation = if lends_evaluation { HostEvaluation::Lent } else { HostEvaluation::Denied };
        let setup = match (cell, &spec.location) {
            (Some(cell), _) => Setup::new(&name, Endpoint::Sandbox(cell.into())),
            (
                _,
                Location::Exec(program) | Location::Ugi(program) | Location::Hub(program) | Location::Ubgi(program),
            ) => Setup::new(&name, Endpoint::Program(program.clone())),
            (_, Location::Tcp(address) | Location::Gnubg(address) | Location::Dxp(address)) => {
                Setup::new(&name, Endpoint::Tcp(address.clone()))
            }
            (_, Location::Plugin(library)) => self.allowance.setup(&name, library, evaluation, &spec.options),
            (_, Location::Named(_) | Location::Entry(_)) => unreachable!("these have been resolved"),
        };
        let BotSpec { location, mut options, token, .. } = spec;
        let bot = options.shift_remove("bot").map(|bot| text_of(&bot));
        Ok((location, Setup { token, bot, options, ..setup }))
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
        state: &dyn GameState,
        control: &Control,
    ) -> Result<Box<dyn Bot>, BotError> {
        let Conditions { host_eval, time_margin, stall_time, log } = conditions.clone();
        let evaluation = if host_eval { HostEvaluation::Lent } else { HostEvaluation::Denied };
        let patience = Patience { margin: time_margin, grace: GRACE, stall: stall_time, ..Patience::default() };
        let (location, setup) = self.prepare(spec, evaluation, control)?;
        let setup = Setup { patience, log, ..setup };
        if let Some(protocol) = foreign::protocol(&location) {
            return (protocol.start)(setup, state, control);
        }
        let mut bot = ExternalBot::new(setup);
        bot.start(control)?;
        Ok(Box::new(bot))
    }

    fn digest_of_entry(&self, folder: &Path) -> Option<String> {
        Files::list(folder).and_then(|files| files.digest()).ok()
    }

    fn thread_time(&self) -> Duration {
        os::thread_time()
    }
}
