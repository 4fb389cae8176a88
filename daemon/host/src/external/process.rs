//! A child process that takes its own children with it, and never outlives this one.

use std::{
    fs::File,
    io,
    path::{self, Path},
    process::{Child, Command},
    thread,
    time::{Duration, Instant},
};

use spielwerk_engine::Usage;
use spielwerk_resources::{Program, Sandbox};

use super::{
    environment::environment,
    setup::{Endpoint, Setup},
};
use crate::{
    os::{self, ConfinedGroup, NonBlocking, ProcessGroup},
    sandbox::Ending,
};

/// Dropping it kills the child's whole group.
pub(super) struct Process {
    child: Child,
    max_memory: Option<u64>,
    group: Group,
}

enum Group {
    Free(ProcessGroup),
    /// The child is the sandbox's launcher, which ends when nothing is left in the sandbox.
    Confined(ConfinedGroup, Sandbox),
}

impl Process {
    /// Also gives the ends to read the child's output from and to write its input to.
    pub(super) fn start(setup: &Setup) -> io::Result<(Self, NonBlocking, NonBlocking)> {
        let connect = |command: &mut Command| {
            if let Some(log) = &setup.log {
                command.stderr(open_log(&log.path)?);
            }
            NonBlocking::of_command(command)
        };
        let ((output, input), child, group) = match &setup.endpoint {
            Endpoint::Program(program) => {
                let (mut command, group) = (command(program)?, ProcessGroup::new()?);
                let ends = connect(&mut command)?;
                (ends, group.spawn(&mut command).map_err(about("cannot run", &program.command[0]))?, Group::Free(group))
            }
            Endpoint::Sandbox(cell) => {
                let mut command = cell.launcher()?;
                let (ends, launcher) =
                    (connect(&mut command)?, command.spawn().map_err(about("cannot run", "a sandbox"))?);
                let group = Group::Confined(ConfinedGroup::of(&launcher), cell.limits);
                (ends, launcher, group)
            }
            Endpoint::Tcp(address) => return Err(io::Error::other(format!("{address} is no program"))),
        };
        Ok((Self { child, max_memory: setup.max_memory, group }, output, input))
    }

    /// How it ended, if it does so within `patience`.
    pub(super) fn ending(&mut self, patience: Duration) -> Option<String> {
        let deadline = Instant::now() + patience;
        loop {
            match (self.child.try_wait().ok()?, &mut self.group) {
                (Some(status), Group::Free(_)) => return Some(os::describe_exit(status)),
                (Some(status), Group::Confined(group, limits)) => {
                    group.forget();
                    return Some(Ending::of(status).describe(*limits));
                }
                (None, _) if Instant::now() >= deadline => return None,
                (None, _) => thread::sleep(Duration::from_micros(200)),
            }
        }
    }

    /// For a process whose [`ending`](Self::ending) is known.
    pub(super) fn has_succeeded(&mut self) -> bool {
        self.child.wait().is_ok_and(|status| status.success())
    }

    /// Only a process in a sandbox is ever paused.
    pub(super) fn set_paused(&mut self, is_paused: bool) {
        if let Group::Confined(group, _) = &mut self.group {
            group.set_paused(is_paused);
        }
    }

    pub(super) fn usage(&self) -> Option<Usage> {
        match &self.group {
            Group::Free(group) => group.usage(&self.child),
            Group::Confined(group, _) => group.usage(&self.child),
        }
    }

    /// The limit on its memory, if it is beyond it.
    pub(super) fn exceeded_memory(&self) -> Option<u64> {
        let limit = self.max_memory?;
        (os::resident_mib(&self.child)? > limit).then_some(limit)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        match &self.group {
            Group::Free(group) => {
                group.kill();
                // It may have left its group.
                let _already_dead = self.child.kill();
            }
            Group::Confined(group, _) => group.kill(),
        }
        let _ = self.child.wait();
    }
}

fn command(program: &Program) -> io::Result<Command> {
    let (name, arguments) = program.command.split_first().ok_or(io::Error::other("the command is empty"))?;
    let mut command = Command::new(name);
    if let Some(folder) = &program.folder {
        folder.read_dir().map_err(about("cannot enter", folder))?;
        if name.to_string_lossy().contains(path::is_separator) {
            command = Command::new(path::absolute(folder.join(name))?);
        }
        command.current_dir(folder);
    }
    command.args(arguments).env_clear().envs(environment(program));
    Ok(command)
}

pub(super) fn open_log(path: &Path) -> io::Result<File> {
    File::options().create(true).append(true).open(path).map_err(about("cannot write", path))
}

fn about(what: &str, path: impl AsRef<Path>) -> impl FnOnce(io::Error) -> io::Error {
    move |error| io::Error::new(error.kind(), format!("{what} {}: {error}", path.as_ref().display()))
}
