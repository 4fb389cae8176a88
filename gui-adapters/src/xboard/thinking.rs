//! The engine's own turn: searching, telling of it, and moving.

use anyhow::{Context, Result};
use spielwerk_protocol::{Analysis, Decision, Error};

use super::{Mode, Xboard, hop::PASS};

/// XBoard's score for a proven win, to which the moves until then are added.
const WON: i64 = 100_000;

impl Xboard {
    /// Does whatever the position and the mode ask of the engine.
    pub(super) fn act(&mut self) -> Result<()> {
        self.check_game()?;
        let analyses = self.mode == Mode::Analysing;
        if let Some(result) = self.play.result() {
            return if analyses { Ok(()) } else { self.session.say(result) };
        }
        if !analyses && self.mode != (Mode::Playing { white: self.play.white_moves() }) {
            return Ok(());
        }
        if self.play.is_pass_due() {
            if !analyses {
                self.play.pass();
                self.session.say(format_args!("move {PASS}"))?;
            }
            return Ok(());
        }
        let mut go = self.play.game.go();
        if self.play.is_mid_move() {
            let candidates: Vec<String> = self.play.candidates().map(|(text, _)| text.to_owned()).collect();
            if let Some(plan) = self.plan.take().filter(|plan| !analyses && candidates.contains(plan)) {
                return self.make_move(plan);
            }
            go.searchmoves = Some(candidates);
        }
        match analyses {
            true => go.infinite = Some(true),
            false => self.time.limit(&mut go, self.play.plies()),
        }
        self.session.start_search(go)
    }

    pub(super) fn conclude(&mut self, decision: Result<Decision, Error>) -> Result<()> {
        match decision {
            Ok(_) if self.mode == Mode::Analysing => Ok(()),
            Ok(decision) => {
                self.report(&decision.analysis)?;
                self.make_move(decision.bestmove.context("the daemon gave no move")?)
            }
            Err(error) => {
                self.session.say(format_args!("tellusererror {}", error.message.replace(char::is_control, " ")))?;
                let played = std::mem::replace(&mut self.mode, Mode::Watching) != Mode::Analysing;
                if played { self.session.say("resign") } else { Ok(()) }
            }
        }
    }

    /// Sends the next hop of a move.
    fn make_move(&mut self, text: String) -> Result<()> {
        let hop = self.play.candidates().find(|(legal, _)| *legal == text).map(|(_, hop)| hop.clone());
        let hop = hop.with_context(|| format!("the daemon chose {text}, which it had not listed"))?;
        self.session.say(format_args!("move {}", hop.write(self.play.board.first_rank())))?;
        self.play.play(&mut self.session, hop)?;
        self.plan = self.play.is_mid_move().then_some(text);
        self.play.result().map_or(Ok(()), |result| self.session.say(result))
    }

    pub(super) fn report(&mut self, analysis: &Analysis) -> Result<()> {
        let Analysis { depth, nodes, time, score, mate_plies, pv, .. } = analysis;
        let score = match (mate_plies.map(i64::from), score) {
            _ if *depth == 0 || !self.shows_thinking && self.mode != Mode::Analysing => return Ok(()),
            (Some(plies), _) => plies.signum() * (WON + (plies.abs() + 1) / 2),
            (None, Some(score)) => (score * 100.0).round() as i64,
            (None, None) => return Ok(()),
        };
        let moves = self.play.game.follow(&mut self.session, pv)?;
        let pv = Vec::from_iter(moves.iter().map(|legal| self.play.board.describe(legal))).join(" ");
        self.session.say(format_args!("{depth} {score} {} {nodes} {pv}", time / 10))
    }
}
