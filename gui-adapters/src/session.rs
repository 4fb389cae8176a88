//! The two conversations of an adapter, with its peer and with the daemon, as one sequence of events.

use std::{
    collections::VecDeque,
    fmt::Display,
    io::{Read, Write},
    sync::mpsc::Receiver,
    time::{Duration, Instant},
};

use anyhow::Result;
use spielwerk_protocol::{
    Analysis, Body, BotInfo, Command, Decision, DefaultBot, Error, Go, Greeting, Hello, Id, Moves, OptionInfo,
    OptionType, Perft, PerftCount, Sender, SetOption, Settings, Stop, make,
};

use crate::{
    arrivals::{self, Arrival},
    refusal::refuse,
    setup::{Limits, Setup},
    words::excerpt,
};

/// How long searches may go on once the peer's input has ended. A script that is piped in wants its answers, and a
/// peer that has gone must leave nothing running.
const LAST_THOUGHTS: Duration = Duration::from_secs(2);

#[allow(clippy::large_enum_variant, reason = "events are handed out one at a time, and never stored")]
pub(crate) enum Event {
    Line(String),
    Progress(Analysis),
    Decided(Result<Decision, Error>),
    /// A count has ended. One that fails is told like a search that does.
    Counted(PerftCount),
    /// The peer's input has ended, and everything before that has been handed out.
    End,
}

pub(crate) struct Session {
    pub(crate) greeting: Greeting,
    /// The connection's bot.
    pub(crate) bot: String,
    /// The options that have been set for the bot.
    options: Settings,
    sender: Sender,
    output: Box<dyn Write>,
    arrivals: Receiver<Arrival>,
    /// What arrived while a call was waited for.
    backlog: VecDeque<Arrival>,
    /// Lines that wait for the end of the search.
    deferred: Vec<String>,
    search: Option<Id>,
    /// Whether the search is a count.
    is_counting: bool,
    /// When searches are stopped, once the input has ended.
    closing: Option<Instant>,
    limits: Limits,
}

impl Session {
    /// Fails at once if the daemon lacks the game, a rule, the bot or an option.
    pub(crate) fn open(setup: Setup, input: impl Read + Send + 'static, output: impl Write + 'static) -> Result<Self> {
        let Setup { mut client, token, bot, options, game, rules, limits, .. } = setup;
        let greeting = client.call(&make!(Hello { token }))?;
        client.call(&make!(Moves { game: Some(game), rules: Some(rules) }))?;
        let DefaultBot { bot, options, .. } = client.call(&make!(SetOption { bot, options: Some(options) }))?;
        let (sender, arrivals) = (client.sender(), arrivals::listen(client, input)?);
        let (output, backlog, deferred) = (Box::new(output), VecDeque::new(), Vec::new());
        Ok(Self {
            greeting,
            bot,
            options,
            sender,
            output,
            arrivals,
            backlog,
            deferred,
            search: None,
            is_counting: false,
            closing: None,
            limits,
        })
    }

    pub(crate) fn say(&mut self, line: impl Display) -> Result<()> {
        self.output.write_all(format!("{line}\n").as_bytes())?;
        Ok(self.output.flush()?)
    }

    /// Such as `Spielwerk 1.0.0 classic`.
    pub(crate) fn name(&self) -> String {
        let bot = Some(&self.bot).filter(|bot| **bot != self.greeting.name);
        let name = format!("Spielwerk {} {}", self.greeting.version, bot.map_or("", String::as_str));
        name.trim_end().replace(['"', '='], " ")
    }

    pub(crate) fn bots_of(&self, game: &str) -> Vec<&str> {
        let bots = self.greeting.bots.iter().filter(|bot| bot.games.iter().any(|name| name == game));
        bots.map(|bot| bot.name.as_str()).collect()
    }

    /// The options that the bot has in a game. A value that has been set stands in for the default, so that a GUI which
    /// sends all defaults back does not undo the command line.
    pub(crate) fn bot_options(&self, game: &str) -> Vec<OptionInfo> {
        let mut options = self.bot_info().map(|bot| bot.options.clone()).unwrap_or_default();
        options.retain(|option| option.games.as_ref().is_none_or(|games| games.iter().any(|name| name == game)));
        for option in &mut options {
            option.default = self.options.get(&option.name).unwrap_or(&option.default).clone();
        }
        options
    }

    /// `None` if the bot has no such option.
    pub(crate) fn option_type(&self, name: &str) -> Option<OptionType> {
        self.bot_info()?.options.iter().find(|option| option.name == name).map(|option| option.kind)
    }

    pub(crate) fn any_bot_has(&self, name: &str) -> bool {
        self.greeting.bots.iter().flat_map(|bot| &bot.options).any(|option| option.name == name)
    }

    pub(crate) fn has_option_set(&self, name: &str) -> bool {
        self.options.contains_key(name)
    }

