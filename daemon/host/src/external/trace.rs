//! Every line to and from a bot, in its log.

use std::{
    fs::File,
    io::{self, Write},
};

use jiff::Timestamp;
use spielwerk_games::text::printable;

use super::{process::open_log, setup::Setup};

pub(super) struct Trace {
    log: File,
    /// The token as a request spells it, which is kept out of the log.
    secret: Option<String>,
}

impl Trace {
    /// `None` unless the bot's log asks for it.
    pub(super) fn open(setup: &Setup) -> io::Result<Option<Self>> {
        let secret = setup.token.as_deref().map(|token| serde_json::Value::from(token).to_string());
        let log = setup.log.as_ref().filter(|log| log.trace);
        log.map(|log| Ok(Self { log: open_log(&log.path)?, secret })).transpose()
    }

    /// `arrow` is `>` for lines sent and `<` for lines received.
    pub(super) fn note(&mut self, arrow: char, lines: &str) {
        for line in lines.lines() {
            let line = self.secret.as_ref().map_or_else(|| line.to_owned(), |secret| line.replace(secret, "\"...\""));
            // One write, so that the lines of several games at once do not mix.
            let entry = format!("{:.6} {arrow} {}\n", Timestamp::now(), printable(&line));
            let _a_log_never_fails_a_game = self.log.write_all(entry.as_bytes());
        }
    }
}
