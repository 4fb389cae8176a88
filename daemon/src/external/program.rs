//! The command that starts a bot.

use std::{
    ffi::OsString,
    fmt,
    fs::File,
    io,
    path::{self, Path, PathBuf},
    process::{Command, Stdio},
};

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

    pub(super) fn prepare(&self) -> io::Result<Command> {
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

impl fmt::Display for Program {
    /// The command, in a form that [`Program::parse`] reads back.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words: Vec<_> = self.command.iter().map(|word| word.to_string_lossy()).collect();
        f.write_str(&shlex::try_join(words.iter().map(|word| &**word)).unwrap_or_else(|_| words.join(" ")))
    }
}

pub(super) fn about(what: &str, path: impl AsRef<Path>) -> impl FnOnce(io::Error) -> io::Error {
    move |error| io::Error::new(error.kind(), format!("{what} {}: {error}", path.as_ref().display()))
}
