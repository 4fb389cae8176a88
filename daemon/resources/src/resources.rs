//! The bots of one session, by name and game.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::Arc,
    time::{Duration, Instant},
};

use spielwerk_engine::{Bot, BotError, BotKind, Control, Endgames, Fault, registry};
use spielwerk_games::{
    GameState,
    options::Options,
    text::{excerpt, suggest},
};
use spielwerk_protocol::{Error, ErrorCode};

use crate::{
    guest,
    host::{Conditions, Host, Plugin, PluginStatus},
    location::{Location, check_name},
    spec::BotSpec,
    weights,
};

pub const DEFAULT_BOT: &str = "spielwerk";
/// How long a connection's other requests may be kept waiting while a job's plugin loads.
const LOAD_GLANCE: Duration = Duration::from_millis(50);

/// What a session plays with: the built-in bots, and any weights and endgame tables that you add.
///
/// Clones are cheap, and share what has been loaded. Each session of a process can have its own.
#[derive(Clone)]
pub struct Resources {
    bots: Arc<Vec<Listed>>,
    /// Those of the bots that play in other processes, by name.
    guests: Arc<BTreeMap<String, BotSpec>>,
    endgames: Endgames,
    host: Option<Arc<dyn Host>>,
}

/// A bot that is no plugin, in its form for one game.
#[derive(Clone)]
struct Listed {
    game: &'static str,
    kind: Arc<BotKind>,
    weights: Option<PathBuf>,
}

impl Default for Resources {
    /// The built-in bots alone.
    fn default() -> Self {
        Self::with_endgames(Endgames::default())
    }
}

impl Resources {
    /// The built-in bots, searching with the endgame tables that `spielwerk tables` has written to a folder.
    pub fn with_tables(folder: impl AsRef<Path>) -> Result<Self, Error> {
        let endgames = registry::endgames(folder.as_ref());
        endgames.map(Self::with_endgames).map_err(|error| Error::new(ErrorCode::BadFile, error.to_string()))
    }

    /// Adds a bot of that name, which is `spielwerk` with the weights that `spielwerk train` has written to a file.
    pub fn add_weights(&mut self, name: &str, file: impl AsRef<Path>) -> Result<(), Error> {
        self.check_new_name(name)?;
        let (game, kind) = weights::bot(name, file.as_ref(), &self.endgames)?;
        Arc::make_mut(&mut self.bots).push(Listed { game, kind: kind.into(), weights: Some(file.as_ref().into()) });
        Ok(())
    }

    fn with_endgames(endgames: Endgames) -> Self {
        let of_game = |entry: &'static registry::Entry| {
            let listed = |kind: BotKind| Listed { game: entry.family.name, kind: kind.into(), weights: None };
            entry.bots(&endgames).into_iter().map(listed)
        };
        Self {
            bots: Arc::new(registry::games().flat_map(of_game).collect()),
            guests: Arc::default(),
            endgames,
            host: None,
        }
    }
}

/// For Spielwerk's own crates.
#[doc(hidden)]
impl Resources {
    pub fn set_host(&mut self, host: Arc<dyn Host>) {
        self.host = Some(host);
    }

    /// Adds a bot for one game, under the name that its kind has.
    pub fn add_bot(&mut self, game: &'static str, kind: BotKind) {
        Arc::make_mut(&mut self.bots).push(Listed { game, kind: kind.into(), weights: None });
    }

    /// Lists a program, an entry's folder or another engine as a bot, and gives its name.
    pub fn add_guest(&mut self, spec: &BotSpec) -> Result<String, Error> {
        let refuse = |message: String| Error::new(ErrorCode::BadRequest, message);
        if let Location::Named(name) = &spec.location {
            return Err(refuse(format!("`{}` is no folder, and no KIND:WHERE such as exec:COMMAND", excerpt(name))));
        } else if spec.limits != Default::default() {
            return Err(refuse("only a match takes depth, nodes, movetime or tc as part of a bot".to_owned()));
        }
        let stem = spec.name().replace(|c: char| !c.is_alphanumeric() && !"-_.".contains(c), "_");
        let mut names = [stem.clone()].into_iter().chain((2..).map(|number| format!("{stem}_{number}")));
        let name = names.find(|name| self.built_in(name).next().is_none()).expect("the bots are finite");
        self.check_new_name(&name)?;
        let host = self.host.clone().ok_or_else(|| refuse(format!("this session cannot start `{}`", spec.location)))?;
        let (kind, games) = guest::kind(&name, spec, host).map(|(kind, games)| (Arc::new(kind), games))?;
        let listed = |game| Listed { game, kind: kind.clone(), weights: None };
        Arc::make_mut(&mut self.bots).extend(games.into_iter().map(listed));
        Arc::make_mut(&mut self.guests).insert(name.clone(), spec.clone());
        Ok(name)
    }

    /// The spec itself, or the one that its name stands for.
    fn resolve(&self, spec: BotSpec) -> BotSpec {
        let Location::Named(name) = &spec.location else { return spec };
        let Some(guest) = self.guests.get(name) else { return spec };
        let options = guest.options.clone().into_iter().chain(spec.options).collect();
        BotSpec { name: spec.name.or(Some(name.clone())), options, limits: spec.limits, ..guest.clone() }
    }

