//! Training the `spielwerk` bot in a folder, which holds the latest weights and a checkpoint.

use std::path::Path;

use anyhow::Result;
use serde_json::json;
use spielwerk_files::{Lock, Target};
use spielwerk_games::Table;
use spielwerk_train::{Course, Generation, Plan, Run};

use super::{Args, failure, margin_text};
use crate::{
    cli::{bad_input, output},
    trained,
};

const MAX_CHECKPOINT_BYTES: u64 = 16 << 30;

pub(super) fn run(start: &dyn Table, args: Args) -> Result<()> {
    let Args { game, generations, games, from, seed, threads, out, json, .. } = args;
    let course = Course::of(&game).map_err(bad_input)?;
    let (generations, games) = (generations.unwrap_or(course.generations), games.unwrap_or(course.games));
    let plan = Plan { generations, games, seed, threads: threads.into() };
    let folder = out.unwrap_or_else(|| format!("{game}-training").into());
    let (checkpoint, weights) = (folder.join("checkpoint"), folder.join(format!("{game}.weights")));
    let mut run = begin(start, plan, from.as_deref())?;
    let _lock = Lock::folder(&folder)?;
    let (mut checkpoint_file, mut weights_file) = (Target::new(&checkpoint), Target::new(&weights));
    if checkpoint.exists() {
        let refusal = |error| bad_input(format!("cannot carry on from {}: {error}", checkpoint.display()));
        run = run.resume(&checkpoint_file.read(MAX_CHECKPOINT_BYTES)?).map_err(refusal)?;
        output::note(format_args!("carrying on from {}", checkpoint.display()));
    } else if weights.exists() {
        return Err(bad_input(format!("{} exists without a checkpoint; choose another --out", weights.display())));
    }
    // The checkpoint goes first, so weights that a crash has left behind it are written anew by the next run.
    let mut save = |run: &Run<'_>| {
        checkpoint_file.write(run.checkpoint())?;
        weights_file.write_with_backup(run.weights().to_bytes()).map(output::note_backup)
    };
    save(&run)?;

    let bar = output::progress_bar(u64::from(generations) * games);
    bar.set_position(run.generations().len() as u64 * games);
    if !json {
        run.generations().iter().try_for_each(|done| bar.suspend(|| print(done)))?;
    }
    while let Some(done) = run.advance(&|games| bar.inc(games)).map_err(failure)? {
        save(&run)?;
        if !json {
            bar.suspend(|| print(&done))?;
        }
    }
    bar.finish_and_clear();
    if json {
        return output::json(&json!({
            "game": game, "rules": start.rules(), "bot": "spielwerk", "seed": seed, "generations": run.generations(),
            "weights": weights.to_string_lossy(),
        }));
    }
    output::line(format_args!("Saved as {0}. To play with it: --weights mine={0}", weights.display()))
}

fn begin<'a>(start: &'a dyn Table, plan: Plan, from: Option<&Path>) -> Result<Run<'a>> {
    let Some(path) = from else { return Run::new(start, plan, None).map_err(bad_input) };
    let refusal = |error| bad_input(format!("cannot start from {}: {error}", path.display()));
    Run::new(start, plan, Some(&trained::read(path)?)).map_err(refusal)
}

fn print(Generation { generation, loss, against_previous, .. }: &Generation) -> Result<()> {
    output::line(format_args!(
        "Generation {generation}: loss {loss:.5}, {}",
        margin_text(*against_previous, "the last")
    ))
}
