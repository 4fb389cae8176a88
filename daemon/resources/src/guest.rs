//! A bot in another process that a session lists among its own, so that people can play it and analyse with it.

use std::{sync::Arc, time::Duration};

use spielwerk_engine::{Bot, BotError, BotKind, Control, Evaluation, Fault, Report, Task, common_options, registry};
use spielwerk_games::{GameState, options::Settings};
use spielwerk_protocol::Error;

use crate::{
    host::{Conditions, Host},
    location::Location,
    spec::BotSpec,
    wire,
};

/// The notice of a bot that gives only moves.
pub const NO_SCORE: &str = "this bot has given no score, so its scores show as 0";

/// Nothing is at stake outside a match, so only a bot that hangs is given up.
const CONDITIONS: Conditions =
    Conditions { host_eval: true, time_margin: Duration::from_secs(5), stall_time: Duration::from_secs(60), log: None };

/// The bot's kind, and the games that it plays. It is started once, to learn those and to fail early.
pub(crate) fn kind(name: &str, spec: &BotSpec, host: Arc<dyn Host>) -> Result<(BotKind, Vec<&'static str>), Error> {
    let spec = BotSpec { name: Some(name.to_owned()), ..spec.clone() };
    let only = match spec.location {
        Location::Hub(_) | Location::Dxp(_) => Some("checkers"),
        Location::Gnubg(_) => Some("backgammon"),
        _ => None,
    };
    let families = registry::games().map(|entry| &entry.family);
    let families = Vec::from_iter(families.filter(|family| only.is_none_or(|only| only == family.name)));
    let start =
        |rules: &Settings| host.start(&spec, &CONDITIONS, &*(families[0].open)(rules, None)?, &Control::default());
    let (_, trial) = spec.location.try_likely_rules(start).map_err(wire::bot_error)?;
    let games = families.iter().map(|family| family.name).filter(|game| trial.plays(game)).collect();
    let kind = BotKind {
        name: name.to_owned().into(),
        // Its command may hold what a daemon's clients should not see.
        about: "a bot from the command line".into(),
        unit: "its own".into(),
        options: common_options(0),
        create: Arc::new(move |state, _| {
            let bot = host.start(&spec, &CONDITIONS, state, &Control::default())?;
            Ok(Box::new(Guest { bot, evaluates: true, has_scored: false }))
        }),
    };
    Ok((kind, games))
}

/// A program has to give nothing but moves. This makes do without the rest, and says so.
struct Guest {
    bot: Box<dyn Bot>,
    evaluates: bool,
    has_scored: bool,
}

impl Bot for Guest {
    fn go(
        &mut self,
        state: &dyn GameState,
        task: &Task<'_>,
        progress: &mut dyn FnMut(Report),
    ) -> Result<Report, BotError> {
        let report = self.bot.go(state, task, progress)?;
        self.has_scored |= report.depth > 0 || report.lines[0].score != 0.0;
        Ok(report)
    }

    fn evaluate(&mut self, state: &dyn GameState) -> Result<Evaluation, BotError> {
        match self.evaluates.then(|| self.bot.evaluate(state)) {
            None | Some(Err(BotError::Failed { cause: Fault::Error | Fault::Garbage, .. })) => {
                self.evaluates = false;
                Ok(Evaluation { score: 0.0, terms: Settings::new() })
            }
            Some(evaluation) => evaluation.inspect(|_| self.has_scored = true),
        }
    }

    fn notice(&self) -> Option<String> {
        let unscored = (!self.has_scored).then(|| NO_SCORE.to_owned());
        self.bot.notice().or(unscored)
    }

    fn forget(&mut self) {
        self.bot.forget();
    }

    fn prepare(&mut self, state: &dyn GameState, control: &Control) -> Result<(), BotError> {
        self.bot.prepare(state, control)
    }
}
