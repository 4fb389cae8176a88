//! A game as an adapter remembers it, and the requests about it.

use anyhow::Result;
use spielwerk_protocol::{Go, LegalMove, MoveList, Moves, NewGame, Outcome, Settings, Show, Shown, make};

use crate::session::Session;

#[derive(Clone, Debug)]
pub(crate) struct Game {
    pub(crate) name: String,
    pub(crate) rules: Settings,
    /// `None` for the usual one.
    pub(crate) start: Option<String>,
    pub(crate) moves: Vec<String>,
}

macro_rules! about {
    ($game:expr, $request:ident { $($field:ident: $value:expr),* }) => {
        make!($request {
            game: Some($game.name.clone()),
            rules: Some($game.rules.clone()),
            position: $game.start.clone(),
            moves: Some($game.moves.clone()),
            $($field: $value),*
        })
    };
}

impl Game {
    pub(crate) fn new(name: &str, rules: Settings, start: Option<String>) -> Self {
        Self { name: name.to_owned(), rules, start, moves: Vec::new() }
    }

    /// The same game from another position, with no history.
    pub(crate) fn at(&self, position: Option<String>) -> Self {
        Self::new(&self.name, self.rules.clone(), position)
    }

    /// Makes the bot forget earlier games.
    pub(crate) fn begin(&self, session: &mut Session) -> Result<()> {
        session.call(&about!(self, NewGame {})).map(drop)
    }

    pub(crate) fn show(&self, session: &mut Session) -> Result<Shown> {
        session.call(&about!(self, Show {}))
    }

    /// The state, and the legal moves in detail.
    pub(crate) fn legal(&self, session: &mut Session) -> Result<MoveList> {
        session.call(&about!(self, Moves { detail: Some(true) }))
    }

    /// The legal moves in detail, and how our rules have ended the game. It is for the peer to call a draw, so the
    /// history that makes one is dropped.
    pub(crate) fn legal_past_draws(&mut self, session: &mut Session) -> Result<(Vec<LegalMove>, Option<Outcome>)> {
        let MoveList { state, moves, .. } = self.legal(session)?;
        if state.outcome.as_ref().is_none_or(|outcome| outcome.winner.is_some()) {
            return Ok((moves, state.outcome));
        }
        *self = self.at(Some(state.position));
        Ok((self.legal(session)?.moves, state.outcome))
    }

    /// A search, as yet without limits.
    pub(crate) fn go(&self) -> Go {
        about!(self, Go {})
    }

    /// The details of each move of a variation, as far as it can be followed.
    pub(crate) fn follow(&self, session: &mut Session, variation: &[String]) -> Result<Vec<LegalMove>> {
        let (mut game, mut followed) = (self.clone(), Vec::new());
        for text in variation {
            let Some(found) = game.legal(session)?.moves.into_iter().find(|legal| legal.text == *text) else { break };
            game = self.at(found.position.clone());
            followed.push(found);
        }
        Ok(followed)
    }
}
