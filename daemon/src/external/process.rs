//! A child process that takes its own children with it, and never outlives this one.

use std::{
    io,
    process::{Child, ChildStdin, ChildStdout},
    thread,
    time::{Duration, Instant},
};

use super::{Program, program::about};
use crate::os::{self, ProcessGroup};

/// Dropping it kills the child's whole group.
pub(super) struct Process {
    child: Child,
    max_memory: Option<u64>,
    group: ProcessGroup,
}

impl Process {
    /// Also gives the ends to read the child's output from and to write its input to.
    pub(super) fn start(program: &Program) -> io::Result<(Self, ChildStdout, ChildStdin)> {
        let mut command = program.prepare()?;
        let group = ProcessGroup::new()?;
        group.adopt(&mut command);
        let mut child = command.spawn().map_err(about("cannot run", &program.command[0]))?;
        let (output, input) = child.stdout.take().zip(child.stdin.take()).expect("both are piped");
        Ok((Self { child, max_memory: program.max_memory, group }, output, input))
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
