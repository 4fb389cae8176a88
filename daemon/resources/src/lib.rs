//! Internals of Spielwerk: from the names and numbers of a request to checked games, bots and limits, and back.
//!
//! [`Resources`] has the bots of one session. A bot in another process is started by a [`Host`], which this crate only
//! declares, so that everything built on it also builds where there are no processes.

pub mod bounds;
mod configured;
mod entry;
mod guest;
mod host;
pub mod limits;
mod location;
pub mod lookup;
mod program;
mod resources;
mod sandbox;
pub mod settings;
pub mod settings_file;
mod spec;
pub mod weights;
pub mod wire;
pub mod words;

pub use configured::ConfiguredBot;
pub use guest::NO_SCORE;
pub use host::{Conditions, Host, Log, Plugin, PluginStatus};
pub use location::{Location, check_name, name_of_library};
pub use program::Program;
pub use resources::{DEFAULT_BOT, Resources};
pub use sandbox::Sandbox;
pub use spec::{BotSpec, Build, MAX_NAME_CHARS};
