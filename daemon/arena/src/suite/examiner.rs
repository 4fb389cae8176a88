//! One bot, put to one problem after another.

use std::time::{Duration, Instant};

use serde_json::Value;
use spielwerk_engine::{Bot, BotError, Control, Limits, Task};
use spielwerk_games::{GameState, options::Settings, text::printable};
use spielwerk_protocol::Error;
use spielwerk_resources::{BotSpec, Conditions, Location, Resources, wire::bot_error};

use super::{
    perft,
    problem::{Entry, Problem, Test},
    search::{self, Thresholds},
    verdict::{Finding, Status, Verdict},
};

const DEFAULT_MOVETIME: Duration = Duration::from_secs(1);

/// A game's name and its rules.
type Game = (&'static str, Settings);
type Started = Result<Box<dyn Bot>, BotError>;

pub struct Examiner<'a> {
    spec: BotSpec,
    resources: &'a Resources,
    conditions: Conditions,
    thresholds: Thresholds,
    /// The bot for the game and the rules of the last problem, or why it does not start for them.
    bot: Option<(Game, Started)>,
    has_started: bool,
    /// The bot's notices so far, each once.
    pub notices: Vec<String>,
}

impl<'a> Examiner<'a> {
    /// A bot with limits of its own has none of `limits`, as in a match.
    pub fn new(
        mut spec: BotSpec,
        limits: Limits,
        thresholds: Thresholds,
        conditions: Conditions,
        resources: &'a Resources,
    ) -> Result<Self, Error> {
        if let Location::Named(name) = &spec.location {
            resources.named(name)?;
        }
        if spec.limits == Limits::default() {
            spec.limits = limits;
        }
        Ok(Self { spec, resources, conditions, thresholds, bot: None, has_started: false, notices: Vec::new() })
    }

    /// A bot that breaks down fails the problem, and is started again for the next. Only a bad option is an error.
    pub fn examine(&mut self, Entry { place, name, problem }: Entry) -> Result<Verdict, Error> {
        let began = Instant::now();
        let mut finding = match problem.map(|problem| self.put(problem)) {
            Ok(Ok(finding)) => finding,
            Ok(Err(error @ BotError::Game(spielwerk_games::Error::BadOption { .. }))) => return Err(bot_error(error)),
            Ok(Err(fault)) => Finding::new(Status::Failed, fault.to_string()),
            Err(unreadable) => Finding::new(Status::Error, unreadable),
        };
        finding.message = printable(&finding.message);
        Ok(Verdict { place, name, finding, time: began.elapsed().as_millis() as u64 })
    }

    /// Why the bot has not started for any problem, if that is so. The verdicts then say nothing of its play.
    pub fn never_started(&self) -> Option<Error> {
        let failure = self.bot.as_ref()?.1.as_ref().err().filter(|_| !self.has_started)?;
        Some(bot_error(failure.clone()))
    }

    fn put(&mut self, Problem { mut state, test }: Problem) -> Result<Finding, BotError> {
        let (mut limits, thresholds, control) = (self.spec.limits, self.thresholds, &Control::default());
        let mut goal = match test {
            Test::Perft(counts) if self.resources.is_built_in(&self.spec) => {
                let ours = &mut |state: &dyn GameState, depth| perft::count_ourselves(state, depth, control).map(Some);
                return perft::check(ours, &*state, &counts, limits, control);
            }
            Test::Perft(counts) => {
                let bot = self.bot(&*state)?;
                return perft::check(
                    &mut |state, depth| bot.perft(state, depth, control),
                    &*state,
                    &counts,
                    limits,
                    control,
                );
            }
            Test::Search(goal) => goal,
        };
        search::skip_forced_moves(&mut state, &mut goal);
        if let Some(outcome) = state.outcome() {
            return Ok(search::judge_end(outcome.winner, &goal));
        }
        if limits == Limits::default() {
            limits.movetime = Some(DEFAULT_MOVETIME);
        }
        // The seed is fixed, so that a run under a depth or node limit can be repeated.
        let number = |name| self.spec.options.get(name).and_then(Value::as_u64).unwrap_or(1);
        let (moves, threads, seed) =
            (Vec::from_iter(0..state.move_count()), number("threads") as usize, number("seed"));
        let task = Task { limits, control, moves: &moves, multipv: 1, threads, seed, book: false };
        let bot = self.bot(&*state)?;
        bot.forget();
        bot.prepare(&*state, control)?;
        let finding = search::solve(bot, &*state, &task, &goal, thresholds)?;
        let notice = bot.notice().filter(|notice| !self.notices.contains(notice));
        self.notices.extend(notice);
        Ok(finding)
    }

    fn bot(&mut self, state: &dyn GameState) -> Result<&mut dyn Bot, BotError> {
        let game = (state.name(), state.rules());
        self.bot.take_if(|(started_for, _)| *started_for != game);
        let start = || (game, self.resources.start(&self.spec, &self.conditions, state, &Control::default()));
        let (_, bot) = self.bot.get_or_insert_with(start);
        self.has_started |= bot.is_ok();
        Ok(&mut **bot.as_mut().map_err(|failure| failure.clone())?)
    }
}
