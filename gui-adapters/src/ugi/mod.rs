//! Every board game over UGI, the Universal Game Interface.

mod position;

use std::io::{Read, Write};

use anyhow::Result;
use spielwerk_protocol::{Analysis, Clock, Color, Go, Moves, NewGame, OptionInfo, OptionType, Settings, Turn, make};

use self::position::{Current, Opening};
use crate::{
    Setup, excerpt, first_word, number, plain, refusal, refuse,
    session::{Event, Session},
    time,
};

const NO_MOVE: &str = "0000";

/// A move as one word: the steps of a dice game's play are joined by commas.
pub fn word_of_move(text: &str) -> String {
    text.replace(' ', ",")
}

pub fn move_of_word(word: &str) -> String {
    word.replace(',', " ")
}

struct Ugi {
    session: Session,
    /// What the options say.
    opening: Opening,
    /// The side that moves first from the usual start, or White where the dice decide that.
    player_one: Color,
    /// `None` after a position or an option that was refused.
    current: Option<Current>,
    /// Why the last choice of game or rules was refused. Nothing is played until one is accepted.
    bad_choice: Option<String>,
}

pub fn serve(setup: Setup, input: impl Read + Send + 'static, output: impl Write + 'static) -> Result<()> {
    let opening = Opening { game: setup.game.clone(), rules: setup.rules.clone(), ..Opening::default() };
    let session = Session::open(setup, input, output)?;
    let mut ugi = Ugi { session, opening: opening.clone(), player_one: Color::White, current: None, bad_choice: None };
    ugi.choose(opening)?;
    loop {
        // Whoever waits for a move must hear that none comes.
        let (outcome, owes_move) = match ugi.session.next()? {
            Event::Line(line) if first_word(&line).0 == "quit" => return Ok(()),
            Event::Line(line) => (ugi.obey(&line), first_word(&line).0 == "go"),
            Event::Progress(analysis) => (ugi.report(&analysis), false),
            Event::Decided(Ok(decision)) => {
                ugi.report(&decision.analysis)?;
                let best = word_of_move(decision.bestmove.as_deref().unwrap_or(NO_MOVE));
                // No `ponder` follows, since cutegames hangs on one.
                (ugi.session.say(format_args!("bestmove {best}")), false)
            }
            Event::Decided(Err(error)) => (Err(error.into()), true),
            Event::End => return Ok(()),
        };
        if let Err(message) = refusal(outcome)? {
            ugi.session.say(format_args!("info string error: {message}"))?;
            if owes_move {
                ugi.session.say(format_args!("bestmove {NO_MOVE}"))?;
            }
        }
    }
}

impl Ugi {
    fn obey(&mut self, line: &str) -> Result<()> {
        let (command, rest) = first_word(line);
        match command {
            "stop" => self.session.stop_all(),
            "isready" if !self.session.has_deferred() => self.session.say("readyok"),
            _ if self.session.is_searching() => {
                self.session.defer(line);
                Ok(())
            }
            "ugi" => self.introduce(),
            "setoption" => self.set_option(rest),
            "uginewgame" => {
                self.session.call(&NewGame::default())?;
                self.current = None;
                self.set_position("startpos")
            }
            "position" => self.set_position(rest),
            "moves" => {
                let current = self.current.as_mut().ok_or_else(no_position)?;
                rest.split_whitespace().try_for_each(|word| current.play(&mut self.session, word))
            }
            "go" => self.go(rest).and_then(|go| self.session.start_search(go)),
            "query" => self.query(rest),
            _ => Err(refuse(format!("unknown command `{}`", excerpt(command)))),
        }
    }

    fn introduce(&mut self) -> Result<()> {
        let (Session { greeting, bot, .. }, Opening { game, rules, .. }) = (&self.session, &self.opening);
        let mut lines = vec![
            format!("id name {}", self.session.name()),
            "id author the Spielwerk project".to_owned(),
            combo("game", game, greeting.games.iter().map(|game| &game.name)),
            format!("option name rules type string default {}", serde_json::to_string(rules)?),
            "option name dice_seed type string default 0".to_owned(),
            combo("bot", bot, greeting.bots.iter().map(|bot| &bot.name)),
        ];
        lines.extend(self.session.bot_options(game).map(describe));
        self.session.say(lines.join("\n") + "\nugiok")
    }

    fn set_option(&mut self, text: &str) -> Result<()> {
        let (keyword, rest) = first_word(text);
        let (name, rest) = first_word(rest);
        let ("name", ("value" | "", value)) = (keyword, first_word(rest)) else {
            return Err(refuse("expected `setoption name NAME value VALUE`"));
        };
        let value = if value == "<empty>" { "" } else { value };
        let opening = self.opening.clone();
        let chosen = match name.to_ascii_lowercase().as_str() {
            "game" if value == opening.game => self.choose(opening),
            "game" => self.choose(Opening { game: value.to_owned(), rules: Settings::new(), ..opening }),
            "rules" => serde_json::from_str(if value.is_empty() { "{}" } else { value })
                .map_err(|error| refuse(format!("`rules` must be a JSON object: {error}")))
                .and_then(|rules| self.choose(Opening { rules, ..opening })),
            "dice_seed" => return number(value, name).map(|seed| self.opening.seed = seed),
            // Managers write `Hash` and `Threads`, but a plugin's option may have capitals.
            lower @ ("bot" | "hash" | "threads") => return self.session.set_option(lower, value),
            _ => return self.session.set_option(name, value),
        };
        refusal(chosen)?.map_err(|message| {
            (self.current, self.bad_choice) = (None, Some(message.clone()));
            refuse(message)
        })
    }

