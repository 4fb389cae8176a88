//! Any bot as a player of the arena.

use std::{path::Path, sync::Arc, time::Duration};

use spielwerk_arena::{Cause, Choice, Fault, Host, MoveLimits, Player};
use spielwerk_engine as engine;
use spielwerk_engine::{Bot, BotError, Clock, Control, Limits, Task};
use spielwerk_games::Table;

use super::{MatchHost, Seat, Source};
use crate::{
    external::{
        Endpoint, ExternalBot, Patience, Program, Setup,
        foreign::{Dialect, ForeignBot, Gnubg, Hub, Ugi},
    },
    plugin::{self, HostEvaluation},
    settings::text_of,
};

/// A bot that is past its margin has lost anyway. This much more tells one that is late from one that hangs.
const GRACE: Duration = Duration::from_millis(300);

/// A bot with the work that it has to do before its clock runs.
trait Contestant: Bot {
    fn prepare(&mut self, table: &dyn Table, control: &Control) -> Result<(), BotError>;
}

impl Contestant for ExternalBot {
    fn prepare(&mut self, table: &dyn Table, control: &Control) -> Result<(), BotError> {
        self.prepare(table, control)
    }
}

impl<D: Dialect> Contestant for ForeignBot<D> {
    fn prepare(&mut self, table: &dyn Table, control: &Control) -> Result<(), BotError> {
        self.prepare(table, control)
    }
}

enum Mind {
    Inside(Box<dyn Bot>),
    Outside(Box<dyn Contestant>),
}

struct BotPlayer {
    mind: Mind,
    control: Arc<Control>,
    threads: usize,
    /// The seed that its options fix, and the one in force.
    own_seed: Option<u64>,
    seed: u64,
}

/// Starts the bot at once, so that one that never starts is known before any game.
pub(super) fn start(host: &MatchHost, seat: &Seat) -> Result<Box<dyn Player>, Fault> {
    let never_started = |error: BotError| Fault { cause: Cause::NeverStarted, detail: error.to_string() };
    let mind = match seat.inside() {
        Some(choice) => {
            let table = host.open(None).map_err(|error| never_started(error.into()))?;
            Mind::Inside((choice.kind.create)(&*table, &choice.options).map_err(never_started)?)
        }
        None => Mind::Outside(start_outside(host, seat).map_err(never_started)?),
    };
    let number = |name| seat.spec.options.get(name).and_then(serde_json::Value::as_u64);
    let threads = number("threads").unwrap_or(1) as usize;
    Ok(Box::new(BotPlayer { mind, control: host.control.clone(), threads, own_seed: number("seed"), seed: 0 }))
}

fn start_outside(
    host: &MatchHost,
    Seat { name, spec, library, log, .. }: &Seat,
) -> Result<Box<dyn Contestant>, BotError> {
    let logged = |program: &Program| Endpoint::Program(Program { log: log.clone(), ..program.clone() });
    let hosted = |library: &Path| {
        let evaluation = if host.plan.host_eval { HostEvaluation::Lent } else { HostEvaluation::Denied };
        logged(&plugin::program(library, evaluation, &spec.options))
    };
    let endpoint = match &spec.source {
        Source::Exec(program) | Source::Ugi(program) | Source::Hub(program) => logged(program),
        Source::Tcp(address) | Source::Gnubg(address) => Endpoint::Tcp(address.clone()),
        Source::Plugin(library) => hosted(library),
        Source::Named(_) => hosted(library.as_deref().expect("a named bot outside this process is a plugin")),
    };
    let mut options = spec.options.clone();
    let bot = options.shift_remove("bot").map(|bot| text_of(&bot));
    let patience =
        Patience { margin: host.plan.time_margin, grace: GRACE, stall: host.plan.stall_time, ..Patience::default() };
    let setup = Setup { name: name.clone(), endpoint, token: spec.token.clone(), bot, options, patience };
    Ok(match spec.source {
        Source::Ugi(_) => Box::new(ForeignBot::<Ugi>::start(setup, &*host.open(None)?, &host.control)?),
        Source::Hub(_) => Box::new(ForeignBot::<Hub>::start(setup, &*host.open(None)?, &host.control)?),
        Source::Gnubg(_) => Box::new(ForeignBot::<Gnubg>::start(setup, &*host.open(None)?, &host.control)?),
        _ => {
            let mut bot = ExternalBot::new(setup);
            bot.start(&host.control)?;
            Box::new(bot)
        }
    })
}

impl Mind {
    fn bot(&mut self) -> &mut dyn Bot {
        match self {
            Self::Inside(bot) => &mut **bot,
            Self::Outside(bot) => &mut **bot,
        }
    }
}

impl Player for BotPlayer {
    fn new_game(&mut self, table: &dyn Table, seed: u64) -> Result<(), Fault> {
        self.seed = self.own_seed.unwrap_or(seed);
        self.mind.bot().forget();
        match &mut self.mind {
            Mind::Inside(_) => Ok(()),
            Mind::Outside(bot) => bot.prepare(table, &self.control).map_err(fault),
        }
    }

    fn choose(
        &mut self,
        table: &dyn Table,
        &MoveLimits { depth, nodes, movetime, clock }: &MoveLimits,
    ) -> Result<Choice, Fault> {
        let clock = clock.map(|left| Clock { time: left.time, increment: left.increment, moves_to_go: left.moves });
        let (limits, moves) = (Limits { depth, nodes, movetime, clock }, (0..table.move_count()).collect::<Vec<_>>());
        let task =
            Task { limits, control: &self.control, moves: &moves, multipv: 1, threads: self.threads, seed: self.seed };
        let report = self.mind.bot().go(table, &task, &mut drop).map_err(fault)?;
        let best = &report.lines[0];
        // A bot that gives no score is not saying that the game is even.
        let has_opinion = best.score != 0.0 || report.depth > 0;
        Ok(Choice { index: best.index, score: has_opinion.then_some(best.score) })
    }
}

fn fault(error: BotError) -> Fault {
    let cause = match &error {
        BotError::Failed { cause: engine::Fault::NeverStarted, .. } | BotError::NoMemory(_) => Cause::NeverStarted,
        BotError::Failed { cause: engine::Fault::Crashed, .. } => Cause::Crash,
        BotError::Failed { cause: engine::Fault::Stalled, .. } => Cause::Stall,
        BotError::Failed { cause: engine::Fault::IllegalMove, .. } => Cause::IllegalMove,
        BotError::Failed { cause: engine::Fault::Garbage, .. } => Cause::Garbage,
        BotError::Failed { cause: engine::Fault::Flood, .. } => Cause::Flood,
        BotError::Failed { cause: engine::Fault::Refused, .. } | BotError::Game(_) => Cause::Error,
    };
    Fault { cause, detail: error.to_string() }
}
