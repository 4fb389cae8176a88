//! English checkers over the Hub protocol, version 2.

mod level;
pub mod notation;

use std::io::{Read, Write};

use anyhow::Result;
use spielwerk_protocol::{Analysis, Decision, MoveList, OptionType, PonderHit, Settings};

use self::{
    level::Level,
    notation::{field, fields, find_move, read_position, write_move},
};
use crate::{
    game::Game,
    options::BotOptions,
    refusal::{refusal, refuse},
    session::{Event, Session},
    setup::Setup,
    words::{excerpt, first_word, plain},
};

/// The order of the board of international draughts.
const INTERNATIONAL: usize = 5;
/// Hub's score for a game that is won now. Each ply until then takes a hundredth off.
const WON: f64 = 100.0;

struct Hub {
    session: Session,
    bot_options: BotOptions,
    /// The command line's.
    rules: Settings,
    /// As the peer has named it.
    variant: Option<String>,
    /// `None` after a `pos` that could not be read.
    game: Option<Game>,
    /// The position and the moves of the last `pos`, which the next one usually repeats.
    known: Vec<String>,
    level: Level,
}

pub fn serve(setup: Setup, input: impl Read + Send + 'static, output: impl Write + 'static) -> Result<()> {
    let variant = setup.rules.contains_key("order").then(|| "english".to_owned());
    let (rules, game) = (setup.rules.clone(), Some(Game::new("checkers", setup.rules.clone(), None)));
    let session = Session::open(setup, input, output)?;
    session.check_bot_plays("checkers")?;
    let mut hub = Hub {
        session,
        bot_options: BotOptions::default(),
        rules,
        variant,
        game,
        known: Vec::new(),
        level: Level::default(),
    };
    loop {
        // Whoever waits for a move must hear that none comes.
        let (outcome, owes_move) = match hub.session.next()? {
            Event::Line(line) if first_word(&line).0 == "quit" => return Ok(()),
            Event::Line(line) => (hub.obey(&line), first_word(&line).0 == "go"),
            Event::Progress(analysis) => (hub.report(&analysis), false),
            Event::Decided(decision) => (decision.map_err(Into::into).and_then(|best| hub.conclude(&best)), true),
            Event::Counted(_) => unreachable!("no count is started"),
            Event::End => return Ok(()),
        };
        if let Err(message) = refusal(outcome)? {
            hub.complain(&message)?;
            if owes_move {
                hub.session.say("done")?;
            }
        }
    }
}

impl Hub {
    fn obey(&mut self, line: &str) -> Result<()> {
        let (command, rest) = first_word(line);
        let required = |key| field(rest, key).ok_or_else(|| refuse(format!("`{command}` needs `{key}`")));
        match command {
            "stop" => return self.session.stop_all(),
            "ponder-hit" => return self.session.call(&PonderHit::default()).map(drop),
            "ping" if self.session.is_searching() && !self.session.has_deferred() => return self.session.say("pong"),
            _ if self.session.is_searching() => {
                self.session.defer(line);
                return Ok(());
            }
            "set-param" => return self.set_param(required("name")?, required("value")?),
            _ => self.bot_options.apply(&mut self.session)?.iter().try_for_each(|why| self.complain(why))?,
        }
        match command {
            "hub" => self.introduce(),
            "init" => self.session.say("ready"),
            "ping" => self.session.say("pong"),
            "new-game" => Game::new("checkers", self.rules.clone(), None).begin(&mut self.session),
            "pos" => self.set_position(rest),
            "level" => self.level.add(rest),
            "go" => self.go(rest),
            // The protocol wants unknown commands ignored.
            _ => Ok(()),
        }
    }

    fn complain(&mut self, why: &str) -> Result<()> {
        self.session.say(format_args!("error message=\"{}\"", why.replace('"', "'")))
    }

    fn introduce(&mut self) -> Result<()> {
        let (Session { greeting, bot, .. }, bots) = (&self.session, self.session.bots_of("checkers").join(" "));
        let mut lines = vec![
            format!("id name=Spielwerk version={}", greeting.version),
            "param name=variant value=english type=enum values=\"english\"".to_owned(),
            format!("param name=bot value={bot} type=enum values=\"{bots}\""),
        ];
        for option in self.session.bot_options("checkers") {
            let (name, value) = (&option.name, plain(&option.default));
            let kind = match (option.kind, &option.min, &option.max) {
                (OptionType::Boolean, ..) => "bool".to_owned(),
                (OptionType::Integer, Some(min), Some(max)) if !value.is_empty() => {
                    format!("int min={min} max={max}")
                }
                _ => "string".to_owned(),
            };
            lines.push(format!("param name={name} value=\"{value}\" type={kind}"));
        }
        self.session.say(lines.join("\n") + "\nwait")
    }