    fn choose(&mut self, opening: Opening) -> Result<()> {
        let Opening { game, rules, .. } = opening.clone();
        let start = self.session.call(&make!(Moves { game: Some(game), rules: Some(rules) }))?.state;
        self.player_one = if start.turn == Turn::Black { Color::Black } else { Color::White };
        (self.opening, self.bad_choice) = (opening, None);
        self.set_position("startpos")
    }

    fn set_position(&mut self, text: &str) -> Result<()> {
        let previous = self.current.take();
        if let Some(message) = &self.bad_choice {
            return Err(refuse(message));
        }
        let (opening, words) = self.opening.clone().read(text)?;
        self.current = Some(Current::set(&mut self.session, previous, opening, &words)?);
        Ok(())
    }

    fn go(&self, text: &str) -> Result<Go> {
        let side = self.current.as_ref().ok_or_else(no_position)?.state.side;
        let mover = if side == Some(self.player_one) { "p1" } else { "p2" };
        let (mut go, mut left, mut clock) = (Go::default(), None, Clock::default());
        let mut words = text.split_whitespace();
        while let Some(key) = words.next() {
            let mut value = || words.next().unwrap_or_default();
            match (key, key.strip_prefix(mover)) {
                ("infinite", _) => go.infinite = Some(true),
                ("depth", _) => go.depth = Some(number(value(), key)?),
                ("nodes", _) => go.nodes = Some(number(value(), key)?),
                ("movetime", _) => go.movetime = Some(time(value(), 1.0, key)?),
                ("movestogo", _) => clock.movestogo = Some(number(value(), key)?),
                (_, Some("time")) => left = Some(time(value(), 1.0, key)?),
                (_, Some("inc")) => clock.inc = Some(time(value(), 1.0, key)?),
                _ => {}
            }
        }
        go.clock = left.map(|time| make!(Clock { time, inc: clock.inc, movestogo: clock.movestogo }));
        Ok(go)
    }

    fn query(&mut self, question: &str) -> Result<()> {
        let state = self.current.as_ref().map(|current| &current.state);
        let answer = match question {
            "p1turn" => state.is_some_and(|state| state.side == Some(self.player_one)).to_string(),
            "gameover" => state.is_none_or(|state| state.turn == Turn::Over).to_string(),
            "result" => match state.and_then(|state| state.outcome.as_ref()).map(|outcome| outcome.winner) {
                None => "none",
                Some(None) => "draw",
                Some(Some(winner)) if winner == self.player_one => "p1win",
                Some(Some(_)) => "p2win",
            }
            .to_owned(),
            _ => return Err(refuse(format!("unknown query `{}`", excerpt(question)))),
        };
        self.session.say(format_args!("response {answer}"))
    }

    fn report(&mut self, analysis: &Analysis) -> Result<()> {
        let Analysis { depth, nodes, time, score, mate_plies, pv, .. } = analysis;
        let score = match (mate_plies, score) {
            (Some(plies), _) => format!("mate {}", (plies + plies.signum()) / 2),
            (None, Some(score)) => format!("cp {}", (score * 100.0).round() as i64),
            (None, None) => return Ok(()),
        };
        let pv = Vec::from_iter(pv.iter().map(|text| word_of_move(text))).join(" ");
        self.session.say(format_args!("info depth {depth} score {score} nodes {nodes} time {time} pv {pv}"))
    }
}

fn no_position() -> anyhow::Error {
    refuse("there is no position: the last position, game or rules were refused")
}

fn combo<'a>(name: &str, default: &str, choices: impl IntoIterator<Item = &'a String>) -> String {
    let choices = String::from_iter(choices.into_iter().map(|choice| format!(" var {choice}")));
    format!("option name {name} type combo default {default}{choices}")
}

fn describe(option: &OptionInfo) -> String {
    let (name, default) = (&option.name, plain(&option.default));
    match (option.kind, &option.min, &option.max) {
        _ if default.is_empty() => format!("option name {name} type string default <empty>"),
        (OptionType::Boolean, ..) => format!("option name {name} type check default {default}"),
        (OptionType::Choice, ..) => combo(name, &default, option.choices.iter().flatten()),
        (OptionType::Integer, Some(min), Some(max)) => {
            format!("option name {name} type spin default {default} min {min} max {max}")
        }
        _ => format!("option name {name} type string default {default}"),
    }
}
