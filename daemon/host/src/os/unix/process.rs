//! Child processes: killing them with all that they have started, and what the system tells of them.

use std::{
    io,
    os::unix::process::{CommandExt, ExitStatusExt},
    process::{Child, Command, ExitStatus, Stdio},
};

use rustix::process::{Pid, Signal, kill_process_group};
use spielwerk_engine::Usage;

use super::usage::usage;

const SHELL: &str = "/bin/sh";
/// Leads a process group, and kills the group when its input ends, which it does however this process dies.
/// Linux's parent-death signal would miss grandchildren, and would fire when the starting thread ends.
const WARDEN: &str = "trap '' HUP INT TERM; read -r _; kill -s KILL 0";

/// Its members die when it is dropped, or with this process.
pub(crate) struct ProcessGroup {
    warden: Child,
}

impl ProcessGroup {
    pub(crate) fn new() -> io::Result<Self> {
        let mut shell = Command::new(SHELL);
        shell.args(["-c", WARDEN]).env_clear().current_dir("/").process_group(0);
        let warden = shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn();
        let warden = warden.map_err(|error| io::Error::new(error.kind(), format!("cannot run {SHELL}: {error}")))?;
        Ok(Self { warden })
    }

    /// Starts the command as a member.
    pub(crate) fn spawn(&self, command: &mut Command) -> io::Result<Child> {
        command.process_group(self.id().as_raw_pid()).spawn()
    }

    pub(crate) fn usage(&self, member: &Child) -> Option<Usage> {
        usage(member.id())
    }

    pub(crate) fn kill(&self) {
        let _already_dead = kill_process_group(self.id(), Signal::KILL);
    }

    /// No other group can get this number before the warden has been waited for.
    fn id(&self) -> Pid {
        Pid::from_child(&self.warden)
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        self.kill();
        let _ = self.warden.wait();
    }
}

/// The rest of a sentence that begins with the process's name.
pub(crate) fn describe_exit(status: ExitStatus) -> String {
    match status.signal().and_then(Signal::from_named_raw) {
        Some(Signal::SEGV) => "crashed with a segmentation fault (SIGSEGV)".to_owned(),
        Some(Signal::ABORT) => "aborted (SIGABRT)".to_owned(),
        _ => format!("ended with {status}"),
    }
}

pub(crate) fn describe_signal(signal: u8) -> String {
    describe_exit(ExitStatus::from_raw(signal.into()))
}
