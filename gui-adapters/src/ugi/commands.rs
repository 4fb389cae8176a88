//! What a UGI manager can ask.

use anyhow::Result;
use spielwerk_protocol::{Color, Moves, Perft, Settings, Turn, make};

use super::{
    position::{Current, Opening, fresh_seed_word},
    search,
};
use crate::{
    game::Game,
    options::{BotOptions, declare, declare_combo, read_setoption},
    refusal::{refusal, refuse},
    session::Session,
    words::{excerpt, first_word, number},
};

pub(super) struct Ugi {
    /// The command line's game and its rules.
    given: (String, Settings),
    /// The options `game`, `rules` and `dice_seed`, as they were sent. Rules mean nothing until the game is known.
    wishes: (String, String, String),
    bot_options: BotOptions,
    /// What the three options come to, or why they are refused; `None` until the next command after a change.
    chosen: Option<Result<Chosen, String>>,
    /// `None` after a position or an option that was refused.
    current: Option<Current>,
}

#[derive(Clone)]
struct Chosen {
    opening: Opening,
    /// The side that moves first from the usual start, or White where the dice decide that.
    player_one: Color,
}

impl Ugi {
    pub(super) fn new(game: String, rules: Settings) -> Self {
        let wishes = (game.clone(), String::new(), String::new());
        Self { given: (game, rules), wishes, bot_options: BotOptions::default(), chosen: None, current: None }
    }

    pub(super) fn obey(&mut self, session: &mut Session, line: &str) -> Result<()> {
        let (command, rest) = first_word(line);
        match command {
            "stop" => return session.stop_all(),
            "isready" if session.is_searching() && !session.has_deferred() => return session.say("readyok"),
            _ if session.is_searching() => {
                session.defer(line);
                return Ok(());
            }
            "setoption" => return self.set_option(rest),
            _ => self.apply_options(session)?,
        }
        match command {
            "ugi" => self.introduce(session),
            "isready" => session.say("readyok"),
            "uginewgame" => {
                self.current = None;
                let Opening { game, rules, .. } = &self.chosen()?.opening;
                Game::new(game, rules.clone(), None).begin(session)?;
                self.set_position(session, "startpos")
            }
            "position" => self.set_position(session, rest),
            "moves" => {
                let mut current = self.current.take().ok_or_else(no_position)?;
                rest.split_whitespace().try_for_each(|word| current.play(session, word))?;
                self.current = Some(current);
                Ok(())
            }
            "go" => self.go(session, rest),
            "query" => self.query(session, rest),
            _ => Err(refuse(format!("unknown command `{}`", excerpt(command)))),
        }
    }

    fn introduce(&self, session: &mut Session) -> Result<()> {
        let (Session { greeting, bot, .. }, (game, rules)) = (&*session, &self.given);
        let mut lines = vec![
            format!("id name {}", session.name()),
            "id author the Spielwerk project".to_owned(),
            declare_combo("game", game, greeting.games.iter().map(|game| &game.name)),
            format!("option name rules type string default {}", serde_json::to_string(rules)?),
            "option name dice_seed type string default <empty>".to_owned(),
            declare_combo("bot", bot, greeting.bots.iter().map(|bot| &bot.name)),
        ];
        lines.extend(session.bot_options(game).iter().map(declare));
        session.say(lines.join("\n") + "\nugiok")
    }

    fn set_option(&mut self, text: &str) -> Result<()> {
        let ((name, value), (game, rules, dice_seed)) = (read_setoption(text)?, &mut self.wishes);
        let wish = match name.to_ascii_lowercase().as_str() {
            "game" => game,
            "rules" => rules,
            "dice_seed" => dice_seed,
            _ => {
                self.bot_options.set(name, value);
                return Ok(());
            }
        };
        (*wish, self.chosen) = (value.to_owned(), None);
        Ok(())
    }

    fn apply_options(&mut self, session: &mut Session) -> Result<()> {
        let mut complaints = self.bot_options.apply(session)?;
        if self.chosen.is_none() {
            (self.chosen, self.current) = (Some(refusal(self.choose(session))?), None);
            let faults = self.chosen.iter().filter_map(|chosen| chosen.as_ref().err());
            complaints.extend(faults.cloned());
            // What is wrong has been noted.
            let _refused = refusal(self.set_position(session, "startpos"))?;
        }
        complaints.iter().try_for_each(|complaint| {
            // Managers hide an engine's `info` lines, but not its standard error.
            eprintln!("spielwerk: {complaint}");
            session.say(format_args!("info string error: {complaint}"))
        })
    }

    fn choose(&self, session: &mut Session) -> Result<Chosen> {
        let (game, rules, dice_seed) = self.wishes.clone();
        let rules = match rules.as_str() {
            "" if game == self.given.0 => self.given.1.clone(),
            "" => Settings::new(),
            text => {
                serde_json::from_str(text).map_err(|error| refuse(format!("`rules` must be a JSON object: {error}")))?
            }
        };
        let seed = (!dice_seed.is_empty()).then(|| number(&dice_seed, "dice_seed")).transpose()?;
        let start = session.call(&make!(Moves { game: Some(game.clone()), rules: Some(rules.clone()) }))?.state;
        let player_one = if start.turn == Turn::Black { Color::Black } else { Color::White };
        Ok(Chosen { opening: Opening { game, rules, position: None, seed }, player_one })
    }

    fn chosen(&self) -> Result<&Chosen> {
        self.chosen.as_ref().expect("options are applied before a command").as_ref().map_err(refuse)
    }

    fn set_position(&mut self, session: &mut Session, text: &str) -> Result<()> {
        let previous = self.current.take();
        let (opening, words) = self.chosen()?.opening.clone().read(text)?;
        self.current = Some(Current::set(session, previous, opening, &words)?);
        Ok(())
    }

    /// The game, unless a refused option would make it another than the manager believes.
    fn playable(&self) -> Result<&Current> {
        self.chosen()?;
        self.bot_options.check()?;
        self.current.as_ref().ok_or_else(no_position)
    }

    fn is_player_one(&self, side: Option<Color>) -> bool {
        self.chosen().is_ok_and(|chosen| side == Some(chosen.player_one))
    }

    fn go(&self, session: &mut Session, text: &str) -> Result<()> {
        let current = self.playable()?;
        if let ("perft", depth) = first_word(text) {
            return session.start_count(&make!(Perft { depth: number(depth, "perft")?, divide: Some(true) }));
        }
        let go = search::limits(text, if self.is_player_one(current.state.side) { "p1" } else { "p2" })?;
        match current.awaits_seed() {
            true => session.say(format_args!("bestmove {}", fresh_seed_word()?)),
            false => session.start_search(go),
        }
    }

    fn query(&self, session: &mut Session, question: &str) -> Result<()> {
        let current = self.playable().ok();
        let answer = match question {
            "p1turn" => {
                current.is_some_and(|game| game.awaits_seed() || self.is_player_one(game.state.side)).to_string()
            }
            "gameover" => current.is_none_or(|game| game.state.turn == Turn::Over).to_string(),
            "result" => match current.and_then(|game| game.state.outcome.as_ref()).map(|outcome| outcome.winner) {
                None => "none",
                Some(None) => "draw",
                Some(winner) if self.is_player_one(winner) => "p1win",
                Some(_) => "p2win",
            }
            .to_owned(),
            _ => return Err(refuse(format!("unknown query `{}`", excerpt(question)))),
        };
        session.say(format_args!("response {answer}"))
    }
}

fn no_position() -> anyhow::Error {
    refuse("there is no position: the last one was refused")
}
