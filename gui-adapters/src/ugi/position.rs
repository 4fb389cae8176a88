//! The daemon's current game, kept in step with `position` commands.
//!
//! UGI has no dice. They are thrown here from a seed that both engines are given, and are left out of the move list.

use anyhow::Result;
use spielwerk_protocol::{Color, End, Play, Position, Roll, Settings, State, Turn, make};

use super::move_of_word;
use crate::{excerpt, number, refusal, refuse, session::Session};

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Opening {
    pub(super) game: String,
    pub(super) rules: Settings,
    pub(super) position: Option<String>,
    pub(super) seed: u64,
}

pub(super) struct Current {
    opening: Opening,
    words: Vec<String>,
    pub(super) state: State,
}

impl Opening {
    /// Reads what follows `position`, where this opening gives the defaults. Also returns the moves.
    pub(super) fn read(mut self, text: &str) -> Result<(Self, Vec<String>)> {
        let mut words = Vec::new();
        for word in text.split_whitespace() {
            match word.strip_prefix("seed=") {
                Some(seed) => self.seed = number(seed, "seed")?,
                None => words.push(word),
            }
        }
        let (start, moves) = words.split_at(words.iter().position(|word| *word == "moves").unwrap_or(words.len()));
        self.position = match start {
            ["startpos"] | ["fen"] | ["fen", "startpos"] => None,
            ["fen", position @ ..] => Some(position.join(" ")),
            _ => return Err(refuse(format!("expected `startpos` or `fen`, not `{}`", excerpt(text)))),
        };
        Ok((self, moves.iter().skip(1).map(|&word| word.to_owned()).collect()))
    }
}

impl Current {
    /// Sets up an opening, unless `previous` is a beginning of the same game. Managers repeat the history all the time.
    pub(super) fn set(
        session: &mut Session,
        previous: Option<Self>,
        opening: Opening,
        words: &[String],
    ) -> Result<Self> {
        let mut current = match previous {
            Some(previous) if previous.opening == opening && words.starts_with(&previous.words) => previous,
            _ => {
                let Opening { game, rules, position, .. } = opening.clone();
                let state = session.call(&make!(Position { game: Some(game), rules: Some(rules), position }))?;
                Self { opening, words: Vec::new(), state }
            }
        };
        current.throw(session)?;
        words[current.words.len()..].iter().try_for_each(|word| current.play(session, word))?;
        Ok(current)
    }

    /// The engines are UGI's referees, so an illegal move loses the game.
    pub(super) fn play(&mut self, session: &mut Session, word: &str) -> Result<()> {
        self.words.push(word.to_owned());
        match refusal(session.call(&make!(Play { moves: vec![move_of_word(word)] })))? {
            Ok(state) => self.state = state,
            Err(why) => {
                session.say(format_args!("info string error: move {}: {why}", self.words.len()))?;
                if let Some(culprit) = self.state.side.filter(|_| self.state.turn != Turn::Over) {
                    let winner = Some(if culprit == Color::White { Color::Black } else { Color::White });
                    self.state = session.call(&make!(End { winner, reason: Some("illegal_move".to_owned()) }))?;
                }
            }
        }
        self.throw(session)
    }

    fn throw(&mut self, session: &mut Session) -> Result<()> {
        while self.state.turn == Turn::Chance {
            self.state = session.call(&make!(Roll { seed: Some(self.opening.seed) }))?.state;
        }
        Ok(())
    }
}
