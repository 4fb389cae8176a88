//! Training the `spielwerk` bot's net in a folder: a whole run, or one step of it.

use std::path::Path;

use anyhow::Result;
use serde_json::{Value, json};
use spielwerk_games::GameState;
use spielwerk_resources::{bounds::fresh_seed, weights};
use spielwerk_train::{Error, Fitted, Generation, Plan, Run, SelfPlay, training_of};

use super::{
    args::{Args, Step},
    referee::play_pair,
    text::{failure, margin_text},
};
use crate::{cli::output, complaint::bad_input};

const DEFAULT_EPOCHS: u32 = 6;
const DEFAULT_MATCH_GAMES: u64 = 1000;

pub(super) fn run(start: &dyn GameState, args: &Args) -> Result<()> {
    let folder = &args.out.clone().unwrap_or_else(|| format!("{}-training", args.game).into());
    let from = args.from.as_deref().map(weights::read).transpose()?;
    let plan =
        Plan { start, folder, from: from.as_ref(), seed: args.seed, threads: args.threads(), referee: play_pair };
    let outcome = match args.step {
        Some(Step::Selfplay) => self_play(plan, args),
        _ => with_run(plan, args),
    };
    let (text, mut result) = outcome.map_err(|error| match (error.downcast(), &args.from) {
        (Ok(Error::UnfitWeights(why)), Some(path)) => bad_input(format!("cannot start from {}: {why}", path.display())),
        (Ok(error), _) => failure(error),
        (Err(other), _) => other,
    })?;
    if !args.json {
        return output::line(text);
    }
    (result["game"], result["rules"], result["bot"]) = (json!(args.game), json!(start.rules()), json!("spielwerk"));
    output::json(&result)
}

/// The last line for a person, and the result for a program.
type Outcome = Result<(String, Value)>;

fn self_play(Plan { start, folder, from, seed, threads, .. }: Plan<'_>, args: &Args) -> Outcome {
    let (games, count) = (args.games.unwrap_or(training_of(&args.game)?.games), args.shards.unwrap_or(1));
    // Two machines with the same seed would play the same games.
    let self_play = SelfPlay { start, folder, weights: from, games, seed: seed.unwrap_or_else(fresh_seed), threads };
    let (bar, mut shards) = (output::progress_bar(u64::from(count) * games), Vec::new());
    for _ in 0..count {
        let path = self_play.add_shard(&|| bar.inc(1))?;
        if !args.json {
            bar.suspend(|| output::line(path.display()))?;
        }
        shards.push(path.to_string_lossy().into_owned());
    }
    let (games, seed) = (u64::from(count) * games, self_play.seed);
    Ok((format!("Played {games} games with seed {seed}"), json!({ "seed": seed, "games": games, "shards": shards })))
}

fn with_run(plan: Plan<'_>, args: &Args) -> Outcome {
    let checkpoint = Run::checkpoint_in(plan.folder, &args.game);
    if checkpoint.is_none() && matches!(args.step, Some(Step::Export | Step::Match)) {
        return Err(bad_input(format!("{} holds no checkpoint; `--step fit` makes one", plan.folder.display())));
    }
    let mut run = Run::open(plan)?;
    let outcome = match args.step {
        None => generations(&mut run, checkpoint.as_deref(), args),
        Some(Step::Fit) => fit(&mut run, args.epochs.unwrap_or(DEFAULT_EPOCHS)),
        Some(Step::Match) => {
            let games = args.games.unwrap_or(DEFAULT_MATCH_GAMES);
            let bar = output::progress_bar(games);
            let margin = run.play_match(games, &|| bar.inc(2))?;
            Ok((margin_text(margin, "the previous weights"), json!({ "against_previous": margin })))
        }
        _ => run.export().map(|()| saved(&run)).map_err(Into::into),
    };
    run.backups.drain(..).map(Some).for_each(output::note_backup);
    outcome
}

fn generations(run: &mut Run<'_>, checkpoint: Option<&Path>, args: &Args) -> Outcome {
    let training = training_of(&args.game)?;
    let (generations, games) = (args.generations.unwrap_or(training.generations), args.games.unwrap_or(training.games));
    if let Some(checkpoint) = checkpoint {
        output::note(format_args!("carrying on from {}", checkpoint.display()));
        run.export()?;
    }
    let bar = output::progress_bar(u64::from(generations) * games);
    let print = |&Generation { generation, loss, against_previous, .. }: &Generation| {
        let line = format!("Generation {generation}: loss {loss:.5}, {}", margin_text(against_previous, "the last"));
        if args.json { Ok(()) } else { bar.suspend(|| output::line(line)) }
    };
    run.generations().iter().try_for_each(print)?;
    for done in run.generations().len() as u32..generations {
        bar.set_position(u64::from(done) * games);
        bar.set_message(format!("generation {} of {generations}", done + 1));
        print(&run.advance(generations, games, &|| bar.inc(1))?)?;
    }
    let (text, mut result) = saved(run);
    (result["generations"], result["plot"]) = (json!(run.generations()), json!(run.plot_path().to_string_lossy()));
    Ok((format!("Plotted in {}\n{text}", run.plot_path().display()), result))
}

fn fit(run: &mut Run<'_>, epochs: u32) -> Outcome {
    let bar = output::progress_bar(1000);
    let fitted = run.fit(epochs, &|share| bar.set_position((1000.0 * share) as u64))?;
    let Fitted { shards, games, examples, loss_before, loss } = fitted;
    let text = format!(
        "Shards: {shards}, games: {games}, positions: {examples}\n\
         The loss on the games that were held out went from {loss_before:.5} to {loss:.5}"
    );
    Ok((text, json!(fitted)))
}

fn saved(run: &Run<'_>) -> (String, Value) {
    let path = run.weights_path().to_string_lossy();
    (format!("Saved as {path}. To play with it: --weights mine={path}"), json!({ "seed": run.seed(), "weights": path }))
}
