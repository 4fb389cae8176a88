//! What XBoard can ask.

use anyhow::Result;

use super::{
    engine::{Engine, Mode},
    features,
    hop::Square,
    play::HOW_TO_PASS,
};
use crate::{
    refusal::refuse,
    words::{excerpt, first_word},
};

/// Commands that change the game or who plays it, and so end a search.
const INTERRUPTING: &[&str] =
    &["new", "variant", "force", "playother", "result", "setboard", "usermove", "undo", "remove", "analyze", "exit"];
#[rustfmt::skip]
const IGNORED: &[&str] = &[
    "xboard", "accepted", "rejected", "random", "hard", "easy", "otim", "computer", "name", "rating", "ics",
    "hover", "bk", ".",
];

impl Engine {
    pub(super) fn obey(&mut self, line: &str) -> Result<()> {
        let (command, rest) = first_word(line);
        if self.session.is_searching() {
            // A `pong` must follow the move that is being thought about, and so must the answer to that move.
            let waits = ["ping", "usermove", "go"].contains(&command) && self.owes_move();
            if waits || self.session.has_deferred() && INTERRUPTING.contains(&command) {
                self.session.defer(line);
                return if waits { Ok(()) } else { self.session.abandon_search() };
            }
            if INTERRUPTING.contains(&command) || command == "go" {
                self.session.abandon_search()?;
            }
        }
        if INTERRUPTING.contains(&command) {
            self.draws.forget_position();
        }
        match command {
            "protover" => return features::introduce(&mut self.session, &self.given.name),
            "ping" => return self.session.say(format_args!("pong {rest}")),
            "?" if self.mode == Mode::Analysing => return Ok(()),
            "?" => return self.session.stop_search(),
            "level" | "st" | "sd" | "time" => return self.time.set(command, rest, self.play.plies()),
            "lift" | "put" => return self.point(command, rest),
            "option" | "memory" | "cores" => return self.set_option(command, rest),
            "draw" => {
                let accepts = self.draws.hear_offer(self.session.is_searching() && self.owes_move());
                return if accepts { self.session.say("offer draw") } else { Ok(()) };
            }
            "hint" => return self.hint(),
            "post" | "nopost" => {
                self.shows_thinking = command == "post";
                return Ok(());
            }
            _ if IGNORED.contains(&command) => return Ok(()),
            "new" => self.new_game()?,
            "variant" => self.set_variant(rest)?,
            "setboard" => self.set_game(self.play.board.read_fen(rest).map(|start| self.play.game.at(Some(start))))?,
            "force" | "result" | "exit" => self.mode = Mode::Watching,
            "go" | "playother" => self.mode = Mode::Playing { white: self.play.white_moves() == (command == "go") },
            "analyze" => self.mode = Mode::Analysing,
            "usermove" => self.play_given(rest)?,
            "undo" => self.play.undo(&mut self.session, 1)?,
            "remove" => self.play.undo(&mut self.session, 2)?,
            _ => return Err(refuse("unknown command")),
        }
        if self.mode == Mode::Analysing || ["go", "usermove"].contains(&command) { self.act() } else { Ok(()) }
    }

    pub(super) fn complain(&mut self, line: &str, why: &str) -> Result<()> {
        match first_word(line) {
            ("usermove", text) => self.session.say(format_args!("Illegal move ({why}): {}", excerpt(text)))?,
            ("setboard", _) => self.session.say(format_args!("tellusererror Illegal position: {why}"))?,
            ("variant" | "go", _) => self.session.say(format_args!("tellusererror {why}"))?,
            _ => self.session.say(format_args!("Error ({why}): {}", excerpt(line)))?,
        }
        let resumes = self.mode == Mode::Analysing && self.refused.is_none() && !self.session.is_searching();
        if resumes { self.act() } else { Ok(()) }
    }

    fn set_option(&mut self, command: &str, text: &str) -> Result<()> {
        let (name, value) = features::read_setting(command, text)?;
        self.bot_options.set(name, &value);
        let complaints = self.bot_options.apply(&mut self.session)?;
        complaints.iter().try_for_each(|why| self.session.say(format_args!("tellusererror {why}")))
    }

    fn play_given(&mut self, text: &str) -> Result<()> {
        self.check_game()?;
        self.play.play_given(&mut self.session, text)
    }

    fn point(&mut self, command: &str, square: &str) -> Result<()> {
        let (square, _) = Square::read(square, self.play.board.first_rank()).ok_or_else(|| refuse("no such square"))?;
        if command == "lift" && self.play.is_pass_due() {
            self.session.say(format_args!("telluser Not yet: {HOW_TO_PASS}."))?;
        }
        let answer = match command {
            "lift" => Some(self.pointer.lift(&self.play, square)),
            _ => self.pointer.put(&self.play, square),
        };
        answer.map_or(Ok(()), |answer| self.session.say(answer))
    }
}
