//! One of a match's bots on this machine, and the files that it is made of.

use std::{
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
};

use spielwerk_protocol::Error;

use super::{Source, Spec, digest};
use crate::{
    bots::{Bots, Choice},
    external::Program,
    trained,
};

/// A bot that has been found and whose options have been checked, as far as that can be done without starting it.
#[derive(Clone)]
pub(crate) struct Seat {
    pub(crate) name: String,
    pub(crate) spec: Spec,
    /// For one of the daemon's own bots, and its file if it is a plugin.
    pub(crate) choice: Option<Choice>,
    pub(crate) library: Option<PathBuf>,
    /// Where the standard error of a bot outside it goes.
    pub(crate) log: Option<PathBuf>,
}

impl Seat {
    pub(crate) fn new(name: String, spec: Spec, bots: &Bots, game: &str) -> Result<Self, Error> {
        let choice = match &spec.source {
            Source::Named(bot) => Some(Choice::new(bots.find(bot, game)?, &spec.options)?),
            _ => None,
        };
        let library = choice.as_ref().and_then(|choice| bots.library(&choice.kind.name)).map(Path::to_owned);
        Ok(Self { name, spec, choice, library, log: None })
    }

    /// The bot, if it plays in this process.
    pub(super) fn inside(&self) -> Option<&Choice> {
        self.choice.as_ref().filter(|_| self.library.is_none())
    }

    /// A digest of the files that the bot is made of. A remote one has none.
    pub(crate) fn build(&self) -> Option<String> {
        let files = match &self.spec.source {
            Source::Named(name) => {
                let weights = trained::file_of(name).map(Path::to_owned);
                self.library.clone().or(std::env::current_exe().ok()).into_iter().chain(weights).collect()
            }
            Source::Plugin(path) => vec![path.clone()],
            Source::Exec(program) | Source::Ugi(program) | Source::Hub(program) => files_of(program),
            Source::Tcp(_) | Source::Gnubg(_) => return None,
        };
        let contents = files.iter().filter_map(|path| File::open(path).ok());
        digest(contents.fold(Box::new(io::empty()) as Box<dyn Read>, |all, file| Box::new(all.chain(file)))).ok()
    }
}

/// The program, and the first argument that is a file: an interpreter's script.
fn files_of(program: &Program) -> Vec<PathBuf> {
    let here = program.folder.as_deref().unwrap_or(Path::new("."));
    let (name, search) = (Path::new(&program.command[0]), std::env::var_os("PATH").unwrap_or_default());
    let folders: Vec<PathBuf> =
        if name.components().count() > 1 { vec![here.into()] } else { std::env::split_paths(&search).collect() };
    let executable = folders.iter().map(|folder| folder.join(name)).find(|path| path.is_file());
    let mut operands = program.command[1..].iter().filter(|word| !word.as_encoded_bytes().starts_with(b"-"));
    executable.into_iter().chain(operands.next().map(|word| here.join(word)).filter(|path| path.is_file())).collect()
}