    pub fn check_new_name(&self, name: &str) -> Result<(), Error> {
        let is_free = self.built_in(name).next().is_none();
        let checked = if is_free { check_name(name) } else { Err(format!("there is a bot called `{name}` already")) };
        checked.map_err(|fault| Error::new(ErrorCode::BadRequest, fault))
    }

    pub fn host(&self) -> Option<&dyn Host> {
        self.host.as_deref()
    }

    pub fn endgames(&self) -> &Endgames {
        &self.endgames
    }

    /// The names of the bots that play in this process.
    pub fn built_in_names(&self) -> Vec<String> {
        unique(self.bots.iter().map(|bot| &bot.kind))
    }

    /// Every bot's name. This loads every plugin, and leaves out those that fail or take long.
    pub fn names(&self) -> Vec<String> {
        let plugins = self.host().map_or(Vec::new(), Host::plugins);
        unique(self.bots.iter().map(|bot| &bot.kind).chain(plugins.iter().map(|plugin| &plugin.kind)))
    }

    /// The file of the weights that the bot of that name was added with.
    pub fn weights_of(&self, name: &str) -> Option<&Path> {
        self.built_in(name).find_map(|bot| bot.weights.as_deref())
    }

    /// The plugin that the name means, if it means one.
    pub fn plugin(&self, name: &str) -> Option<Arc<Plugin>> {
        match self.plugin_status(name, None)? {
            PluginStatus::Loaded(plugin) => Some(plugin),
            PluginStatus::Loading(_) | PluginStatus::Failed(_) => None,
        }
    }

    /// Whether asking for that bot would have to wait for a plugin to load.
    pub fn is_loading(&self, name: &str) -> bool {
        matches!(self.plugin_status(name, Some(LOAD_GLANCE)), Some(PluginStatus::Loading(_)))
    }

    /// Whether the bot plays in this process. Only then is it known to play fair.
    pub fn is_built_in(&self, spec: &BotSpec) -> bool {
        matches!(&spec.location, Location::Named(name) if self.built_in(name).next().is_some() && !self.guests.contains_key(name))
    }

    /// A bot's form in each game that it plays.
    pub fn named(&self, name: &str) -> Result<Vec<(&'static str, Arc<BotKind>)>, Error> {
        let kinds: Vec<_> = self.built_in(name).map(|bot| (bot.game, bot.kind.clone())).collect();
        match self.plugin_status(name, None) {
            _ if !kinds.is_empty() => Ok(kinds),
            Some(PluginStatus::Loaded(plugin)) => {
                Ok(plugin.games.iter().map(|&game| (game, plugin.kind.clone())).collect())
            }
            Some(PluginStatus::Failed(failure)) => Err(Error::new(ErrorCode::BotFailed, failure)),
            Some(PluginStatus::Loading(_)) | None => {
                let hint = match name.contains(std::path::is_separator) {
                    true => "; `spielwerk match` takes a program as exec:COMMAND, and a library as plugin:PATH".into(),
                    false => suggest(name, self.names().iter().map(String::as_str)),
                };
                let message = format!("unknown bot `{}`{hint}", excerpt(name));
                Err(Error::new(ErrorCode::UnknownBot, message).at("bot"))
            }
        }
    }

    pub fn find(&self, name: &str, game: &str) -> Result<Arc<BotKind>, Error> {
        let kind = self.named(name)?.into_iter().find(|(played, _)| *played == game);
        let refusal = || Error::new(ErrorCode::UnknownBot, format!("the bot `{name}` does not play {game}")).at("bot");
        kind.map(|(_, kind)| kind).ok_or_else(refusal)
    }

    /// Starts a bot of any kind for the game and the rules of the state.
    pub fn start(
        &self,
        spec: &BotSpec,
        conditions: &Conditions,
        state: &dyn GameState,
        control: &Control,
    ) -> Result<Box<dyn Bot>, BotError> {
        let never_started = |message| BotError::Failed { cause: Fault::NeverStarted, message };
        match (&spec.location, self.host()) {
            (Location::Named(name), _) if self.is_built_in(spec) => {
                let kind = self.find(name, state.name()).map_err(|error| never_started(error.message))?;
                (kind.create)(state, &Options::resolve(&kind.options, &spec.options)?)
            }
            (_, Some(host)) => host.start(&self.resolve(spec.clone()), conditions, state, control),
            (location, None) => Err(never_started(format!("this session has no way to start `{location}`"))),
        }
    }

    fn built_in(&self, name: &str) -> impl Iterator<Item = &Listed> {
        self.bots.iter().filter(move |bot| bot.kind.name == name)
    }

    /// The built-in bots keep their names.
    fn plugin_status(&self, name: &str, patience: Option<Duration>) -> Option<PluginStatus> {
        let host = self.host().filter(|_| self.built_in(name).next().is_none())?;
        host.plugin(name, patience.map(|patience| Instant::now() + patience))
    }
}

fn unique<'a>(kinds: impl Iterator<Item = &'a Arc<BotKind>>) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    for kind in kinds {
        if !names.iter().any(|name| *name == kind.name) {
            names.push(kind.name.to_string());
        }
    }
    names
}
