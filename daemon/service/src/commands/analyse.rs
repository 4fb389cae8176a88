//! The `analyse` job: its turns are shared among threads, each with a bot of its own.

use std::{
    collections::{HashMap, hash_map::Entry},
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    time::Duration,
};

use spielwerk_engine::{Limits, Threads};
use spielwerk_games::record::Record;
use spielwerk_protocol::{Analyse, Error, NamesPosition, Reason, Review, ReviewProgress, make};
use spielwerk_resources::{ConfiguredBot, Resources, bounds::fresh_seed, limits, wire::bad_request};

use super::{BotMemory, Job, JobContext, Session};
use crate::review::{self, Cursor, Finding, Judge, Step};

const DICE_DEPTH: u32 = 3;
const MOVETIME: Duration = Duration::from_millis(200);
const PROBLEM_MOVETIME: Duration = Duration::from_secs(1);

struct Analysis {
    records: Vec<Record>,
    /// By the game's name.
    bots: HashMap<&'static str, ConfiguredBot>,
    limits: Limits,
    annotate: bool,
}

/// What the threads share.
struct Work<'a> {
    context: &'a JobContext<'a>,
    steps: Vec<Step>,
    /// How many steps have been handed out.
    taken: AtomicUsize,
    /// Each with its step's index.
    findings: Mutex<Vec<(usize, Finding)>>,
    threads_of_a_search: usize,
}

impl Session {
    pub(crate) fn analyse(&self, request: &Analyse, resources: &Resources) -> Result<Job, Error> {
        let place = request.place();
        let names_position =
            place.game.or(place.position).is_some() || place.rules.is_some() || !place.moves.is_empty();
        let records = match request.games.as_deref() {
            Some([]) => return Err(bad_request("games", "there is no game to analyse")),
            Some(_) if names_position => return Err(bad_request("games", "give `games` or a position, not both")),
            Some(games) => self.records(games)?,
            None => vec![Record::new(self.query(place)?.into_owned(), Vec::new())],
        };
        let mut bots = HashMap::new();
        for game in records.iter().map(|record| record.state.name()) {
            if let Entry::Vacant(entry) = bots.entry(game) {
                entry.insert(self.choose_bot(resources, game, request.bot.as_deref(), request.options.as_ref())?);
            }
        }
        let limits = limits::checked(request.depth, request.nodes, request.movetime, None)?;
        let extra_bytes = records.iter().map(|record| record.state.bytes()).sum();
        let analysis = Analysis { records, bots, limits, annotate: request.annotate == Some(true) };
        Ok(Job { extra_bytes, ..Job::new(|context, memory| analysis.run(context, memory)) })
    }
}

impl Analysis {
    fn run(self, context: &JobContext<'_>, memory: &mut BotMemory) -> Result<Review, Error> {
        let first = &*self.records[0].state;
        let configured = &self.bots[first.name()];
        memory.bot(configured, first)?;
        let lease = context.daemon.extra_threads.take_up_to(configured.options.integer::<usize>("threads") - 1);
        let steps = review::steps(&self.records);
        // A helper that gets no hash memory stays out.
        let mut helpers: Vec<BotMemory> = (0..lease.amount().min(steps.len().saturating_sub(1)))
            .map(|_| BotMemory::new(context.daemon))
            .map_while(|mut memory| memory.bot(configured, first).is_ok().then_some(memory))
            .collect();
        let memories: Vec<Mutex<&mut BotMemory>> = [memory].into_iter().chain(&mut helpers).map(Mutex::new).collect();
        let threads_of_a_search = (1 + lease.amount()) / memories.len();
        let work = Work { context, steps, taken: 0.into(), findings: Mutex::default(), threads_of_a_search };

        context.report(make!(ReviewProgress { total: work.steps.len() }));
        let share = |(): &mut (), memory: &Mutex<&mut BotMemory>| {
            let judged = self.judge(&work, &mut memory.lock().unwrap_or_else(PoisonError::into_inner));
            judged.inspect_err(|_| work.taken.store(work.steps.len(), Relaxed))
        };
        let notices = Threads::new(memories.len()).try_map(&memories, || (), share)?;

        let mut findings = work.findings.into_inner().unwrap_or_else(PoisonError::into_inner);
        findings.sort_unstable_by_key(|(index, _)| *index);
        let reason = if findings.len() < work.steps.len() { Reason::Stopped } else { Reason::Depth };
        let games = review::conclude(self.records, &work.steps, findings, self.annotate);
        Ok(make!(Review {
            players: review::by_name(games.iter().flat_map(|game| [&game.white, &game.black])),
            games,
            reason,
            time: context.elapsed_ms(),
            threads: memories.len() * threads_of_a_search,
            notice: notices.into_iter().flatten().next(),
        }))
    }

    /// Takes one step after another until none is left, and gives the bot's notice.
    fn judge(&self, work: &Work<'_>, memory: &mut BotMemory) -> Result<Option<String>, Error> {
        let (mut cursor, mut notice, control) = (None::<Cursor>, None, work.context.control);
        while let index = work.taken.fetch_add(1, Relaxed)
            && let Some(step) = work.steps.get(index).filter(|_| !control.is_stopped())
        {
            let state = &*self.records[step.game].state;
            cursor.take_if(|cursor| cursor.game != step.game);
            let cursor = cursor.get_or_insert_with(|| Cursor::new(step.game, state));
            let configured = self.bots[state.name()].loaded()?;
            let mut judge = Judge {
                bot: memory.bot(&configured, state)?,
                unit: &configured.kind.unit,
                limits: self.limits_for(cursor),
                control,
                threads: work.threads_of_a_search,
                seed: configured.seed().unwrap_or_else(fresh_seed),
            };
            let finding = cursor.examine(step, &mut judge)?;
            notice = notice.or_else(|| judge.bot.notice());
            // A search that was cut short would blame the player for it.
            if !control.is_stopped() {
                let mut findings = work.findings.lock().unwrap_or_else(PoisonError::into_inner);
                let (done, total, verdict) = (findings.len() + 1, work.steps.len(), finding.verdict.clone());
                work.context.report_each(make!(ReviewProgress { done, total, verdict }));
                findings.push((index, finding));
            }
        }
        Ok(notice)
    }

    fn limits_for(&self, cursor: &Cursor) -> Limits {
        match self.limits {
            limits if limits != Limits::default() => limits,
            limits if cursor.has_dice() => Limits { depth: Some(DICE_DEPTH), ..limits },
            limits => {
                Limits { movetime: Some(if cursor.is_problem() { PROBLEM_MOVETIME } else { MOVETIME }), ..limits }
            }
        }
    }
}
