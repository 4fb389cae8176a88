//! The DLL's state. CheckerBoard searches on one thread and asks questions on another, so each has its own session.

use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result};
use spielwerk_service::{
    Resources, connect,
    protocol::{self, Client, Moves, make},
};

use crate::{
    board::{Position, square},
    moves::Move,
    settings::Settings,
    variant::Variant,
};

pub(crate) struct Engine {
    pub(crate) variant: Variant,
    pub(crate) settings: Mutex<Settings>,
    /// What `set gamehist` last said: a FEN, and the moves since.
    pub(crate) history: Mutex<String>,
    /// The session that searches, with the folder of its endgame tables.
    pub(crate) player: Mutex<Option<(String, Client)>>,
    rules: Mutex<Client>,
}

impl Engine {
    /// `name` is that of the DLL's file, without its ending.
    pub(crate) fn new(name: &str) -> Self {
        Self {
            variant: Variant::of_file(name),
            settings: Settings::load(name).into(),
            history: Mutex::default(),
            player: Mutex::default(),
            rules: connect(&Resources::default()).into(),
        }
    }

    pub(crate) fn rules(&self) -> Option<protocol::Settings> {
        Some(protocol::Settings::from_iter([("variant".to_owned(), self.variant.name.into())]))
    }

    pub(crate) fn legal_moves(&self, position: Position) -> Result<Vec<Move>> {
        // CheckerBoard tries `get movelist` on such a position, with a man on its crowning row.
        if !position.mover_has_pieces() {
            return Ok(Vec::new());
        }
        let (game, fen) = (Some("checkers".to_owned()), Some(position.fen()));
        let list =
            lock(&self.rules).call(&make!(Moves { game, rules: self.rules(), position: fen, detail: Some(true) }))?;
        list.moves.into_iter().map(|legal| Move::new(position, legal)).collect()
    }

    /// The first, if several routes lead there.
    pub(crate) fn find_move(&self, position: Position, ends: (u8, u8)) -> Result<Option<Move>> {
        Ok(self.legal_moves(position)?.into_iter().find(|legal| legal.ends() == ends))
    }

    /// An earlier position and the moves from it to this one, if `set gamehist` has told them.
    pub(crate) fn way_to(&self, position: Position) -> Option<(Position, Vec<String>)> {
        let history = lock(&self.history).clone();
        let follow = || {
            let mut words = history.split_whitespace();
            let start = Position::of_fen(words.next().unwrap_or_default())?;
            let (mut reached, mut moves) = (start, Vec::new());
            for word in words {
                let (from, to) = word.split_once('-').context("no move")?;
                let played = self.find_move(reached, (square(from)?, square(to)?))?.context("illegal")?;
                reached = played.after;
                moves.push(played.text);
            }
            anyhow::Ok((reached == position).then_some((start, moves)))
        };
        follow().ok().flatten()
    }
}

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
