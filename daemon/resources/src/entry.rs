//! Naming a bot by its folder.

use std::path::Path;

use crate::{location::Location, resources::Resources, spec::BotSpec};

#[doc(hidden)]
impl Resources {
    /// Makes a name that is no bot's, but a folder's, mean the entry in it. This is for a command line: a request must
    /// never start what it names by a path.
    pub fn locate(&self, spec: BotSpec) -> BotSpec {
        match &spec.location {
            Location::Named(name)
                if Path::new(name).is_dir()
                    && (name.contains(std::path::is_separator) || self.named(name).is_err()) =>
            {
                BotSpec { location: Location::Entry(name.into()), ..spec }
            }
            _ => spec,
        }
    }
}
