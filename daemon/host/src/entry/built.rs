//! An entry that is ready to run.

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
    time::Duration,
};

use spielwerk_engine::Control;
use spielwerk_resources::{BotSpec, Location, Program, Sandbox};

use super::{
    manifest::{Manifest, Protocol},
    problem::Problem,
    recipe::{Recipe, Start},
};
use crate::{
    external::{Endpoint, Errand},
    sandbox::{Cell, ENTRY, Task},
    toolchain::Toolchain,
};

const MAX_ANSWER_BYTES: usize = 1 << 20;

pub struct Entry {
    /// In the cache.
    folder: PathBuf,
    start: Start,
    manifest: Manifest,
    sandbox: Option<Sandbox>,
}

impl Entry {
    pub(super) fn new(folder: PathBuf, recipe: Recipe, sandbox: Option<Sandbox>) -> Result<Self, Problem> {
        let start = recipe.start.map_or_else(|| Start::find(&folder), Ok)?;
        Ok(Self { folder, start, manifest: recipe.manifest, sandbox })
    }

    /// The spec of the program or the library that the entry's own spec stands for.
    pub(crate) fn resolve(&self, spec: &BotSpec) -> BotSpec {
        let location = match (&self.start, self.manifest.protocol) {
            (Start::Library(library), _) => Location::Plugin(self.folder.join(library)),
            (_, Protocol::Spielwerk) => Location::Exec(self.program()),
            (_, Protocol::Ugi) => Location::Ugi(self.program()),
            (_, Protocol::Ubgi) => Location::Ubgi(self.program()),
            (_, Protocol::Hub) => Location::Hub(self.program()),
        };
        let options = self.manifest.options.clone().into_iter().chain(spec.options.clone()).collect();
        BotSpec { name: Some(spec.name()), location, options, ..spec.clone() }
    }

    /// The sandbox that it runs in, if it has one. `origin` is the folder that it came from, which lies among others.
    pub(crate) fn cell(&self, origin: &Path, lends_evaluation: bool) -> Option<Cell> {
        let task = match &self.start {
            Start::Library(library) => Task::Plugin { library: Path::new(ENTRY).join(library), lends_evaluation },
            _ => Task::Command(self.command()),
        };
        let mut cell = Cell::new(self.sandbox?, task);
        cell.equip(Toolchain::runtimes());
        cell.enter(&self.folder);
        cell.set_env(&self.manifest.env);
        [&origin.join(".."), &self.folder.join("../..")].into_iter().for_each(|others| cell.hide(others));
        Some(cell)
    }

    /// Runs it once on that input. Gives what it prints or the rest of a sentence on its failure, and its log.
    pub fn ask(
        &self,
        origin: &Path,
        input: &[u8],
        time: Duration,
        control: &Control,
    ) -> (Result<Vec<u8>, String>, String) {
        if matches!(self.start, Start::Library(_)) {
            return (Err("is a library, and not a program".to_owned()), String::new());
        }
        let confined = self.cell(origin, false).map(|cell| Endpoint::Sandbox(cell.into()));
        let endpoint = confined.unwrap_or_else(|| Endpoint::Program(self.program()));
        Errand { endpoint, input, time, max_output: MAX_ANSWER_BYTES }.run(control)
    }

    fn program(&self) -> Program {
        let env = self.manifest.env.iter().map(|(name, value)| (name.clone(), Some(value.clone()))).collect();
        Program { command: self.command(), folder: Some(self.folder.clone()), env }
    }

    fn command(&self) -> Vec<OsString> {
        match &self.start {
            Start::Command(command) => command.clone(),
            // Java sizes its heap and its threads by the machine, and cannot see the sandbox's limits.
            Start::Java(arguments) => {
                let heap = format!("-Xmx{}m", self.sandbox.unwrap_or_default().memory / 4 * 3);
                let java = ["java", &heap, "-XX:+UseSerialGC", "-XX:-UsePerfData", "-XX:ActiveProcessorCount=2"];
                java.into_iter().map(OsString::from).chain(arguments.clone()).collect()
            }
            Start::Library(_) => Vec::new(),
        }
    }
}
