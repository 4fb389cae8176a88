//! What a UBGI manager can ask, and how a search answers it.

use anyhow::Result;
use spielwerk_protocol::{Analysis, Decision, Go, Settings};

use super::{
    search::{self, Role},
    situation::Situation,
};
use crate::{
    game::Game,
    options::{BotOptions, declare, declare_combo, read_setoption},
    refusal::refuse,
    session::Session,
    setup::Limits,
    words::{excerpt, first_word, switch},
};

/// The variants that differ from backgammon only in their start, which the manager sends like any position.
const VARIANTS: [&str; 3] = ["backgammon", "nackgammon", "longgammon"];
/// For a `go` without limits, which is what duels send by the thousand. GNU Backgammon calls this depth 2-ply.
const USUAL_LIMITS: Limits = Limits { depth: Some(3), nodes: None, movetime: Some(1000) };

pub(super) struct Ubgi {
    situation: Situation,
    has_given_limits: bool,
    bot_options: BotOptions,
    /// The option `EvalMode`; `None` for `auto`.
    cubeful: Option<bool>,
    is_deterministic: bool,
    /// A variant that the manager has set and that cannot be played.
    bad_variant: Option<String>,
    question: Question,
}

/// What the running search is for.
enum Question {
    Chequer,
    Cube,
    /// The first half of a turn, with the limits for the second.
    TurnCube(Box<Go>),
    /// The second half, with the answer of the first.
    TurnChequer(&'static str),
}

impl Ubgi {
    pub(super) fn new(session: &mut Session, rules: Settings, limits: Limits) -> Result<Self> {
        let start = Game::new("backgammon", rules.clone(), None).show(session)?.state;
        Ok(Self {
            situation: Situation::new(rules, &start),
            has_given_limits: limits != Limits::default(),
            bot_options: BotOptions::default(),
            cubeful: None,
            is_deterministic: false,
            bad_variant: None,
            question: Question::Chequer,
        })
    }

    pub(super) fn obey(&mut self, session: &mut Session, line: &str) -> Result<()> {
        let (command, rest) = first_word(line);
        match command {
            "stop" => return self.stop(session),
            "isready" if session.is_searching() && !session.has_deferred() => return session.say("readyok"),
            _ if session.is_searching() => {
                session.defer(line);
                return Ok(());
            }
            "setoption" => return self.set_option(session, rest),
            _ => {}
        }
        for complaint in self.bot_options.apply(session)? {
            session.say(format_args!("error bad_argument {complaint}"))?;
        }
        match command {
            "ubgi" => introduce(session),
            "isready" => session.say("readyok"),
            "newgame" => {
                self.situation.new_game();
                Game::new("backgammon", Settings::new(), None).begin(session)
            }
            "newsession" => self.situation.new_session(rest),
            "setscore" => self.situation.set_score(rest),
            "setcube" => self.situation.set_cube(rest),
            "setturn" => self.situation.set_turn(rest),
            "position" => self.situation.set_position(session, rest),
            "dice" => self.situation.set_dice(rest),
            "go" => self.go(session, rest),
            _ => session.say(format_args!("error unknown_command {}", excerpt(command))),
        }
    }

    fn set_option(&mut self, session: &mut Session, text: &str) -> Result<()> {
        let (name, value) = read_setoption(text)?;
        match (name.to_ascii_lowercase().as_str(), value.to_ascii_lowercase().as_str()) {
            ("variant", variant) => {
                self.bad_variant = (!VARIANTS.contains(&variant)).then(|| excerpt(value));
                return self.refuse_variant(session).map(drop);
            }
            ("evalmode", "auto") => self.cubeful = None,
            ("evalmode", mode @ ("cubeless" | "cubeful")) => self.cubeful = Some(mode == "cubeful"),
            ("evalmode", _) => return Err(refuse("`EvalMode` is auto, cubeless or cubeful")),
            ("deterministic", _) => self.is_deterministic = switch(value, name)?,
            _ => self.bot_options.set(name, value),
        }
        Ok(())
    }

