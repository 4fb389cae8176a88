//! A child process that takes its own children with it, and never outlives this one.

use std::{
    ffi::OsString,
    fs::File,
    io,
    os::{
        fd::OwnedFd,
        unix::process::{CommandExt, ExitStatusExt},
    },
    path::{self, Path, PathBuf},
    process::{Child, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use rustix::process::{Pid, Signal, kill_process_group};

/// Leads the child's process group, and kills the group when its input ends, which it does however this process dies.
/// Linux's parent-death signal would miss grandchildren, and would fire when the starting thread ends.
const WARDEN: &str = "trap '' HUP INT TERM; read -r _; kill -s KILL 0";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Program {
    /// The program and its arguments.
    pub(crate) command: Vec<OsString>,
    /// The working folder, in which a relative path to the program begins too.
    pub(crate) folder: Option<PathBuf>,
    /// Its standard error is appended here; else it shares ours.
    pub(crate) log: Option<PathBuf>,
    /// The resident memory in MiB above which it is killed. Only Linux tells.
    pub(crate) max_memory: Option<u64>,
}

impl Program {
    pub(crate) fn new(command: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        Self { command: command.into_iter().map(Into::into).collect(), ..Self::default() }
    }

    /// Splits a command as a shell would, but expands nothing.
    pub(crate) fn parse(command: &str) -> Result<Self, String> {
        match shlex::split(command) {
            None => Err(format!("the command `{command}` has an unclosed quote or ends in a backslash")),
            Some(words) if words.is_empty() => Err("the command is empty".to_owned()),
            Some(words) => Ok(Self::new(words)),
        }
    }

    fn prepare(&self) -> io::Result<Command> {
        let (program, arguments) = self.command.split_first().ok_or(io::Error::other("the command is empty"))?;
        let mut command = Command::new(program);
        if let Some(folder) = &self.folder {
            folder.read_dir().map_err(about("cannot enter", folder))?;
            if program.as_encoded_bytes().contains(&b'/') {
                command = Command::new(path::absolute(folder.join(program))?);
            }
            command.current_dir(folder);
        }
        if let Some(log) = &self.log {
            command.stderr(File::options().create(true).append(true).open(log).map_err(about("cannot write", log))?);
        }
        // The token admits to this daemon, and is no business of a bot's.
        command.args(arguments).env_remove("SPIELWERK_TOKEN").stdin(Stdio::piped()).stdout(Stdio::piped());
        Ok(command)
    }
}

fn about(what: &str, path: impl AsRef<Path>) -> impl FnOnce(io::Error) -> io::Error {
    move |error| io::Error::new(error.kind(), format!("{what} {}: {error}", path.as_ref().display()))
}

/// Dropping it kills the child's whole group.
pub(super) struct Process {
    child: Child,
    max_memory: Option<u64>,
    warden: Warden,
}

struct Warden(Child);

impl Process {
    /// Also gives the ends to read the child's output from and to write its input to.
    pub(super) fn start(program: &Program) -> io::Result<(Self, OwnedFd, OwnedFd)> {
        let mut command = program.prepare()?;
        let warden = Warden::start().map_err(about("cannot run", "/bin/sh"))?;
        command.process_group(warden.group().as_raw_pid());
        let mut child = command.spawn().map_err(about("cannot run", &program.command[0]))?;
        let (output, input) = child.stdout.take().zip(child.stdin.take()).expect("both are piped");
        Ok((Self { child, max_memory: program.max_memory, warden }, output.into(), input.into()))
    }

    /// How it ended, if it does so within `patience`.
    pub(super) fn ending(&mut self, patience: Duration) -> Option<String> {
        let deadline = Instant::now() + patience;
        let status = loop {
            match self.child.try_wait().ok()? {
                Some(status) => break status,
                None if Instant::now() >= deadline => return None,
                None => thread::sleep(Duration::from_micros(200)),
            }
        };
        Some(match status.signal().and_then(Signal::from_named_raw) {
            Some(Signal::SEGV) => "crashed with a segmentation fault (SIGSEGV)".to_owned(),
            Some(Signal::ABORT) => "aborted (SIGABRT)".to_owned(),
            _ => format!("ended with {status}"),
        })
    }

    /// The limit on its memory, if it is beyond it.
    pub(super) fn exceeded_memory(&self) -> Option<u64> {
        let limit = self.max_memory?;
        let pages = std::fs::read_to_string(format!("/proc/{}/statm", self.child.id())).ok()?;
        let resident: u64 = pages.split(' ').nth(1)?.parse().ok()?;
        ((resident * rustix::param::page_size() as u64) >> 20 > limit).then_some(limit)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.warden.kill_group();
        // It may have left its group.
        let _already_dead = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Warden {
    fn start() -> io::Result<Self> {
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", WARDEN]).env_clear().current_dir("/").process_group(0);
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().map(Self)
    }

    /// No other group can get this number before the warden has been waited for.
    fn group(&self) -> Pid {
        Pid::from_child(&self.0)
    }

    fn kill_group(&self) {
        let _already_dead = kill_process_group(self.group(), Signal::KILL);
    }
}

impl Drop for Warden {
    fn drop(&mut self) {
        self.kill_group();
        let _ = self.0.wait();
    }
}
