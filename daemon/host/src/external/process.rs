//! A child process that takes its own children with it, and never outlives this one.

use std::{
    fs::File,
    io,
    path::{self, Path},
    process::{Child, ChildStdin, ChildStdout, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use spielwerk_engine::Usage;
use spielwerk_resources::Program;

use super::{environment::environment, setup::Setup};
use crate::os::{self, ProcessGroup};

/// Dropping it kills the child's whole group.
pub(super) struct Process {
    child: Child,
    max_memory: Option<u64>,
    group: ProcessGroup,
}

impl Process {
    /// Also gives the ends to read the child's output from and to write its input to.
    pub(super) fn start(program: &Program, setup: &Setup) -> io::Result<(Self, ChildStdout, ChildStdin)> {
        let mut command = command(program)?;
        if let Some(log) = &setup.log {
            command.stderr(open_log(&log.path)?);
        }
        let group = ProcessGroup::new()?;
        group.adopt(&mut command);
        let mut child = command.spawn().map_err(about("cannot run", &program.command[0]))?;
        let (output, input) = child.stdout.take().zip(child.stdin.take()).expect("both are piped");
        Ok((Self { child, max_memory: setup.max_memory, group }, output, input))
    }

    /// How it ended, if it does so within `patience`.
    pub(super) fn ending(&mut self, patience: Duration) -> Option<String> {
        let deadline = Instant::now() + patience;
        loop {
            match self.child.try_wait().ok()? {
                Some(status) => return Some(os::describe_exit(status)),
                None if Instant::now() >= deadline => return None,
                None => thread::sleep(Duration::from_micros(200)),
            }
        }
    }

    pub(super) fn usage(&self) -> Option<Usage> {
        os::usage(self.child.id())
    }

    /// The limit on its memory, if it is beyond it.
    pub(super) fn exceeded_memory(&self) -> Option<u64> {
        let limit = self.max_memory?;
        (os::resident_mib(&self.child)? > limit).then_some(limit)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.group.kill();
        // It may have left its group.
        let _already_dead = self.child.kill();
        let _ = self.child.wait();
    }
}

fn command(program: &Program) -> io::Result<Command> {
    let (name, arguments) = program.command.split_first().ok_or(io::Error::other("the command is empty"))?;
    let mut command = Command::new(name);
    if let Some(folder) = &program.folder {
        folder.read_dir().map_err(about("cannot enter", folder))?;
        if name.as_encoded_bytes().contains(&b'/') {
            command = Command::new(path::absolute(folder.join(name))?);
        }
        command.current_dir(folder);
    }
    command.args(arguments).env_clear().envs(environment(program)).stdin(Stdio::piped()).stdout(Stdio::piped());
    Ok(command)
}

pub(super) fn open_log(path: &Path) -> io::Result<File> {
    File::options().create(true).append(true).open(path).map_err(about("cannot write", path))
}

fn about(what: &str, path: impl AsRef<Path>) -> impl FnOnce(io::Error) -> io::Error {
    move |error| io::Error::new(error.kind(), format!("{what} {}: {error}", path.as_ref().display()))
}
