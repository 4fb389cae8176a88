//! What a program prints before its greeting.
//!
//! A bot can send its prints to standard error only once its own code runs. A runtime's warning or a library's banner
//! comes earlier, so it goes to the bot's log and is no fault.

use std::io::{self, Write};

use serde_json::{Map, Value};
use spielwerk_games::text::{excerpt, printable};

use super::{
    failure::Failure,
    process::open_log,
    setup::{Endpoint, Setup},
};

const MAX_LOGGED_BYTES: usize = 64 << 10;

pub(super) struct Chatter {
    setup: Setup,
    first: Option<String>,
    bytes: usize,
}

impl Chatter {
    /// `None` for a peer on the network, where such a line means that it speaks another protocol.
    pub(super) fn of(setup: &Setup) -> Option<Self> {
        (!matches!(setup.endpoint, Endpoint::Tcp(_))).then(|| Self { setup: setup.clone(), first: None, bytes: 0 })
    }

    /// Logs what is no reply, and gives back what may be one. A print without a line feed shares the reply's line.
    pub(super) fn divert(&mut self, mut line: String) -> Option<String> {
        let is_reply = |&at: &usize| {
            let fields = serde_json::from_str::<Map<String, Value>>(&line[at..]);
            fields.is_ok_and(|fields| ["id", "result", "error"].into_iter().any(|key| fields.contains_key(key)))
        };
        let reply = line.find("{\"").into_iter().chain([0]).find(is_reply).map(|at| line.split_off(at));
        if !line.trim().is_empty() && self.bytes < MAX_LOGGED_BYTES {
            let text = String::from_iter(printable(&line).chars().take(MAX_LOGGED_BYTES)) + "\n";
            self.bytes += text.len();
            let _a_log_never_fails_a_game = match &self.setup.log {
                Some(log) => open_log(&log.path).and_then(|mut log| log.write_all(text.as_bytes())),
                None => io::stderr().write_all(text.as_bytes()),
            };
            self.first.get_or_insert(line);
        }
        reply
    }

    /// If no greeting came, the first line may have been meant as one.
    pub(super) fn explain(self, failure: Failure) -> Failure {
        match (failure, self.first) {
            (Failure::Bot(cause, predicate), Some(line)) => Failure::new(
                cause,
                format_args!("wrote {:?}, which is no reply of the protocol, and then {predicate}", excerpt(&line)),
            ),
            (failure, _) => failure,
        }
    }
}