    fn bot_info(&self) -> Option<&BotInfo> {
        self.greeting.bots.iter().find(|bot| bot.name == self.bot)
    }

    pub(crate) fn check_bot_plays(&self, game: &str) -> Result<()> {
        // A plugin that is still loading is not listed.
        let plays = self.bot_info().is_none_or(|bot| bot.games.iter().any(|name| name == game));
        plays.then_some(()).ok_or_else(|| refuse(format!("the bot `{}` does not play {}", self.bot, excerpt(game))))
    }

    pub(crate) fn set_option(&mut self, bot: Option<String>, options: Settings) -> Result<()> {
        let chosen = self.call(&make!(SetOption { bot, options: Some(options) }))?;
        (self.bot, self.options) = (chosen.bot, chosen.options);
        Ok(())
    }

    /// A quick command, which may come in the middle of a search.
    pub(crate) fn call<C: Command>(&mut self, command: &C) -> Result<C::Reply> {
        let id = Some(self.sender.send(command)?);
        loop {
            match self.arrivals.recv()? {
                Arrival::Reply(reply) if reply.id == id || reply.id.is_none() => match reply.body {
                    Body::Result(result) => return Ok(serde_json::from_value(result)?),
                    Body::Error(error) => return Err(error.into()),
                    Body::Info(_) => {}
                },
                Arrival::Failure(error) => return Err(error),
                other => self.backlog.push_back(other),
            }
        }
    }

    pub(crate) fn start_search(&mut self, mut go: Go) -> Result<()> {
        if go.infinite != Some(true) {
            self.limits.tighten(&mut go);
        }
        (self.search, self.is_counting) = (Some(self.sender.send(&go)?), false);
        Ok(())
    }

    /// A count holds up the peer's lines and is stopped just as a search is.
    pub(crate) fn start_count(&mut self, perft: &Perft) -> Result<()> {
        (self.search, self.is_counting) = (Some(self.sender.send(perft)?), true);
        Ok(())
    }

    pub(crate) fn is_searching(&self) -> bool {
        self.search.is_some()
    }

    /// The search gives its move now.
    pub(crate) fn stop_search(&mut self) -> Result<()> {
        self.search.clone().map_or(Ok(()), |id| self.call(&make!(Stop { target: Some(id) })).map(drop))
    }

    /// Obeys the peer's `stop`, which is also meant for any search that it has asked for since this one.
    pub(crate) fn stop_all(&mut self) -> Result<()> {
        if self.has_deferred() {
            self.defer("stop");
        }
        self.stop_search()
    }

    /// Nothing more is heard of the search.
    pub(crate) fn abandon_search(&mut self) -> Result<()> {
        self.stop_search()?;
        self.end_search();
        Ok(())
    }

    /// The line comes again when the search has ended.
    pub(crate) fn defer(&mut self, line: &str) {
        self.deferred.push(line.to_owned());
    }

    pub(crate) fn has_deferred(&self) -> bool {
        !self.deferred.is_empty()
    }

    pub(crate) fn next(&mut self) -> Result<Event> {
        loop {
            let arrival = match (self.backlog.pop_front(), self.closing) {
                (Some(arrival), _) => arrival,
                (None, None) => self.arrivals.recv()?,
                (None, Some(_)) if !self.is_searching() => return Ok(Event::End),
                (None, Some(deadline)) => self.receive_or_stop(deadline)?,
            };
            match arrival {
                Arrival::Line(line) => return Ok(Event::Line(line)),
                Arrival::EndOfInput => self.closing = Some(Instant::now() + LAST_THOUGHTS),
                Arrival::Failure(error) => return Err(error),
                Arrival::Reply(reply) if self.is_searching() && reply.id == self.search => {
                    let event = match reply.body {
                        Body::Info(_) if self.is_counting => continue,
                        Body::Info(info) => return Ok(Event::Progress(serde_json::from_value(info)?)),
                        Body::Result(result) if self.is_counting => Event::Counted(serde_json::from_value(result)?),
                        Body::Result(result) => Event::Decided(Ok(serde_json::from_value(result)?)),
                        Body::Error(error) => Event::Decided(Err(error)),
                    };
                    self.end_search();
                    return Ok(event);
                }
                Arrival::Reply(_) => {}
            }
        }
    }

    fn receive_or_stop(&mut self, deadline: Instant) -> Result<Arrival> {
        let left = deadline.checked_duration_since(Instant::now());
        if let Some(arrival) = left.and_then(|left| self.arrivals.recv_timeout(left).ok()) {
            return Ok(arrival);
        }
        self.stop_search()?;
        self.backlog.pop_front().map_or_else(|| Ok(self.arrivals.recv()?), Ok)
    }

    fn end_search(&mut self) {
        self.search = None;
        self.deferred.drain(..).rev().for_each(|line| self.backlog.push_front(Arrival::Line(line)));
    }
}
