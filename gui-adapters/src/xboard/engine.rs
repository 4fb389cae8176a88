//! What the engine remembers between XBoard's commands.

use std::io::{Read, Write};

use anyhow::Result;

use super::{clock::TimeControl, draws::Draws, play::Play, pointer::Pointer, variant};
use crate::{
    game::Game,
    options::BotOptions,
    refusal::{refusal, refuse},
    session::Session,
    setup::Setup,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    Watching,
    Playing { white: bool },
    Analysing,
}

pub(super) struct Engine {
    pub(super) session: Session,
    pub(super) bot_options: BotOptions,
    /// The command line's game.
    pub(super) given: Game,
    pub(super) play: Play,
    /// Why the last variant or position was refused. Nothing is played until one is accepted.
    pub(super) refused: Option<String>,
    pub(super) mode: Mode,
    pub(super) time: TimeControl,
    pub(super) plays_on: bool,
    pub(super) draws: Draws,
    pub(super) pointer: Pointer,
    pub(super) shows_thinking: bool,
    /// Whether the search that runs, if one does, is for a hint.
    pub(super) is_hinting: bool,
    /// The move that the bot has chosen while not all of its hops have been sent, or the best that analysis has found.
    pub(super) plan: Option<String>,
}

impl Engine {
    pub(super) fn open(
        setup: Setup,
        start: Option<String>,
        input: impl Read + Send + 'static,
        output: impl Write + 'static,
    ) -> Result<Self> {
        let (given, plays_on) = (Game::new(&setup.game, setup.rules.clone(), start), setup.plays_on);
        let mut session = Session::open(setup, input, output)?;
        let play = Play::new(&mut session, variant::game(&given.name, &given)?)?;
        if !play.white_moves() {
            return Err(refuse("in XBoard, a game must begin with a move of the side that usually moves first"));
        }
        session.check_bot_plays(&given.name)?;
        Ok(Self {
            session,
            bot_options: BotOptions::default(),
            given,
            play,
            refused: None,
            mode: Mode::Playing { white: false },
            time: TimeControl::default(),
            plays_on,
            draws: Draws::default(),
            pointer: Pointer::default(),
            shows_thinking: false,
            is_hinting: false,
            plan: None,
        })
    }

    pub(super) fn new_game(&mut self) -> Result<()> {
        if self.mode != Mode::Analysing {
            self.mode = Mode::Playing { white: false };
        }
        self.time.new_game();
        self.given.begin(&mut self.session)?;
        self.set_game(Ok(self.given.clone()))
    }

    pub(super) fn set_variant(&mut self, name: &str) -> Result<()> {
        let game = variant::game(name, &self.given);
        self.set_game(game.and_then(|game| self.session.check_bot_plays(&game.name).map(|()| game)))?;
        self.session.say(self.play.board.setup())
    }

    pub(super) fn set_game(&mut self, game: Result<Game>) -> Result<()> {
        let play = refusal(game.and_then(|game| Play::new(&mut self.session, game)))?;
        (self.refused, self.plan) = (play.as_ref().err().cloned(), None);
        self.play = play.map_err(refuse)?;
        self.time.new_position();
        self.draws = Draws::default();
        Ok(())
    }

    pub(super) fn check_game(&self) -> Result<()> {
        self.refused.as_ref().map_or(Ok(()), |why| Err(refuse(why)))
    }
}
