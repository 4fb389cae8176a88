//! One sandbox: what runs in it, what that sees, and what it may take.

use std::{
    collections::BTreeMap,
    env,
    ffi::OsString,
    io,
    path::{self, Path, PathBuf},
    process::{self, Command},
};

use serde::{Deserialize, Serialize};
use spielwerk_resources::{Location, Program, Sandbox};

use super::view;
use crate::{os, toolchain::Toolchain};

/// Where a bot finds its own folder, and the one folder that it can write to.
pub(crate) const ENTRY: &str = "/entry";
pub(crate) const SCRATCH: &str = "/tmp";
/// The launcher's only variable. A bot's own are set inside, since one such as `LD_PRELOAD` would run code outside.
const VARIABLE: &str = "SPIELWERK_SANDBOX";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cell {
    pub(crate) limits: Sandbox,
    pub(super) task: Task,
    /// The files and folders that can be read, by their paths inside.
    pub(super) shown: BTreeMap<PathBuf, PathBuf>,
    /// What is covered up in case it lies within those.
    pub(super) hidden: Vec<PathBuf>,
    pub(super) folder: PathBuf,
    pub(super) env: BTreeMap<String, String>,
    /// The process that the sandbox does not outlive.
    pub(super) owner: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Task {
    Command(Vec<OsString>),
    Plugin { library: PathBuf, lends_evaluation: bool },
    Nothing,
}

impl Cell {
    /// A sandbox that shows only the system's programs and libraries.
    pub(crate) fn new(limits: Sandbox, task: Task) -> Self {
        // The numeric libraries would start a thread for each core.
        let env = [("PATH", view::PATH), ("HOME", SCRATCH), ("TMPDIR", SCRATCH), ("LANG", "C.UTF-8")]
            .into_iter()
            .chain([("OMP_NUM_THREADS", "1"), ("OPENBLAS_NUM_THREADS", "1")]);
        Self {
            limits,
            task,
            shown: view::system().into_iter().map(|path| (path.clone(), path)).collect(),
            hidden: view::engines(),
            folder: SCRATCH.into(),
            env: env.map(|(name, value)| (name.to_owned(), value.to_owned())).collect(),
            owner: process::id(),
        }
    }

    /// For a bot that the user has described, as opposed to an entry, which describes itself.
    pub(crate) fn of(limits: Sandbox, location: &Location, lends_evaluation: bool) -> io::Result<Self> {
        match (location, location.program()) {
            (_, Some(program)) => Self::of_program(limits, program),
            (Location::Plugin(library), _) => {
                let library = path::absolute(library)?;
                library
                    .metadata()
                    .map_err(|error| io::Error::other(format!("no plugin at {}: {error}", library.display())))?;
                let task = Task::Plugin { library: view::without_parents(&library), lends_evaluation };
                let mut cell = Self::new(limits, task);
                cell.show(&library);
                Ok(cell)
            }
            _ => Err(io::Error::other("a bot at an address cannot be confined")),
        }
    }

    /// A command sees its `dir` if it has one, and the files that it names.
    fn of_program(limits: Sandbox, program: &Program) -> io::Result<Self> {
        let mut cell = Self::new(limits, Task::Command(program.command.clone()));
        cell.equip(Toolchain::runtimes());
        cell.folder = path::absolute(program.folder.as_deref().unwrap_or(".".as_ref()))?;
        let named = program.command.iter().map(|word| cell.folder.join(word)).filter(|path| path.is_file());
        for path in Vec::from_iter(named.chain(program.folder.as_ref().map(|_| cell.folder.clone()))) {
            cell.show(&path);
        }
        let value =
            |(name, value): (&String, &Option<String>)| Some((name.clone(), value.clone().or(env::var(name).ok())?));
        cell.env.extend(program.env.iter().filter_map(value));
        Ok(cell)
    }

    /// Shows a file or a folder under its own absolute path.
    fn show(&mut self, path: &Path) {
        self.shown.insert(view::without_parents(path), path.to_owned());
    }

    /// Makes a folder the working folder, as [`ENTRY`].
    pub(crate) fn enter(&mut self, folder: &Path) {
        self.shown.insert(ENTRY.into(), folder.to_owned());
        self.folder = ENTRY.into();
    }

    pub(crate) fn hide(&mut self, path: &Path) {
        self.hidden.extend(path.canonicalize());
    }

    pub(crate) fn set_env(&mut self, variables: &BTreeMap<String, String>) {
        self.env.extend(variables.clone());
    }

    /// Adds interpreters and compilers, which may be installed in the organiser's home.
    pub(crate) fn equip<'a>(&mut self, toolchains: impl IntoIterator<Item = &'a Toolchain>) {
        for Toolchain { programs, files, env } in toolchains {
            files.iter().for_each(|path| self.show(path));
            self.hidden.push(programs.join(view::ENGINE));
            self.set_env(env);
            if !env::split_paths(view::PATH).any(|folder| folder == *programs) {
                self.env.insert("PATH".to_owned(), format!("{}:{}", programs.display(), self.env["PATH"]));
            }
        }
    }

    /// The command that builds this sandbox and runs its task. Its process id is that of the bot's process group.
    pub(crate) fn launcher(&self) -> io::Result<Command> {
        let mut command = Command::new(os::own_executable());
        command.args(["bot", "confine"]).env_clear().env(VARIABLE, serde_json::to_string(self)?);
        os::lead_group(&mut command);
        Ok(command)
    }

    /// The cell that this process is to launch.
    #[cfg(target_os = "linux")]
    pub(super) fn received() -> io::Result<Self> {
        Ok(serde_json::from_str(&env::var(VARIABLE).map_err(io::Error::other)?)?)
    }
}