    /// Says whether there was one to refuse.
    fn refuse_variant(&self, session: &mut Session) -> Result<bool> {
        let Some(variant) = &self.bad_variant else { return Ok(false) };
        session
            .say(format_args!("error unsupported_feature the variant {variant}; there are {}", VARIANTS.join(", ")))?;
        Ok(true)
    }

    fn go(&mut self, session: &mut Session, text: &str) -> Result<()> {
        let (role, mut limits) = search::read_go(text)?;
        self.bot_options.check()?;
        if self.refuse_variant(session)? {
            return Ok(());
        }
        if let Some(missing) = self.situation.missing(role != Role::Cube) {
            return session.say(format_args!("error missing_context {missing}"));
        }
        let Go { depth, nodes, movetime, rollout, .. } = limits;
        if !self.has_given_limits && (depth, nodes, movetime, rollout) == (None, None, None, None) {
            let movetime = USUAL_LIMITS.movetime.filter(|_| !self.is_deterministic);
            Limits { movetime, ..USUAL_LIMITS }.tighten(&mut limits);
        }
        let question = match role {
            Role::Chequer => Question::Chequer,
            Role::Cube => Question::Cube,
            Role::Turn => Question::TurnCube(Box::new(limits.clone())),
        };
        self.ask(session, question, &limits)
    }

    fn ask(&mut self, session: &mut Session, question: Question, limits: &Go) -> Result<()> {
        self.question = question;
        let mut go = self.situation.game(!self.is_cube(), if self.is_cube() { Some(true) } else { self.cubeful }).go();
        (go.depth, go.nodes, go.movetime, go.rollout) = (limits.depth, limits.nodes, limits.movetime, limits.rollout);
        if self.is_deterministic && !session.has_option_set("seed") {
            go.options = Some(Settings::from_iter([("seed".to_owned(), 0.into())]));
        }
        session.start_search(go)
    }

    fn stop(&mut self, session: &mut Session) -> Result<()> {
        if let Question::TurnCube(limits) = &mut self.question {
            (limits.depth, limits.rollout) = (Some(1), None);
        }
        session.stop_all()
    }

    fn is_cube(&self) -> bool {
        matches!(self.question, Question::Cube | Question::TurnCube(_))
    }

    pub(super) fn report(&self, session: &mut Session, analysis: &Analysis) -> Result<()> {
        search::info(analysis, self.is_cube()).map_or(Ok(()), |line| session.say(line))
    }

    pub(super) fn conclude(&mut self, session: &mut Session, decision: &Decision) -> Result<()> {
        self.report(session, &decision.analysis)?;
        let best = decision.bestmove.as_deref();
        let cube = if best == Some("double") { "double" } else { "nodouble" };
        let play = || best.map(search::play).ok_or_else(|| refuse("the game is over"));
        match std::mem::replace(&mut self.question, Question::Chequer) {
            Question::Chequer => session.say(format_args!("bestmove {}", play()?)),
            Question::Cube => session.say(format_args!("bestcube {cube}")),
            Question::TurnCube(limits) => self.ask(session, Question::TurnChequer(cube), &limits),
            Question::TurnChequer(cube) => session.say(format_args!("bestturn cube={cube} move={}", play()?)),
        }
    }
}

fn introduce(session: &mut Session) -> Result<()> {
    let mut lines = vec![
        format!("id name {}", session.name()),
        "id author the Spielwerk project".to_owned(),
        declare_combo("Variant", VARIANTS[0], VARIANTS),
        declare_combo("EvalMode", "auto", ["auto", "cubeless", "cubeful"]),
        "option name Deterministic type check default false".to_owned(),
        declare_combo("bot", &session.bot, session.bots_of("backgammon")),
    ];
    for mut option in session.bot_options("backgammon") {
        if ["threads", "seed"].contains(&option.name.as_str()) {
            option.name[..1].make_ascii_uppercase();
        }
        lines.push(declare(&option));
    }
    session.say(lines.join("\n") + "\nubgiok")
}
