//! One of a plan's bots at one referee: started when it is needed, and again after a fault.

use std::{
    fs::File,
    io::Write,
    time::{Duration, Instant, SystemTime},
};

use serde_json::Value;
use spielwerk_engine::{Bot, BotError, Clock, Control, Fault, Limits, Task};
use spielwerk_games::{Color, GameState, options::Settings};
use spielwerk_resources::{BotSpec, Conditions, Log, Resources};

use crate::{
    build,
    plan::Plan,
    results::{Effort, Forfeit, Thought},
};

/// The system counts a process's CPU time in hundredths of a second, and asking it costs as much as several plies.
const ACCOUNT_INTERVAL: Duration = Duration::from_millis(20);

pub(super) struct Player {
    pub(super) spec: BotSpec,
    resources: Resources,
    conditions: Conditions,
    is_built_in: bool,
    bot: Option<Box<dyn Bot>>,
    /// Those of its files when it was last started.
    stamps: Option<Vec<Option<(u64, SystemTime)>>>,
    threads: usize,
    /// The seed for the bot's own choices in this game. It says nothing of the dice.
    seed: u64,
    /// The CPU time that the running bot has used in this process, and how much of its CPU time has been accounted for.
    thread_time: Duration,
    accounted: Duration,
    /// When the system was last asked about the running bot.
    last_asked: Option<Instant>,
}

/// A bot's move.
pub(super) struct Decision {
    /// Among the legal moves.
    pub(super) index: usize,
    pub(super) taken: Duration,
    pub(super) thought: Thought,
}

impl Player {
    pub(super) fn new(plan: &Plan, place: usize, resources: &Resources, log: Option<Log>) -> Self {
        let spec = plan.bots[place].clone();
        Self {
            resources: resources.clone(),
            conditions: plan.conditions(log),
            is_built_in: resources.is_built_in(&spec),
            bot: None,
            stamps: None,
            threads: spec.options.get("threads").and_then(Value::as_u64).unwrap_or(1) as usize,
            seed: 0,
            thread_time: Duration::ZERO,
            accounted: Duration::ZERO,
            last_asked: None,
            spec,
        }
    }

    /// The file that has changed since the match began, if the bot is about to be started again from it.
    pub(super) fn rebuilt(&mut self) -> Option<String> {
        if self.bot.is_some() || self.is_built_in {
            return None;
        }
        let stamps = build::stamps(&self.spec, &self.resources);
        let is_touched = self.stamps.replace(stamps.clone()).is_some_and(|earlier| earlier != stamps);
        is_touched.then(|| build::changed_code(&self.spec, &self.resources)).flatten()
    }

    /// A bot gets its options when it starts, so one whose options change is started again.
    pub(super) fn set_options(&mut self, options: &Settings) {
        if options.iter().any(|(name, value)| self.spec.options.get(name) != Some(value)) {
            self.spec.options.extend(options.clone());
            self.dismiss();
        }
    }

    /// Writes a heading into the bot's log.
    pub(super) fn mark_log(&self, heading: impl FnOnce() -> String) {
        if let Some(log) = self.conditions.log.as_ref().filter(|_| !self.is_built_in) {
            let (file, line) = (File::options().create(true).append(true).open(&log.path), heading());
            let _a_log_never_fails_a_game =
                file.and_then(|mut file| file.write_all(format!("=== {line}\n").as_bytes()));
        }
    }

    /// Makes the bot forget every earlier game, and gets it ready off the clock.
    pub(super) fn new_game(&mut self, state: &dyn GameState, seed: u64, control: &Control) -> Result<(), Forfeit> {
        self.seed = self.spec.options.get("seed").and_then(Value::as_u64).unwrap_or(seed);
        let bot = match &mut self.bot {
            Some(bot) => bot,
            none => {
                (self.thread_time, self.accounted, self.last_asked) = (Duration::ZERO, Duration::ZERO, None);
                let started = self.resources.start(&self.spec, &self.conditions, state, control);
                none.insert(started.map_err(|error| Forfeit { cause: Fault::NeverStarted, detail: error.to_string() })?)
            }
        };
        bot.forget();
        bot.prepare(state, control).map_err(forfeit)
    }

    /// Returns, with a fault if need be, soon after the time is up or the control is stopped.
    pub(super) fn choose(
        &mut self,
        state: &dyn GameState,
        limits: Limits,
        control: &Control,
    ) -> Result<Decision, Forfeit> {
        let moves = Vec::from_iter(0..state.move_count());
        let task = Task {
            limits,
            control,
            moves: &moves,
            multipv: 1,
            threads: self.threads,
            seed: self.seed,
            book: limits.suit_a_book(),
        };
        let (cpu_before, began) = (self.own_thread_time(), Instant::now());
        let report = self.bot.as_mut().expect("a game has begun").go(state, &task, &mut drop).map_err(forfeit)?;
        let taken = began.elapsed();
        self.thread_time += self.own_thread_time().zip(cpu_before).map_or(Duration::ZERO, |(now, then)| now - then);

        let best = &report.lines[0];
        // A bot that gives no score is not saying that the game is even.
        let score = Some(best.score as f32).filter(|score| score.is_finite() && (*score != 0.0 || report.depth > 0));
        let time = taken.as_micros() as f32 / 1000.0;
        Ok(Decision {
            index: best.index,
            taken,
            thought: Thought { score, depth: report.depth, nodes: report.nodes, time },
        })
    }

    pub(super) fn hear_opponent_clock(&mut self, clock: Option<Clock>) {
        self.bot.iter_mut().for_each(|bot| bot.hear_opponent_clock(clock));
    }

    /// The game is decided, so a bot that fails here loses only its process.
    pub(super) fn hear_result(&mut self, state: &dyn GameState, side: Color, control: &Control) {
        if let Some(Err(error)) = self.bot.as_mut().map(|bot| bot.hear_result(state, side, control)) {
            self.mark_log(|| error.to_string());
            self.dismiss();
        }
    }

    /// What the bot has used since the last call, apart from its moves' times. After a very short game, that is left
    /// to a later call, unless this is the bot's last.
    pub(super) fn account(&mut self, is_last: bool) -> Effort {
        let Some(bot) = &self.bot else { return Effort::default() };
        let is_due = is_last || self.last_asked.is_none_or(|then| then.elapsed() >= ACCOUNT_INTERVAL);
        let usage = is_due.then(|| bot.usage()).flatten();
        self.last_asked = usage.map(|_| Instant::now()).or(self.last_asked);
        let cpu_time = usage.map(|usage| usage.cpu_time).or(self.own_thread_time().map(|_| self.thread_time));
        let fresh = cpu_time.map(|time| time.saturating_sub(std::mem::replace(&mut self.accounted, time)));
        Effort {
            cpu_time: fresh.map(|time| time.as_micros() as f64 / 1000.0),
            peak_memory: usage.map(|usage| usage.peak_memory),
            notice: bot.notice(),
            ..Effort::default()
        }
    }

    pub(super) fn dismiss(&mut self) {
        self.bot = None;
    }

    /// This thread's CPU time, if the bot does all its work on it.
    fn own_thread_time(&self) -> Option<Duration> {
        Some(self.resources.host().filter(|_| self.is_built_in && self.threads == 1)?.thread_time())
    }
}

fn forfeit(error: BotError) -> Forfeit {
    let cause = match &error {
        BotError::Failed { cause, .. } => *cause,
        BotError::NoMemory(_) => Fault::NeverStarted,
        BotError::Game(_) => Fault::Error,
    };
    Forfeit { cause, detail: error.to_string() }
}
