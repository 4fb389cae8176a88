//! The command that starts a bot.

use std::{collections::BTreeMap, ffi::OsString, fmt, path::PathBuf};

use crate::words;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Program {
    /// The program and its arguments.
    pub command: Vec<OsString>,
    /// The working folder, in which a relative path to the program begins too.
    pub folder: Option<PathBuf>,
    /// Environment variables beyond those that every program gets. One without a value is passed on from ours.
    pub env: BTreeMap<String, Option<String>>,
}

impl Program {
    pub fn new(command: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        Self { command: command.into_iter().map(Into::into).collect(), ..Self::default() }
    }

    /// Splits a command as a shell would, but expands nothing.
    pub fn parse(command: &str) -> Result<Self, String> {
        match words::split(command) {
            None => Err(format!("the command `{command}` has an unclosed quote or ends in a backslash")),
            Some(words) if words.is_empty() => Err("the command is empty".to_owned()),
            Some(words) => Ok(Self::new(words)),
        }
    }
}

impl fmt::Display for Program {
    /// The command, in a form that [`Program::parse`] reads back.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words: Vec<_> = self.command.iter().map(|word| word.to_string_lossy()).collect();
        f.write_str(&words::join(words.iter().map(|word| &**word)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commands_are_split_but_not_expanded() {
        assert_eq!(Program::parse(r#"'my bot' $HOME "a;b" *"#), Ok(Program::new(["my bot", "$HOME", "a;b", "*"])));
        assert!(Program::parse("'my bot").is_err() && Program::parse(" ").is_err());
    }
}
