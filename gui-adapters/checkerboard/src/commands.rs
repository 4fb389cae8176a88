//! `enginecommand`.

use std::thread;

use anyhow::{Context, Result, bail, ensure};

use crate::{
    board::Position,
    engine::{Engine, lock},
    exports::TEXT_BYTES,
    moves::Move,
    settings::open_tables,
};

/// CheckerBoard reads a list of moves into an array of this size, and does not check the count.
const MAX_LISTED_MOVES: usize = 28;

impl Engine {
    /// The reply. An error tells CheckerBoard that the engine lacks the command.
    pub(crate) fn obey(&self, command: &str) -> Result<String> {
        let (verb, rest) = first_word(command);
        let (subject, value) = first_word(rest);
        let name = || format!("Spielwerk {} ({})", env!("CARGO_PKG_VERSION"), self.variant.name);
        Ok(match (&*verb, &*subject) {
            ("name", _) => name(),
            ("about", _) => {
                format!("{}\n\nFor a weaker opponent, send the engine command\n\"set level N\", from 1 to 10.", name())
            }
            ("get", "protocolversion") => "2".to_owned(),
            ("get", "gametype") => self.variant.game_type.to_string(),
            ("get", "cpus") => thread::available_parallelism()?.to_string(),
            ("get", "movelist") => self.list_moves(value)?,
            ("get", option) => {
                lock(&self.settings).get(option).with_context(|| format!("there is no option `{option}`"))?
            }
            ("set", "gamehist") => {
                value.clone_into(&mut lock(&self.history));
                "noted".to_owned()
            }
            ("set", "check_wld_dir") => open_tables(value).map(|_| "These tables can be used.".to_owned())?,
            ("set", option) => lock(&self.settings).set(option, value).map(|()| format!("{option} is {value}"))?,
            _ => bail!("there is no command `{verb}`"),
        })
    }

    fn list_moves(&self, fen: &str) -> Result<String> {
        // Three flying kings can have more moves than fit. Without the list, CheckerBoard asks `islegal`.
        ensure!(!self.variant.has_flying_kings, "CheckerBoard has no room for the moves of flying kings");
        let moves = self.legal_moves(Position::of_fen(fen)?)?;
        let listed = String::from_iter(moves.iter().map(Move::listed));
        let reply = format!("movelist {}{}{listed}", moves.len(), if moves.is_empty() { "" } else { "," });
        ensure!(
            moves.len() <= MAX_LISTED_MOVES && reply.len() < TEXT_BYTES,
            "CheckerBoard has no room for these moves"
        );
        Ok(reply)
    }
}

fn first_word(text: &str) -> (String, &str) {
    let (word, rest) = text.trim().split_once(char::is_whitespace).unwrap_or((text.trim(), ""));
    (word.to_lowercase(), rest.trim_start())
}
