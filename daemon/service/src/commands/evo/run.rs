//! The `evo.run` job.

use std::cell::RefCell;

use spielwerk_evo::{Control, Format, Language, Table, Tournament, exact_table, render, simulate};
use spielwerk_protocol::{
    Error, EvoAmount, EvoFiles, EvoFormat, EvoLanguage, EvoRow, EvoRun, EvoStandings, EvoTable, make,
};

use super::{
    Pace, job, reason, seed, share,
    tournament::{refusal, take, warnings},
};
use crate::commands::{Job, JobContext};

pub(crate) fn run(mut request: EvoRun) -> Result<Job, Error> {
    let tournament = take(&mut request)?;
    if request.strict == Some(true) {
        tournament.require_legal().map_err(refusal)?;
    }
    let seed = Some(seed(request.seed)?).filter(|_| request.exact != Some(true));
    job(request.threads, move |context, control| {
        let table = play(&tournament, seed, context, control);
        Ok(make!(EvoTable {
            table: rows(&table),
            rounds: table.rounds,
            warnings: warnings(&tournament),
            reason: reason(table.stopped),
            seed,
            files: files(&request, &tournament, &table),
            time: context.elapsed_ms(),
        }))
    })
}

/// Without a seed, the table is the exact one.
fn play(tournament: &Tournament, seed: Option<u64>, context: &JobContext<'_>, control: Control<'_>) -> Table {
    let standings = RefCell::new(make!(EvoStandings { warnings: warnings(tournament) }));
    context.report(&standings);
    let mut reported_ms = 0;
    let progress = |progress| {
        if context.elapsed_ms() >= reported_ms + 100 {
            reported_ms = context.elapsed_ms();
            standings.borrow_mut().progress = share(progress);
            context.report(&standings);
        }
    };
    let mut pace = Pace::default();
    let interim = |table: &Table| {
        let mut standings = standings.borrow_mut();
        (standings.table, standings.rounds) = (rows(table), table.rounds);
        standings.progress = table.rounds as f64 / tournament.rounds() as f64;
        if pace.allows(context) {
            context.report_each(&*standings);
        }
    };
    match seed {
        Some(seed) => simulate(tournament, seed, control, interim, progress),
        None => exact_table(tournament, control, progress),
    }
}

fn rows(table: &Table) -> Vec<EvoRow> {
    let rows = table.rows.iter().map(|row| {
        make!(EvoRow {
            rank: row.rank,
            name: row.name.clone(),
            lineup: row.lineup.map(Into::into),
            goals: row.goals.map(|goals| goals.map(EvoAmount)),
            points: row.points.map(EvoAmount),
        })
    });
    rows.collect()
}

fn files(request: &EvoRun, tournament: &Tournament, table: &Table) -> Option<EvoFiles> {
    let wanted = request.formats.as_ref()?;
    let language = if request.language == Some(EvoLanguage::De) { Language::German } else { Language::English };
    let title = request.title.as_deref().unwrap_or_default();
    let text = |name, format| wanted.contains(&name).then(|| render(tournament, table, format, language, title));
    Some(make!(EvoFiles {
        aus: text(EvoFormat::Aus, Format::Aus),
        tab: text(EvoFormat::Tab, Format::Tab),
        htm: text(EvoFormat::Htm, Format::Htm),
    }))
}