    fn set_param(&mut self, name: &str, value: &str) -> Result<()> {
        if name != "variant" {
            self.bot_options.set(name, value);
            return Ok(());
        }
        self.variant = Some(value.to_owned());
        self.check_variant(None)
    }

    fn check_variant(&self, order: Option<usize>) -> Result<()> {
        match self.variant.as_deref() {
            Some("english" | "american") => Ok(()),
            Some(other) => Err(refuse(format!("the variant `{}` is not supported, only `english`", excerpt(other)))),
            None if order == Some(INTERNATIONAL) => Err(refuse(
                "international draughts is not supported; for English rules on 10x10, set the variant to `english`",
            )),
            None => Ok(()),
        }
    }

    fn set_position(&mut self, text: &str) -> Result<()> {
        let (previous, mut start) = (self.game.take(), Game::new("checkers", self.rules.clone(), None));
        let (position, moves) = (field(text, "pos").unwrap_or("start"), field(text, "moves").unwrap_or_default());
        if position != "start" {
            let (order, fen) = read_position(position).map_err(refuse)?;
            self.check_variant(Some(order))?;
            start.rules.insert("order".to_owned(), order.into());
            start.start = Some(fen);
        } else if let Some((key, _)) = fields(text).iter().find(|(key, _)| !["start", "pos", "moves"].contains(key)) {
            return Err(refuse(format!("expected `pos start` or `pos pos=POSITION`, not `{}`", excerpt(key))));
        }
        let words: Vec<String> = std::iter::once(position).chain(moves.split_whitespace()).map(str::to_owned).collect();
        let (mut game, done) = match previous {
            Some(game) if !self.known.is_empty() && words.starts_with(&self.known) => (game, self.known.len()),
            _ => (start, 1),
        };
        let mut legal = self.play_on(&mut game)?;
        for (ply, text) in words.iter().enumerate().skip(done) {
            let found = find_move(text, legal.moves.iter().flat_map(|legal| &legal.detail));
            let index = found.ok_or_else(|| refuse(format!("move {ply}, {}, is illegal", excerpt(text))))?;
            game.moves.push(legal.moves.swap_remove(index).text);
            legal = self.play_on(&mut game)?;
        }
        (self.game, self.known) = (Some(game), words);
        Ok(())
    }

    /// The legal moves. It is for the peer to call a draw, so the history that makes one is dropped.
    fn play_on(&mut self, game: &mut Game) -> Result<MoveList> {
        let legal = game.legal(&mut self.session)?;
        if legal.state.outcome.as_ref().is_none_or(|outcome| outcome.winner.is_some()) {
            return Ok(legal);
        }
        *game = game.at(Some(legal.state.position));
        game.legal(&mut self.session)
    }

    fn go(&mut self, mode: &str) -> Result<()> {
        self.check_variant(None)?;
        self.bot_options.check()?;
        let mut go = self.game.as_ref().ok_or_else(|| refuse("there is no position: the last was refused"))?.go();
        self.level.limit(&mut go);
        go.ponder = field(mode, "ponder").map(|_| true);
        self.session.start_search(go)
    }

    fn variation(&mut self, moves: &[String]) -> Result<Vec<String>> {
        let followed = self.game.as_ref().map(|game| game.follow(&mut self.session, moves)).transpose()?;
        Ok(followed.iter().flatten().flat_map(|legal| &legal.detail).map(write_move).collect())
    }

    fn report(&mut self, analysis: &Analysis) -> Result<()> {
        let Analysis { depth, nodes, time, score, mate_plies, pv, .. } = analysis;
        let proven = mate_plies.map(|plies| WON.copysign(plies.into()) - f64::from(plies) / 100.0);
        let Some(score) = proven.or(*score) else { return Ok(()) };
        let (time, pv) = (*time as f64 / 1000.0, self.variation(pv)?.join(" "));
        self.session.say(format_args!("info depth={depth} score={score:.2} nodes={nodes} time={time:.3} pv=\"{pv}\""))
    }

    fn conclude(&mut self, decision: &Decision) -> Result<()> {
        self.report(&decision.analysis)?;
        let moves = self.variation(&Vec::from_iter(decision.bestmove.iter().chain(&decision.ponder).cloned()))?;
        let fields = ["move", "ponder"].iter().zip(moves).map(|(key, text)| format!(" {key}={text}"));
        self.session.say(format_args!("done{}", String::from_iter(fields)))
    }
}
