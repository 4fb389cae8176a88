//! The engine's own turn: searching, telling of it, and moving.

use anyhow::{Context, Result};
use spielwerk_protocol::{Analysis, Color, Decision, Error, Go, Manners, Millis};

use super::{
    engine::{Engine, Mode},
    hop::{Hop, PASS},
};

/// XBoard's score for a proven win, to which the moves until then are added.
const WON: i64 = 100_000;
/// The most that a user waits for a hint.
const HINT_TIME: Millis = Millis(1000.0);

impl Engine {
    /// Whether the search that runs, if one does, ends in a move.
    pub(super) fn owes_move(&self) -> bool {
        self.mode != Mode::Analysing && !self.is_hinting
    }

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
        let plan =
            self.plan.take().filter(|plan| !analyses && self.play.is_mid_move() && self.next_hop(plan).is_some());
        if let Some(plan) = plan {
            return self.make_move(plan);
        }
        let mut go = self.search();
        match analyses {
            true => go.infinite = Some(true),
            false => self.time.limit(&mut go, self.play.plies()),
        }
        go.book = Some(!analyses);
        (go.manners, self.is_hinting) = ((!analyses && !self.plays_on).then_some(true), false);
        self.session.start_search(go)
    }

    /// Suggests a move to the user. The protocol allows silence where there is none.
    pub(super) fn hint(&mut self) -> Result<()> {
        if self.mode == Mode::Analysing {
            return self.plan.clone().map_or(Ok(()), |best| self.give_hint(&best));
        }
        if self.session.is_searching() || self.refused.is_some() || self.play.candidates().next().is_none() {
            return Ok(());
        }
        let mut go = self.search();
        self.time.limit(&mut go, self.play.plies());
        (go.clock, go.movetime, self.is_hinting) = (None, Some(HINT_TIME), true);
        self.session.start_search(go)
    }

    fn give_hint(&mut self, text: &str) -> Result<()> {
        let Some(hop) = self.next_hop(text) else { return Ok(()) };
        // XBoard shows only the two ends of a hint.
        let hop = Hop { victims: Vec::new(), ..hop };
        self.session.say(format_args!("Hint: {}", hop.write(self.play.board.first_rank())))
    }

    /// A search among the moves that are still possible, as yet without limits.
    fn search(&self) -> Go {
        let mut go = self.play.game.go();
        go.searchmoves =
            self.play.is_mid_move().then(|| self.play.candidates().map(|(text, _)| text.to_owned()).collect());
        go
    }

    pub(super) fn conclude(&mut self, decision: Result<Decision, Error>) -> Result<()> {
        match decision {
            Ok(decision) if self.is_hinting => decision.bestmove.map_or(Ok(()), |best| self.give_hint(&best)),
            Ok(_) if self.mode == Mode::Analysing => Ok(()),
            Ok(decision) => {
                self.report(&decision.analysis)?;
                let is_white = self.play.board.is_white(Color::White) == self.play.white_moves();
                let manners = decision.manners.map(|both| if is_white { both.white } else { both.black });
                self.end_turn(decision.bestmove.context("the daemon gave no move")?, &manners.unwrap_or_default())
            }
            Err(error) => {
                self.session.say(format_args!("tellusererror {}", error.message.replace(char::is_control, " ")))?;
                let owed_move = self.owes_move();
                if !self.is_hinting {
                    self.mode = Mode::Watching;
                }
                if owed_move { self.session.say("resign") } else { Ok(()) }
            }
        }
    }

    fn end_turn(&mut self, best: String, manners: &Manners) -> Result<()> {
        if manners.resign.is_some() {
            self.mode = Mode::Watching;
            return self.session.say("resign");
        }
        let wants_draw = self.draws.conclude(manners, self.play.plies());
        self.make_move(best)?;
        // After the move, so that an opposing engine judges the position that the offer is about.
        if wants_draw && self.play.result().is_none() { self.session.say("offer draw") } else { Ok(()) }
    }

    /// Sends the next hop of a move.
    fn make_move(&mut self, text: String) -> Result<()> {
        let hop = self.next_hop(&text).with_context(|| format!("the daemon chose {text}, which it had not listed"))?;
        self.session.say(format_args!("move {}", hop.write(self.play.board.first_rank())))?;
        self.play.play(&mut self.session, hop)?;
        self.plan = self.play.is_mid_move().then_some(text);
        self.play.result().map_or(Ok(()), |result| self.session.say(result))
    }

    fn next_hop(&self, text: &str) -> Option<Hop> {
        self.play.candidates().find(|(legal, _)| *legal == text).map(|(_, hop)| hop.clone())
    }

    pub(super) fn report(&mut self, analysis: &Analysis) -> Result<()> {
        let Analysis { depth, nodes, time, score, mate_plies, pv, .. } = analysis;
        if self.mode == Mode::Analysing {
            self.plan = pv.first().cloned();
        }
        let score = match (mate_plies.map(i64::from), score) {
            _ if *depth == 0 || self.is_hinting || !self.shows_thinking && self.mode != Mode::Analysing => {
                return Ok(());
            }
            (Some(plies), _) => plies.signum() * (WON + (plies.abs() + 1) / 2),
            (None, Some(score)) => (score * 100.0).round() as i64,
            (None, None) => return Ok(()),
        };
        let moves = self.play.game.follow(&mut self.session, pv)?;
        let pv = Vec::from_iter(moves.iter().map(|legal| self.play.board.describe(legal))).join(" ");
        self.session.say(format_args!("{depth} {score} {} {nodes} {pv}", time / 10))
    }
}
