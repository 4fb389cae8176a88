//! The `go` job.

use std::{sync::Arc, time::Duration};

use spielwerk_engine as engine;
use spielwerk_engine::{Control, Limits, MAX_DEPTH, Report, Rollout, RolloutPlan, Task};
use spielwerk_games::{GameState, Turn};
use spielwerk_protocol::{Analysis, Decision, Error, Go, Line, NamesPosition, Reason, make};
use spielwerk_resources::{
    ConfiguredBot, Resources,
    bounds::{duration, fresh_seed, within},
    wire::{self, bad_request},
};

use super::{BotMemory, Job, JobContext, Session, manners};
use crate::review::{cube, line};

const DEFAULT_MOVETIME: Duration = Duration::from_secs(1);
pub(super) const MAX_MULTIPV: usize = 4096;
pub(super) const MAX_ROLLOUT: u64 = 1 << 24;
/// That of the search which picks the moves for a rollout.
const ROLLOUT_DEPTH: u32 = 3;
/// At this depth one game of a rollout takes seconds.
const MAX_PLAYERS_DEPTH: u64 = 4;

struct Search {
    state: Box<dyn GameState>,
    configured: ConfiguredBot,
    limits: Limits,
    /// Whether the request says how far to search, so that a chance turn gets more than the static score.
    is_bounded: bool,
    infinite: bool,
    /// `None` for all.
    moves: Option<Vec<usize>>,
    multipv: usize,
    rollout: Option<RolloutPlan>,
    manners: bool,
    book: Option<bool>,
}

impl Session {
    pub(crate) fn go(&self, request: &Go, resources: &Resources) -> Result<Job, Error> {
        let state = self.query(request.place())?.into_owned();
        let (infinite, extra_bytes) = (request.infinite == Some(true), state.bytes());
        let search = Search {
            configured: self.choose_bot(resources, state.name(), request.bot.as_deref(), request.options.as_ref())?,
            limits: limits(request)?,
            is_bounded: request.depth.is_some() || request.nodes.is_some() || request.movetime.is_some(),
            infinite,
            moves: request.searchmoves.as_deref().map(|moves| search_moves(&*state, moves)).transpose()?.flatten(),
            multipv: within("multipv", request.multipv.unwrap_or(1) as u64, MAX_MULTIPV as u64)? as usize,
            rollout: rollout_plan(request)?,
            manners: request.manners == Some(true),
            book: request.book,
            state,
        };
        let mut job = Job::new(|context, memory| search.run(context, memory));
        (job.infinite, job.extra_bytes) = (infinite, extra_bytes);
        if request.ponder == Some(true) {
            job.control = Arc::new(Control::pondering());
        }
        Ok(job)
    }
}

fn limits(request: &Go) -> Result<Limits, Error> {
    let clock = request.clock.as_ref().map(|clock| {
        Ok::<_, Error>(engine::Clock {
            time: duration("time", clock.time)?,
            increment: duration("inc", clock.inc.unwrap_or_default())?,
            delay: duration("delay", clock.delay.unwrap_or_default())?,
            moves_to_go: clock.movestogo.filter(|&moves| moves > 0),
        })
    });
    let mut limits = Limits {
        depth: request.depth.map(|depth| within("depth", depth.into(), MAX_DEPTH.into()).map(|_| depth)).transpose()?,
        nodes: request.nodes.map(|nodes| within("nodes", nodes, u64::MAX)).transpose()?,
        movetime: request.movetime.map(|time| duration("movetime", time)).transpose()?,
        clock: clock.transpose().map_err(|error| error.at("clock"))?.map(engine::Clock::for_bot),
    };
    if request.rollout.is_some() {
        limits.depth.get_or_insert(ROLLOUT_DEPTH);
    }
    if limits == Limits::default() && request.infinite != Some(true) {
        limits.movetime = Some(DEFAULT_MOVETIME);
    }
    Ok(limits)
}

fn rollout_plan(request: &Go) -> Result<Option<RolloutPlan>, Error> {
    let &Go { rollout_depth: depth, rollout_truncate: truncate, rollout_early_stop: early_stop, .. } = request;
    let Some(games) = request.rollout else {
        let settings = [
            ("rollout_depth", depth.is_some()),
            ("rollout_truncate", truncate.is_some()),
            ("rollout_early_stop", early_stop == Some(true)),
        ];
        let given = settings.into_iter().find(|(_, is_given)| *is_given);
        return given.map_or(Ok(None), |(name, _)| Err(bad_request(name, format!("`{name}` needs `rollout`"))));
    };
    if games < 2 {
        return Err(bad_request("rollout", "`rollout` must be 2 or more, as one game has no standard error"));
    }
    within("rollout", games.into(), MAX_ROLLOUT)?;
    within("rollout_truncate", truncate.unwrap_or(1).into(), u64::MAX)?;
    let depth = within("rollout_depth", depth.unwrap_or(1).into(), MAX_PLAYERS_DEPTH)? as u32;
    Ok(Some(RolloutPlan { games, depth, truncate, early_stop: early_stop == Some(true) }))
}

