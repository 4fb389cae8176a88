//! The process group in a sandbox, as its owner sees it.

use std::{
    os::unix::process::{CommandExt, ExitStatusExt},
    process::{Child, Command, ExitStatus},
};

use rustix::process::{Pid, Signal, kill_process_group};
use spielwerk_engine::Usage;

use super::usage::usage_in_sandbox;

/// Makes the command start in a new group, which has its id.
pub(crate) fn lead_group(command: &mut Command) {
    command.process_group(0);
}

pub(crate) fn fatal_signal(status: ExitStatus) -> Option<u8> {
    status.signal().map(|signal| signal as u8)
}

pub(crate) struct ConfinedGroup {
    /// `None` once the launcher has been waited for, since another group could then get its number.
    id: Option<Pid>,
    is_paused: bool,
}

impl ConfinedGroup {
    pub(crate) fn of(launcher: &Child) -> Self {
        Self { id: Some(Pid::from_child(launcher)), is_paused: false }
    }

    pub(crate) fn set_paused(&mut self, is_paused: bool) {
        if std::mem::replace(&mut self.is_paused, is_paused) != is_paused {
            self.signal(if is_paused { Signal::STOP } else { Signal::CONT });
        }
    }

    pub(crate) fn usage(&self, launcher: &Child) -> Option<Usage> {
        usage_in_sandbox(launcher.id())
    }

    pub(crate) fn kill(&self) {
        self.signal(Signal::KILL);
    }

    pub(crate) fn forget(&mut self) {
        self.id = None;
    }

    fn signal(&self, signal: Signal) {
        let _already_dead = self.id.map(|id| kill_process_group(id, signal));
    }
}
