//! The player's lines: with editing and a history at a terminal, and echoed from a pipe.

use std::io::{self, BufRead, IsTerminal, Read, Write};

use anyhow::{Result, ensure};
use rustyline::{Config, DefaultEditor, error::ReadlineError};

use crate::cli::output;

const MAX_LINE_BYTES: u64 = 64 << 10;

pub(super) struct Keyboard {
    editor: Option<DefaultEditor>,
}

impl Keyboard {
    pub(super) fn open() -> Result<Self> {
        // Pasted lines are orders one by one, as if they were typed.
        let config = Config::builder().auto_add_history(true).bracketed_paste(false).build();
        let at_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
        Ok(Self { editor: at_terminal.then(|| DefaultEditor::with_config(config)).transpose()? })
    }

    /// `None` at the end of input.
    pub(super) fn ask(&mut self, prompt: &str) -> Result<Option<String>> {
        let prompt = format!("{prompt}> ");
        let Some(editor) = &mut self.editor else { return read_plainly(&prompt) };
        // Neither a slip of the hand nor a stray byte may cost the game.
        loop {
            match editor.readline(&prompt) {
                Ok(line) => return Ok(Some(line.trim().to_owned())),
                Err(ReadlineError::Eof) => return Ok(None),
                Err(ReadlineError::Interrupted) => output::line("To leave, type `quit` or press Ctrl-D.")?,
                Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                    output::line("The terminal sent something that is not UTF-8.")?
                }
                Err(error) => return Err(error.into()),
            }
        }
    }
}

fn read_plainly(prompt: &str) -> Result<Option<String>> {
    write!(io::stdout(), "{prompt}")?;
    io::stdout().flush()?;
    let mut line = Vec::new();
    let read = io::stdin().lock().take(MAX_LINE_BYTES + 1).read_until(b'\n', &mut line)?;
    ensure!(read as u64 <= MAX_LINE_BYTES, "a line may have {MAX_LINE_BYTES} bytes at most");
    let line = String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim().to_owned();
    if read == 0 || !io::stdin().is_terminal() {
        output::line(output::printable(&line))?;
    }
    Ok((read > 0).then_some(line))
}
