//! The arena's view of this machine: a plan's game, its bots and the judge of openings.

use std::sync::{Arc, Mutex, PoisonError};

use spielwerk_arena::{Fault, Host, Plan, Player};
use spielwerk_engine::{BotError, Control, Limits, Task, registry};
use spielwerk_games as games;
use spielwerk_games::{Table, options::settings};
use spielwerk_protocol::Error;

use super::{Seat, player};
use crate::{
    bots::{Bots, Choice, DEFAULT_BOT},
    lookup,
};

/// Enough to see a lost piece, and cheap beside even the quickest games.
const JUDGE_NODES: u64 = 1_500;

pub(crate) struct MatchHost {
    pub(super) plan: Arc<Plan>,
    pub(super) seats: Vec<Seat>,
    pub(super) control: Arc<Control>,
    entry: &'static registry::Entry,
    judge: Choice,
    /// Judges that are not at work, so that each thread need not make its own for every opening.
    idle_judges: Mutex<Vec<Box<dyn spielwerk_engine::Bot>>>,
}

impl MatchHost {
    pub(crate) fn new(plan: Arc<Plan>, seats: Vec<Seat>, bots: &Bots, control: Arc<Control>) -> Result<Self, Error> {
        let entry = lookup::find_game(&plan.game)?;
        let judge = Choice::new(bots.find(DEFAULT_BOT, &plan.game)?, &settings([("hash", 1.into())]))?;
        Ok(Self { plan, seats, control, entry, judge, idle_judges: Mutex::default() })
    }

    fn judge(&self, table: &dyn Table) -> Result<f64, BotError> {
        let idle = || self.idle_judges.lock().unwrap_or_else(PoisonError::into_inner);
        let waiting = idle().pop();
        let mut judge = waiting.map_or_else(|| (self.judge.kind.create)(table, &self.judge.options), Ok)?;
        let (limits, moves) =
            (Limits { nodes: Some(JUDGE_NODES), ..Limits::default() }, (0..table.move_count()).collect::<Vec<_>>());
        let task = Task { limits, control: &Control::default(), moves: &moves, multipv: 1, threads: 1, seed: 0 };
        let best = judge.go(table, &task, &mut drop)?.lines.swap_remove(0);
        judge.forget();
        idle().push(judge);
        Ok(if best.mate_plies.is_some() { f64::INFINITY } else { best.score.abs() })
    }
}

impl Host for MatchHost {
    fn open(&self, position: Option<&str>) -> Result<Box<dyn Table>, games::Error> {
        (self.entry.family.open)(&self.plan.rules, position)
    }

    fn player(&self, bot: usize) -> Result<Box<dyn Player>, Fault> {
        player::start(self, &self.seats[bot])
    }

    fn imbalance(&self, table: &dyn Table) -> Result<f64, games::Error> {
        self.judge(table).map_err(|error| match error {
            BotError::Game(error) => error,
            other => games::Error::Refused(format!("cannot judge an opening: {other}")),
        })
    }

    fn interrupt(&self) {
        self.control.stop();
    }

    fn is_interrupted(&self) -> bool {
        self.control.is_stopped()
    }
}