fn search_moves(state: &dyn GameState, texts: &[String]) -> Result<Option<Vec<usize>>, Error> {
    if !matches!(state.turn(), Turn::Player(_)) {
        return Ok(None);
    }
    if texts.is_empty() {
        return Err(bad_request("searchmoves", "there is no move to choose; leave `searchmoves` out for all"));
    }
    // Reading a move takes a pass over the legal ones, which a long list of exact texts should not pay each time.
    let exact: std::collections::HashMap<String, usize> = state.moves().into_iter().zip(0..).collect();
    let find = |(number, text): (usize, &String)| match exact.get(text) {
        Some(&index) => Ok(index),
        None => {
            state.find_move(text).map_err(|error| wire::game_error(error).at(format_args!("searchmoves[{number}]")))
        }
    };
    let mut moves = texts.iter().enumerate().map(find).collect::<Result<Vec<_>, _>>()?;
    moves.sort_unstable();
    moves.dedup();
    Ok(Some(moves))
}

impl Search {
    fn run(self, context: &JobContext<'_>, memory: &mut BotMemory) -> Result<Decision, Error> {
        let mut decision = match self.state.turn() {
            Turn::Player(_) => self.decide(context, memory)?,
            Turn::Chance if self.state.side().is_some() => self.score_before_throw(context, memory)?,
            Turn::Chance if self.rollout.is_some() => {
                return Err(bad_request("rollout", "`rollout` needs a side to play; make the starting throw first"));
            }
            Turn::Chance | Turn::Over => make!(Decision { reason: Reason::NoDecision }),
        };
        if self.manners {
            decision.manners = manners::of(&*self.state, &decision, &self.configured.loaded()?.kind.unit);
        }
        let control = context.control;
        if self.infinite || control.is_pondering() {
            context.report(&decision.analysis);
            control.wait_while(|| self.infinite || control.is_pondering());
        }
        if control.is_stopped() && decision.bestmove.is_some() {
            decision.reason = Reason::Stopped;
        }
        decision.analysis.time = context.elapsed_ms();
        Ok(decision)
    }

    fn score_before_throw(&self, context: &JobContext<'_>, memory: &mut BotMemory) -> Result<Decision, Error> {
        let mut bot = self.configured.create(&*self.state)?;
        let mut decision = if bot.searches_chance_turns() && (self.is_bounded || self.rollout.is_some()) {
            self.decide(context, memory)?
        } else if self.rollout.is_some() {
            return Err(bad_request("rollout", "`rollout` needs the spielwerk bot of Puff or backgammon"));
        } else {
            let score = Some(bot.evaluate(&*self.state).map_err(wire::bot_error)?.score);
            make!(Decision { notice: bot.notice(), analysis: make!(Analysis { score }) })
        };
        decision.reason = Reason::NoDecision;
        Ok(decision)
    }

    fn decide(&self, context: &JobContext<'_>, memory: &mut BotMemory) -> Result<Decision, Error> {
        let state = &*self.state;
        let bot = memory.bot(&self.configured, state)?;
        let helpers = context.daemon.extra_threads.take_up_to(self.configured.options.integer::<usize>("threads") - 1);
        let task = Task {
            limits: self.limits,
            control: context.control,
            moves: &self.moves.clone().unwrap_or_else(|| (0..state.move_count()).collect()),
            multipv: self.multipv,
            threads: 1 + helpers.amount(),
            seed: self.configured.seed().unwrap_or_else(fresh_seed),
            book: self.book.unwrap_or(self.limits.suit_a_book() && !self.infinite),
        };
        let ending = |report: &Report| (reason(report.reason), report.used_seed.then_some(task.seed));
        let ((reason, seed), analysis) = match self.rollout {
            Some(plan) => bot
                .roll_out(state, &task, plan, &mut |rollout| context.report(rolled_out(rollout)))
                .map(|rollout| (ending(&rollout.report), rolled_out(rollout))),
            None => bot
                .go(state, &task, &mut |report| context.report(analysis(report)))
                .map(|report| (ending(&report), analysis(report))),
        }
        .map_err(wire::bot_error)?;
        let (bestmove, ponder) = (analysis.pv.first().cloned(), analysis.pv.get(1).cloned());
        Ok(make!(Decision {
            bestmove,
            ponder,
            analysis,
            reason,
            seed,
            threads: Some(task.threads),
            notice: bot.notice(),
            cube: bot.cube_analysis().map(|analysis| cube::table(state, analysis)),
        }))
    }
}

fn analysis(report: Report) -> Analysis {
    let mut lines: Vec<Line> = report.lines.into_iter().map(line).collect();
    let best = lines[0].clone();
    // At a chance turn the one line has only a score.
    lines.retain(|line| !line.pv.is_empty());
    make!(Analysis {
        depth: report.depth,
        nodes: report.nodes,
        score: Some(best.score),
        mate_plies: best.mate_plies,
        probabilities: best.probabilities,
        pv: best.pv,
        lines,
    })
}

fn rolled_out(Rollout { report, games, standard_errors }: Rollout) -> Analysis {
    let mut analysis = analysis(report);
    (analysis.games, analysis.standard_error) =
        (Some(games.first().map_or(0, |&games| games)), standard_errors.first().copied());
    for (line, (games, error)) in analysis.lines.iter_mut().zip(games.into_iter().zip(standard_errors)) {
        (line.games, line.standard_error) = (Some(games), Some(error));
    }
    analysis
}

fn reason(reason: engine::Reason) -> Reason {
    match reason {
        engine::Reason::Depth => Reason::Depth,
        engine::Reason::Nodes => Reason::Nodes,
        engine::Reason::Time => Reason::Time,
        engine::Reason::Stopped => Reason::Stopped,
        engine::Reason::Proven => Reason::Proven,
        engine::Reason::OnlyMove => Reason::OnlyMove,
        engine::Reason::Book => Reason::Book,
    }
}
