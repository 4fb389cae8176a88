//! One game against the peer: its moves, our clock and its record.

use std::time::{Duration, Instant};

use anyhow::Result;
use spielwerk_protocol::{Clock, Color, Export, ExportedGame, Go, LegalMove, Outcome, Settings, make};

use super::message::{Claim, Message, Request};
use crate::{draughts::Notation, game::Game, refusal::refuse, session::Session};

pub(super) struct Bout {
    /// With every move, for the record.
    whole: Game,
    /// Without the history that makes a draw, since the peer may play on.
    current: Game,
    legal: Vec<LegalMove>,
    /// How our own rules have ended the game.
    outcome: Option<Outcome>,
    notation: Notation,
    /// These two are DXP's White, who begins from the usual start.
    white_began: bool,
    is_white: bool,
    opponent: String,
    /// `None` if the request gave no time.
    time_left: Option<Duration>,
    moves: usize,
    turn_began: Instant,
}

impl Bout {
    pub(super) fn begin(
        session: &mut Session,
        rules: &Settings,
        request: &Request,
        is_white: bool,
        opponent: &str,
    ) -> Result<Self> {
        let (notation, mut whole) = (Notation::of(rules), Game::new("checkers", rules.clone(), None));
        whole.start = request.position.as_deref().map(|text| notation.read_position(text)).transpose()?;
        whole.begin(session)?;
        let mut bout = Self {
            current: whole.clone(),
            whole,
            legal: Vec::new(),
            outcome: None,
            notation,
            white_began: request.position.as_ref().is_none_or(|position| position.starts_with('W')),
            is_white,
            opponent: opponent.to_owned(),
            time_left: (request.minutes > 0).then(|| Duration::from_mins(request.minutes.into())),
            moves: request.moves as usize,
            turn_began: Instant::now(),
        };
        bout.look(session)?;
        Ok(bout)
    }

    fn look(&mut self, session: &mut Session) -> Result<()> {
        let (legal, outcome) = self.current.legal_past_draws(session)?;
        (self.legal, self.outcome, self.turn_began) = (legal, outcome.or(self.outcome.take()), Instant::now());
        Ok(())
    }

    fn play(&mut self, session: &mut Session, text: String) -> Result<()> {
        self.current.moves.push(text.clone());
        self.whole.moves.push(text);
        self.look(session)
    }

    pub(super) fn is_our_turn(&self) -> bool {
        (self.white_began == self.is_white) == self.whole.moves.len().is_multiple_of(2)
    }

    /// Why we would end the game on our turn. Draws and the number of moves are for the initiator to call.
    pub(super) fn ending(&self, is_initiator: bool) -> Option<Claim> {
        match &self.outcome {
            Some(Outcome { winner: None, .. }) if is_initiator => Some(Claim::Draw),
            _ if self.legal.is_empty() => Some(Claim::Lost),
            _ => (is_initiator && self.moves > 0 && self.moves_to_go().is_none()).then_some(Claim::Unknown),
        }
    }

    fn moves_to_go(&self) -> Option<u32> {
        Some(self.moves.saturating_sub(self.whole.moves.len() / 2) as u32).filter(|&left| left > 0)
    }

    pub(super) fn go(&self) -> Go {
        let mut go = self.current.go();
        let left = self.time_left.map(|left| left.saturating_sub(self.turn_began.elapsed()));
        go.clock = left.map(|left| make!(Clock { time: left.into(), movestogo: self.moves_to_go() }));
        go
    }

    pub(super) fn make_move(&mut self, session: &mut Session, text: Option<String>) -> Result<Message> {
        let chosen = self.legal.iter().find(|legal| Some(&legal.text) == text.as_ref());
        let (text, detail) = chosen.and_then(|it| Some((it.text.clone(), it.detail.as_ref()?))).ok_or_else(no_move)?;
        let (squares, taken) = (self.notation.squares(detail), self.turn_began.elapsed());
        self.time_left = self.time_left.map(|left| left.saturating_sub(taken));
        self.play(session, text)?;
        Ok(Message::Move { seconds: taken.as_secs_f64().round() as u64, squares })
    }

    pub(super) fn hear_move(&mut self, session: &mut Session, squares: &[u64]) -> Result<()> {
        let found = self.notation.find(squares, self.legal.iter().flat_map(|legal| &legal.detail));
        let (ply, text) = (self.whole.moves.len() + 1, Notation::move_text(squares));
        match found {
            _ if self.is_our_turn() => Err(refuse(format!("the move {text} came out of turn"))),
            Some(index) => self.play(session, self.legal[index].text.clone()),
            None => Err(refuse(format!("the move {text} is illegal at ply {ply}"))),
        }
    }

    /// Says whether the game has been at that move.
    pub(super) fn take_back(&mut self, session: &mut Session, number: usize, is_white: bool) -> Result<bool> {
        let ply = (2 * number + usize::from(!is_white)).checked_sub(2 + usize::from(!self.white_began));
        let Some(ply) = ply.filter(|&ply| ply <= self.whole.moves.len()) else { return Ok(false) };
        let moves = std::mem::take(&mut self.whole.moves);
        (self.current, self.outcome) = (self.whole.clone(), None);
        self.look(session)?;
        moves.into_iter().take(ply).try_for_each(|text| self.play(session, text)).map(|()| true)
    }

    /// The game as PDN, and its result in a few words. Of the peer's claims, only a resignation is believed.
    pub(super) fn record(self, session: &mut Session, peer_claims: Claim) -> Result<(String, String)> {
        let ours = self.notation.color(self.is_white);
        let resignation = || make!(Outcome { winner: Some(ours), points: 1, reason: "resignation".to_owned() });
        let outcome = self.outcome.or_else(|| (peer_claims == Claim::Lost).then(resignation));
        let result = match outcome.as_ref().map(|outcome| outcome.winner) {
            None => "unfinished",
            Some(None) => "drawn",
            Some(winner) if winner == Some(ours) => "won",
            Some(_) => "lost",
        };
        let result = format!("{result} against {}", self.opponent);
        let colors = if ours == Color::White { ["White", "Black"] } else { ["Black", "White"] };
        let names = colors.into_iter().zip([session.name(), self.opponent]);
        let tags = Some(names.map(|(color, name)| (color.to_owned(), name.into())).collect());
        let Game { name, rules, start: position, moves } = self.whole;
        let (game, rules, moves) = (Some(name), Some(rules), Some(moves));
        let games = Some(vec![make!(ExportedGame { game, rules, position, moves, tags, outcome })]);
        Ok((session.call(&make!(Export { games }))?.text, result))
    }
}

fn no_move() -> anyhow::Error {
    refuse("the bot gave no move")
}
