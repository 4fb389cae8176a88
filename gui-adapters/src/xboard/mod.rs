//! Duell and checkers as engine-defined variants of XBoard, over the Chess Engine Communication Protocol.

mod board;
mod clock;
mod hop;
mod launch;
mod pieces;
mod play;
mod pointer;
mod thinking;
mod variant;

use std::io::{Read, Write};

use anyhow::Result;

pub use self::launch::launch;
use self::{
    clock::TimeControl,
    hop::Square,
    play::{HOW_TO_PASS, Play},
    pointer::Pointer,
};
use crate::{
    Setup, excerpt, first_word,
    game::Game,
    refusal, refuse,
    session::{Event, Session},
};

const FEATURES: &str =
    "usermove=1 setboard=1 ping=1 highlight=1 analyze=1 playother=1 colors=0 draw=0 nps=0 sigint=0 sigterm=0";
/// Commands that change the game or who plays it, and so end a search.
const INTERRUPTING: &[&str] =
    &["new", "variant", "force", "playother", "result", "setboard", "usermove", "undo", "remove", "analyze", "exit"];
#[rustfmt::skip]
const IGNORED: &[&str] = &[
    "xboard", "accepted", "rejected", "random", "hard", "easy", "otim", "computer", "name", "rating", "ics", "draw",
    "hover", "hint", "bk", ".",
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Watching,
    Playing { white: bool },
    Analysing,
}

struct Xboard {
    session: Session,
    /// The command line's game.
    given: Game,
    play: Play,
    /// Why the last variant or position was refused. Nothing is played until one is accepted.
    refused: Option<String>,
    mode: Mode,
    time: TimeControl,
    pointer: Pointer,
    shows_thinking: bool,
    /// The move that the bot has chosen, while not all of its hops have been sent.
    plan: Option<String>,
}

/// `start` is the position that games begin with.
pub fn serve(
    setup: Setup,
    start: Option<String>,
    input: impl Read + Send + 'static,
    output: impl Write + 'static,
) -> Result<()> {
    let mut xboard = Xboard::open(setup, start, input, output)?;
    loop {
        match xboard.session.next()? {
            Event::Line(line) if line.trim() == "quit" => return Ok(()),
            Event::Line(line) => {
                if let Err(why) = refusal(xboard.obey(&line))? {
                    xboard.complain(&line, &why)?;
                }
            }
            Event::Progress(analysis) => xboard.report(&analysis)?,
            Event::Decided(decision) => xboard.conclude(decision)?,
            Event::End => return Ok(()),
        }
    }
}

impl Xboard {
    fn open(
        setup: Setup,
        start: Option<String>,
        input: impl Read + Send + 'static,
        output: impl Write + 'static,
    ) -> Result<Self> {
        let given = Game::new(&setup.game, setup.rules.clone(), start);
        let mut session = Session::open(setup, input, output)?;
        let play = Play::new(&mut session, variant::game(&given.name, &given)?)?;
        if !play.white_moves() {
            return Err(refuse("in XBoard, a game must begin with a move of the side that usually moves first"));
        }
        session.check_bot_plays(&given.name)?;
        let (mode, time, pointer) = (Mode::Playing { white: false }, TimeControl::default(), Pointer::default());
        Ok(Self { session, given, play, refused: None, mode, time, pointer, shows_thinking: false, plan: None })
    }

    fn obey(&mut self, line: &str) -> Result<()> {
        let (command, rest) = first_word(line);
        if self.session.is_searching() {
            // A `pong` must follow the move that is being thought about, and so must the answer to that move.
            let waits = ["ping", "usermove", "go"].contains(&command) && self.mode != Mode::Analysing;
            if waits || self.session.has_deferred() && INTERRUPTING.contains(&command) {
                self.session.defer(line);
                return if waits { Ok(()) } else { self.session.abandon_search() };
            }
            if INTERRUPTING.contains(&command) || command == "go" {
                self.session.abandon_search()?;
            }
        }
        match command {
            "protover" => return self.introduce(),
            "ping" => return self.session.say(format_args!("pong {rest}")),
            "?" if self.mode == Mode::Analysing => return Ok(()),
            "?" => return self.session.stop_search(),
            "level" | "st" | "sd" | "time" => return self.time.set(command, rest),
            "lift" | "put" => return self.point(command, rest),
            "option" => {
                let (name, value) = rest.split_once('=').unwrap_or((rest, ""));
                return self.session.set_option(name, value);
            }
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

    fn complain(&mut self, line: &str, why: &str) -> Result<()> {
        match first_word(line) {
            ("usermove", text) => self.session.say(format_args!("Illegal move ({why}): {}", excerpt(text)))?,
            ("setboard", _) => self.session.say(format_args!("tellusererror Illegal position: {why}"))?,
            ("variant" | "option" | "go", _) => self.session.say(format_args!("tellusererror {why}"))?,
            _ => self.session.say(format_args!("Error ({why}): {}", excerpt(line)))?,
        }
        let resumes = self.mode == Mode::Analysing && self.refused.is_none() && !self.session.is_searching();
        if resumes { self.act() } else { Ok(()) }
    }

    fn introduce(&mut self) -> Result<()> {
        let (name, variants) = (self.session.name(), variant::names().join(","));
        self.session.say(format_args!("feature myname=\"{name}\" variants=\"{variants}\" {FEATURES} done=1"))
    }

    fn new_game(&mut self) -> Result<()> {
        if self.mode != Mode::Analysing {
            self.mode = Mode::Playing { white: false };
        }
        self.time.new_game();
        self.given.begin(&mut self.session)?;
        self.set_game(Ok(self.given.clone()))
    }

    fn set_variant(&mut self, name: &str) -> Result<()> {
        let game = variant::game(name, &self.given);
        self.set_game(game.and_then(|game| self.session.check_bot_plays(&game.name).map(|()| game)))?;
        self.session.say(self.play.board.setup())
    }

    fn set_game(&mut self, game: Result<Game>) -> Result<()> {
        let play = refusal(game.and_then(|game| Play::new(&mut self.session, game)))?;
        (self.refused, self.plan) = (play.as_ref().err().cloned(), None);
        self.play = play.map_err(refuse)?;
        Ok(())
    }

    fn check_game(&self) -> Result<()> {
        self.refused.as_ref().map_or(Ok(()), |why| Err(refuse(why)))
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
