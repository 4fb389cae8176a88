//! The `evo.*` commands.

mod lineups;
mod run;
mod tournament;

use std::thread::available_parallelism;

pub(crate) use lineups::{best, evolve, lineups, odds, solve};
pub(crate) use run::run;
use serde::Serialize;
use spielwerk_evo::{Control, Progress, limits};
use spielwerk_protocol::{Error, EvoReason};
use spielwerk_resources::bounds::{seed, within};
pub(crate) use tournament::check;

use crate::commands::{Job, JobContext};

pub(super) const LIMITS: [(&str, u64); 11] = [
    ("evo_file_bytes", limits::FILE_BYTES),
    ("evo_clubs", limits::CLUBS),
    ("evo_name_chars", limits::NAME_CHARS),
    ("evo_rounds", limits::ROUNDS),
    ("evo_wp", limits::WP),
    ("evo_die_sides", limits::DIE_SIDES),
    ("evo_page", limits::PAGE),
    ("evo_best_pairings", limits::BEST_PAIRINGS),
    ("evo_solve_lineups", limits::SOLVE_LINEUPS),
    ("evo_population", limits::POPULATION),
    ("evo_generations", limits::GENERATIONS),
];

/// A job on as many of the wanted threads as are free when it starts.
fn job<T: Serialize>(
    threads: Option<usize>,
    work: impl FnOnce(&JobContext<'_>, Control<'_>) -> Result<T, Error> + Send + 'static,
) -> Result<Job, Error> {
    let wanted = match threads {
        Some(threads) => within("threads", threads as u64, 1024)? as usize,
        None => available_parallelism().map_or(1, usize::from),
    };
    Ok(Job::new(move |context, _| {
        let helpers = context.daemon.extra_threads.take_up_to(wanted - 1);
        work(context, Control { threads: 1 + helpers.amount(), stop: context.control.stop_flag() })
    }))
}

/// Lets a job's first hundred infos pass, and then ten a second.
#[derive(Default)]
struct Pace {
    sent: u64,
}

impl Pace {
    fn allows(&mut self, context: &JobContext<'_>) -> bool {
        let allowed = self.sent < 100 + context.elapsed_ms() / 100;
        self.sent += u64::from(allowed);
        allowed
    }
}

fn reason(stopped: bool) -> EvoReason {
    if stopped { EvoReason::Stopped } else { EvoReason::Done }
}

fn share(Progress { done, total }: Progress) -> f64 {
    done as f64 / total.max(1) as f64
}
