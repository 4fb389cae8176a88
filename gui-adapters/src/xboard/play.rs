//! A game in progress, in XBoard's moves.

use anyhow::Result;
use spielwerk_protocol::Outcome;

use super::{
    board::Board,
    hop::{Given, Hop, PASS},
};
use crate::{game::Game, refusal::refuse, session::Session};

pub(super) const HOW_TO_PASS: &str = "the jump goes on, so pass by clicking the other side's clock";

/// How far a move of several hops has come.
#[derive(Clone, Default)]
struct Progress {
    hops: Vec<Hop>,
    /// Whether the other side has to pass before the next hop.
    pass_due: bool,
}

pub(super) struct Play {
    pub(super) game: Game,
    /// As it was before the move in progress.
    pub(super) board: Board,
    white_began_move: bool,
    outcome: Option<Outcome>,
    /// Each legal move's text and hops.
    legal: Vec<(String, Vec<Hop>)>,
    progress: Progress,
    /// The number of whole moves and the progress before each of XBoard's moves.
    history: Vec<(usize, Progress)>,
}

impl Play {
    pub(super) fn new(session: &mut Session, game: Game) -> Result<Self> {
        let (board, list) = (Board::of(&game.show(session)?)?, game.legal(session)?);
        Ok(Self {
            legal: list.moves.iter().map(|legal| (legal.text.clone(), board.hops(legal))).collect(),
            white_began_move: list.state.side.is_none_or(|side| board.is_white(side)),
            outcome: list.state.outcome,
            progress: Progress::default(),
            history: Vec::new(),
            game,
            board,
        })
    }

    pub(super) fn white_moves(&self) -> bool {
        self.white_began_move != self.progress.pass_due
    }

    pub(super) fn is_pass_due(&self) -> bool {
        self.progress.pass_due
    }

    pub(super) fn is_mid_move(&self) -> bool {
        !self.progress.hops.is_empty()
    }

    /// XBoard's moves so far.
    pub(super) fn plies(&self) -> usize {
        self.history.len()
    }

    /// The legal moves that are still possible, each with its next hop.
    pub(super) fn candidates(&self) -> impl Iterator<Item = (&str, &Hop)> {
        let Progress { hops: done, pass_due } = &self.progress;
        let open = self.legal.iter().filter(move |(_, hops)| !pass_due && hops.starts_with(done));
        open.filter_map(|(text, hops)| Some((text.as_str(), hops.get(done.len())?)))
    }

    /// The line that tells XBoard how the game has ended.
    pub(super) fn result(&self) -> Option<String> {
        let Outcome { winner, reason, .. } = self.outcome.as_ref()?;
        let score = winner.map_or("1/2-1/2", |winner| if self.board.is_white(winner) { "1-0" } else { "0-1" });
        Some(format!("{score} {{{}}}", reason.replace('_', " ")))
    }

    /// Plays a move that XBoard has sent.
    pub(super) fn play_given(&mut self, session: &mut Session, text: &str) -> Result<()> {
        match (text == PASS, self.is_pass_due()) {
            (true, true) => {
                self.pass();
                return Ok(());
            }
            (false, true) => return Err(refuse(HOW_TO_PASS)),
            (true, false) => return Err(refuse("a side only passes in the middle of the other's jump")),
            (false, false) => {}
        }
        let given = Given::read(text, self.board.first_rank()).ok_or_else(|| refuse("that is no move"))?;
        let fitting: Vec<&Hop> = self.candidates().map(|(_, hop)| hop).filter(|hop| given.fits(hop)).collect();
        match fitting[..] {
            [] if self.outcome.is_some() => Err(refuse("the game is over")),
            [] => Err(refuse("against the rules")),
            [first, ..] if fitting.iter().all(|hop| hop.becomes == first.becomes) => self.play(session, first.clone()),
            _ => Err(refuse("two routes lead there")),
        }
    }

    pub(super) fn pass(&mut self) {
        self.history.push((self.game.moves.len(), self.progress.clone()));
        self.progress.pass_due = false;
    }

    /// Plays one of the candidates' hops.
    pub(super) fn play(&mut self, session: &mut Session, hop: Hop) -> Result<()> {
        let before = (self.game.moves.len(), self.progress.clone());
        let hops = [&self.progress.hops[..], &[hop]].concat();
        match self.legal.iter().find(|(_, whole)| *whole == hops) {
            Some((text, _)) => self.go_to(session, [&self.game.moves[..], std::slice::from_ref(text)].concat())?,
            None => self.progress = Progress { hops, pass_due: true },
        }
        self.history.push(before);
        Ok(())
    }

    pub(super) fn undo(&mut self, session: &mut Session, plies: usize) -> Result<()> {
        let kept = self.history.len().checked_sub(plies).ok_or_else(|| refuse("no move to take back"))?;
        let (moves, progress) = self.history[kept].clone();
        self.go_to(session, self.game.moves[..moves].to_vec())?;
        self.history.truncate(kept);
        self.progress = progress;
        Ok(())
    }

    fn go_to(&mut self, session: &mut Session, moves: Vec<String>) -> Result<()> {
        let next = Self::new(session, Game { moves, ..self.game.clone() })?;
        *self = Self { history: std::mem::take(&mut self.history), ..next };
        Ok(())
    }
}
