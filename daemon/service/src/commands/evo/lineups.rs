//! Listing, judging and searching line-ups.

use spielwerk_evo::{self as evo, EvolveOptions, Generation, Lineups, Odds, SolveProgress, Survivor};
use spielwerk_protocol::{
    Error, EvoBest, EvoEvolution, EvoEvolve, EvoEvolveProgress, EvoGeneration, EvoLineupList, EvoLineups, EvoMatchOdds,
    EvoMix, EvoOdds, EvoProgress, EvoReplies, EvoReply, EvoShare, EvoSolve, EvoSolveProgress, EvoSurvivor, make,
};

use super::{
    Pace, job, reason, seed, share,
    tournament::{refusal, take},
};
use crate::commands::Job;

pub(crate) fn odds(mut request: EvoOdds) -> Result<EvoMatchOdds, Error> {
    let Odds { chances, goals, win, draw, loss } =
        evo::odds(&take(&mut request)?, request.lineups.map(Into::into)).map_err(refusal)?;
    Ok(make!(EvoMatchOdds { chances, goals, win, draw, loss }))
}

pub(crate) fn lineups(mut request: EvoLineups) -> Result<Job, Error> {
    let tournament = take(&mut request)?;
    Ok(Job::new(move |_, _| {
        let legal = Lineups::new(&tournament).map_err(refusal)?;
        let page = legal.page(request.offset.unwrap_or(0), request.limit.unwrap_or(100)).map_err(refusal)?;
        Ok(make!(EvoLineupList { count: legal.count(), lineups: page.into_iter().map(Into::into).collect() }))
    }))
}

pub(crate) fn best(mut request: EvoBest) -> Result<Job, Error> {
    let tournament = take(&mut request)?;
    job(request.threads, move |context, control| {
        let progress = |progress| context.report(make!(EvoProgress { progress: share(progress) }));
        let best = evo::best_replies(&tournament, request.top.unwrap_or(10), control, progress).map_err(refusal)?;
        let reply = |reply: &evo::Reply| make!(EvoReply { lineup: reply.lineup.into(), points: reply.points });
        Ok(make!(EvoReplies {
            lineups: best.lineups.iter().map(reply).collect(),
            reason: reason(best.stopped),
            time: context.elapsed_ms(),
        }))
    })
}

pub(crate) fn evolve(mut request: EvoEvolve) -> Result<Job, Error> {
    let (tournament, usual) = (take(&mut request)?, EvolveOptions::default());
    let options = EvolveOptions {
        seed: seed(request.seed)?,
        population: request.population.unwrap_or(usual.population),
        generations: request.generations.unwrap_or(usual.generations),
    };
    job(request.threads, move |context, control| {
        let mut pace = Pace::default();
        let progress = |&Generation { generation, leader }: &Generation| {
            if pace.allows(context) {
                let progress = generation as f64 / options.generations as f64;
                context.report_each(make!(EvoEvolveProgress { generation, progress, leader: Some(survivor(&leader)) }));
            }
        };
        let evolution = evo::evolve(&tournament, options, control, progress).map_err(refusal)?;
        let past =
            |past: &Generation| make!(EvoGeneration { generation: past.generation, leader: survivor(&past.leader) });
        Ok(make!(EvoEvolution {
            survivors: evolution.survivors.iter().map(survivor).collect(),
            history: evolution.history.iter().map(past).collect(),
            seed: options.seed,
            reason: reason(evolution.stopped),
            time: context.elapsed_ms(),
        }))
    })
}

fn survivor(&Survivor { lineup, points, born, parent }: &Survivor) -> EvoSurvivor {
    make!(EvoSurvivor { lineup: lineup.into(), points, born, parent: parent.map(Into::into) })
}

pub(crate) fn solve(mut request: EvoSolve) -> Result<Job, Error> {
    let tournament = take(&mut request)?;
    job(request.threads, move |context, control| {
        let progress = |SolveProgress { iteration, exploitability, .. }| {
            context.report(make!(EvoSolveProgress { iteration, exploitability: Some(exploitability) }));
        };
        let mix = evo::solve(&tournament, control, progress).map_err(refusal)?;
        let part = |part: &evo::Share| make!(EvoShare { lineup: part.lineup.into(), weight: part.weight });
        Ok(make!(EvoMix {
            mix: mix.shares.iter().map(part).collect(),
            exploitability: mix.exploitability,
            reason: reason(mix.stopped),
            time: context.elapsed_ms(),
        }))
    })
}
