//! Draughts over the Hub protocol, version 2.

mod fields;
mod level;

use std::io::{Read, Write};

use anyhow::Result;
use spielwerk_protocol::{Analysis, Decision, OptionType, PonderHit, Settings};

pub use self::fields::field;
use self::{fields::fields, level::Level};
use crate::{
    draughts::{Notation, order_of},
    game::Game,
    options::BotOptions,
    refusal::{refusal, refuse},
    session::{Event, Session},
    setup::Setup,
    words::{excerpt, first_word, plain},
};

/// The order of the board of international draughts.
const INTERNATIONAL: usize = 5;
/// Our variants, as Hub's programs call them. Scan's `normal` is international draughts.
pub const VARIANTS: [(&str, &[&str]); 6] = [
    ("english", &["english", "american"]),
    ("international", &["normal", "standard", "international"]),
    ("brazilian", &["brazilian"]),
    ("russian", &["russian"]),
    ("pool", &["pool"]),
    ("italian", &["italian"]),
];
/// Hub's score for a game that is won now. Each ply until then takes a hundredth off.
const WON: f64 = 100.0;

struct Hub {
    session: Session,
    bot_options: BotOptions,
    /// The command line's.
    rules: Settings,
    /// As the peer has named it.
    variant: Option<String>,
    /// The fields of the last `pos`.
    pos: String,
    /// `None` until those have been read under the present variant.
    game: Option<(Game, Notation)>,
    /// The position and the moves of the last `pos`, which the next one usually repeats.
    known: Vec<String>,
    level: Level,
}

pub fn serve(setup: Setup, input: impl Read + Send + 'static, output: impl Write + 'static) -> Result<()> {
    let rules = setup.rules.clone();
    let session = Session::open(setup, input, output)?;
    session.check_bot_plays("checkers")?;
    let mut hub = Hub {
        session,
        bot_options: BotOptions::default(),
        rules,
        variant: None,
        pos: String::new(),
        game: None,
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
            "new-game" => self.start(None)?.begin(&mut self.session),
            "pos" => {
                rest.clone_into(&mut self.pos);
                self.read_position().map(drop)
            }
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
        let own = VARIANTS.iter().find(|(ours, _)| self.rules.get("variant").is_some_and(|it| it == ours));
        let (variant, variants) = (own.unwrap_or(&VARIANTS[0]).1[0], VARIANTS.map(|(_, names)| names[0]).join(" "));
        let mut lines = vec![
            format!("id name=Spielwerk version={}", greeting.version),
            format!("param name=variant value={variant} type=enum values=\"{variants}\""),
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
        (self.variant, self.game) = (Some(value.to_owned()), None);
        self.start(None).map(drop)
    }

    /// The start of a game, on a board of this order or else the usual one.
    fn start(&self, order: Option<usize>) -> Result<Game> {
        let mut rules = self.rules.clone();
        if let Some(name) = &self.variant {
            let known = VARIANTS.iter().find(|(_, names)| names.contains(&name.as_str()));
            let (variant, _) =
                known.ok_or_else(|| refuse(format!("the variant `{}` is not supported", excerpt(name))))?;
            rules.insert("variant".to_owned(), (*variant).into());
        } else if order == Some(INTERNATIONAL) && !rules.contains_key("order") {
            // Programs that know only this game never name it.
            rules.entry("variant").or_insert("international".into());
        }
        rules.extend(order.map(|order| ("order".to_owned(), order.into())));
        Ok(Game::new("checkers", rules, None))
    }

    fn open(&mut self, position: &str) -> Result<(Game, Notation)> {
        let position = Some(position).filter(|position| *position != "start");
        let mut game = self.start(position.map(order_of).transpose()?)?;
        let notation = Notation::of(&game.legal(&mut self.session)?.state.rules);
        game.start = position.map(|position| notation.read_position(position)).transpose()?;
        Ok((game, notation))
    }

    fn read_position(&mut self) -> Result<&Game> {
        let (previous, text) = (self.game.take(), &self.pos.clone());
        let (position, moves) = (field(text, "pos").unwrap_or("start"), field(text, "moves").unwrap_or_default());
        let is_unknown = |(key, _): &(&str, &str)| position == "start" && !["start", "pos", "moves"].contains(key);
        if let Some((key, _)) = fields(text).into_iter().find(is_unknown) {
            return Err(refuse(format!("expected `pos start` or `pos pos=POSITION`, not `{}`", excerpt(key))));
        }
        let words: Vec<String> = std::iter::once(position).chain(moves.split_whitespace()).map(str::to_owned).collect();
        let ((mut game, notation), done) = match previous {
            Some(game) if words.starts_with(&self.known) => (game, self.known.len()),
            _ => (self.open(position)?, 1),
        };
        let (mut legal, _) = game.legal_past_draws(&mut self.session)?;
        for (ply, text) in words.iter().enumerate().skip(done) {
            let found = notation.find_text(text, legal.iter().flat_map(|legal| &legal.detail));
            let index = found.ok_or_else(|| refuse(format!("move {ply}, {}, is illegal", excerpt(text))))?;
            game.moves.push(legal.swap_remove(index).text);
            (legal, _) = game.legal_past_draws(&mut self.session)?;
        }
        self.known = words;
        Ok(&self.game.insert((game, notation)).0)
    }

    fn go(&mut self, mode: &str) -> Result<()> {
        self.bot_options.check()?;
        let mut go = match &self.game {
            Some((game, _)) => game.go(),
            None => self.read_position()?.go(),
        };
        self.level.limit(&mut go);
        go.ponder = field(mode, "ponder").map(|_| true);
        self.session.start_search(go)
    }

    fn variation(&mut self, moves: &[String]) -> Result<Vec<String>> {
        let Some((game, notation)) = &self.game else { return Ok(Vec::new()) };
        let details = game.follow(&mut self.session, moves)?.into_iter().flat_map(|legal| legal.detail);
        Ok(details.map(|detail| Notation::move_text(&notation.squares(&detail))).collect())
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
