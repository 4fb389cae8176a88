//! The daemon's current game, kept in step with `position` commands.
//!
//! UGI has no dice. Both engines throw the same ones from a seed, and leave them out of the move list. Unless the opening
//! gives the seed, player 1 draws it and sends it as a move of its own.

use anyhow::Result;
use rand::{TryRng, rngs::SysRng};
use spielwerk_protocol::{Color, End, Play, Position, Roll, Settings, State, Turn, make};

use super::notation::move_of_word;
use crate::{
    refusal::{refusal, refuse},
    session::Session,
    words::{excerpt, number},
};

const SEED: &str = "seed=";

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Opening {
    pub(super) game: String,
    pub(super) rules: Settings,
    pub(super) position: Option<String>,
    pub(super) seed: Option<u64>,
}

pub(super) struct Current {
    opening: Opening,
    words: Vec<String>,
    seed: Option<u64>,
    pub(super) state: State,
}

/// The move that gives a game new dice. The protocol's seeds are below 2^53.
pub(super) fn fresh_seed_word() -> Result<String> {
    Ok(format!("{SEED}{}", SysRng.try_next_u64()? >> 11))
}

impl Opening {
    /// Reads what follows `position`, where this opening gives the defaults. Also returns the moves.
    pub(super) fn read(mut self, text: &str) -> Result<(Self, Vec<String>)> {
        let (mut words, mut start) = (text.split_whitespace(), Vec::new());
        for word in words.by_ref().take_while(|word| *word != "moves") {
            match word.strip_prefix(SEED) {
                Some(seed) => self.seed = Some(number(seed, "seed")?),
                None => start.push(word),
            }
        }
        self.position = match &start[..] {
            ["startpos"] | ["fen"] | ["fen", "startpos"] => None,
            ["fen", position @ ..] => Some(position.join(" ")),
            _ => return Err(refuse(format!("expected `startpos` or `fen`, not `{}`", excerpt(text)))),
        };
        // An opening line may have moves of its own, and the manager adds the game's after a second `moves`.
        Ok((self, words.filter(|word| *word != "moves").map(str::to_owned).collect()))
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
                let Opening { game, rules, position, seed } = opening.clone();
                let state = session.call(&make!(Position { game: Some(game), rules: Some(rules), position }))?;
                Self { opening, words: Vec::new(), seed, state }
            }
        };
        current.throw(session)?;
        words[current.words.len()..].iter().try_for_each(|word| current.play(session, word))?;
        Ok(current)
    }

    /// Whether a throw is due, and there is no seed for it yet.
    pub(super) fn awaits_seed(&self) -> bool {
        self.state.turn == Turn::Chance
    }

    pub(super) fn play(&mut self, session: &mut Session, word: &str) -> Result<()> {
        self.words.push(word.to_owned());
        match word.strip_prefix(SEED) {
            // A later seed would be a player's wish for other dice, and is an illegal move.
            Some(seed) if self.awaits_seed() => self.seed = Some(number(seed, "seed")?),
            _ if self.awaits_seed() => {
                let (place, word) = (self.words.len(), excerpt(word));
                return Err(refuse(format!("move {place}: the dice need a seed before {word}, such as {SEED}7")));
            }
            _ => self.make_move(session, word)?,
        }
        self.throw(session)
    }

    /// The engines are UGI's referees, so an illegal move loses the game.
    fn make_move(&mut self, session: &mut Session, word: &str) -> Result<()> {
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
        Ok(())
    }

    fn throw(&mut self, session: &mut Session) -> Result<()> {
        while self.state.turn == Turn::Chance && self.seed.is_some() {
            self.state = session.call(&make!(Roll { seed: self.seed }))?.state;
        }
        Ok(())
    }
}
