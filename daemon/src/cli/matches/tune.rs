//! `spielwerk tune`.

use std::{collections::HashSet, process::ExitCode, sync::Arc, time::Instant};

use anyhow::{Result, bail};
use serde_json::json;
use spielwerk_arena::{
    Event, Output,
    tune::{Spsa, Tuner, parameter},
};
use spielwerk_engine::Control;
use spielwerk_protocol::MatchEnd;
use spielwerk_resources::{BotSpec, settings::text_of};

use super::{
    config::Config,
    print,
    progress::{LOG_INTERVAL, Progress},
};
use crate::{
    cli::{interrupt::on_interrupt, output},
    complaint::bad_input,
};

const MAX_WARNINGS: usize = 20;

#[derive(clap::Args)]
#[command(
    about = "Tune a bot's numeric options by SPSA, and play the result against the start",
    long_about = None,
    after_help = "Example: spielwerk tune checkers --bot classic --param kings=1,0.5,4 --depth 3 --games 2000 --out tuning",
    mut_arg("bots", |arg| arg.help("The bot to tune, as in `spielwerk match`")),
    mut_arg("games", |arg| arg.help("Games to tune with [default: 10000]")),
    mut_arg("out", |arg| arg.help("The folder for the state, the plot and the final match; the same command resumes from it")),
    mut_arg("sprt", |arg| arg.help("Make the final match a test of whether the tuned values are ELO1 stronger rather than ELO0")),
    mut_arg("gauntlet", |arg| arg.hide(true)),
    mut_arg("skip_broken", |arg| arg.hide(true))
)]
pub(crate) struct TuneArgs {
    /// An option to tune. STEP is how far it is nudged each way [default: a tenth of the range]
    #[arg(long = "param", value_name = "NAME=START,MIN,MAX[,STEP]", required = true)]
    parameters: Vec<String>,
    /// Games of the final match [default: a tenth of --games, or no limit with --sprt]
    #[arg(long, value_name = "N")]
    final_games: Option<u64>,
    #[command(flatten)]
    conditions: super::args::Args,
}

pub(crate) fn run(TuneArgs { parameters, final_games, conditions }: TuneArgs) -> Result<ExitCode> {
    let (resources, json) = (conditions.resources.load()?, conditions.json);
    let Config { request, specs, output } = Config::new(conditions, &resources)?;
    let [bot]: [BotSpec; 1] = specs.try_into().map_err(|_| bad_input("name the one bot to tune with --bot"))?;
    let parameters = parameters.iter().map(|text| parameter(text, &bot, &request.game, &resources));
    let tuner =
        Tuner { parameters: parameters.collect::<Result<_, _>>()?, request, bot, resources, adjust: Box::new(|_| {}) };
    // A fault of the final match should show now, and not after hours of tuning.
    tuner.final_match(&Spsa::new(tuner.parameters.clone(), 1, 0), ("start", tuner.start_values()), final_games)?;

    let control = Arc::new(Control::default());
    let interrupted = control.clone();
    on_interrupt(move || interrupted.stop())?;
    let tuned = with_progress(&tuner, &output, &control)?;
    if !json {
        let values = tuned.values();
        let rows = tuner
            .start_values()
            .into_iter()
            .map(|(name, start)| vec![name.clone(), text_of(&start), text_of(&values[&name])]);
        output::line(format_args!("{}\n", output::headed(&["option", "start", "tuned"], rows, 1)))?;
    }

    let games = final_games.or(tuner.request.sprt.is_none().then_some((tuned.pairs / 5).max(2)));
    let (runner, mut progress) =
        (tuner.final_match(&tuned, ("start", tuner.start_values()), games)?, Progress::new(false));
    let output = Output { folder: output.folder.map(|folder| folder.join("match")), ..output };
    let summary = runner.run(&output, &control, &mut |event| match event {
        Event::Ended(_) if json => {}
        event => progress.hear(event),
    })?;
    if json {
        let (params, start) = (tuned.values(), tuner.start_values());
        output::json(
            &json!({ "params": params, "start": start, "games": 2 * tuned.pairs, "seed": tuned.seed, "match": summary }),
        )?;
    }
    match summary.reason {
        Some(MatchEnd::Stopped) => bail!("the final match was interrupted"),
        _ => Ok(print::verdict_code(&summary)),
    }
}

/// Tunes to the end, and shows how far it is.
pub(crate) fn with_progress(tuner: &Tuner, output: &Output, control: &Control) -> Result<Spsa> {
    let (bar, mut round, mut logged, mut warned) = (output::progress_bar(1), 0, Instant::now(), HashSet::new());
    let tuned = tuner.run(output, control, &mut |spsa, warnings| {
        for warning in warnings {
            if warned.len() < MAX_WARNINGS && warned.insert(warning.clone()) {
                bar.suspend(|| eprintln!("warning: {}", output::printable(warning)));
            }
        }
        if std::mem::replace(&mut round, spsa.round) != spsa.round {
            let values = Vec::from_iter(spsa.values().iter().map(|(name, value)| format!("{name}={value}"))).join(",");
            if bar.is_hidden() && logged.elapsed() >= LOG_INTERVAL {
                logged = Instant::now();
                eprintln!("round {round} of {}: {}", spsa.rounds(), output::printable(&values));
            }
            bar.set_length(spsa.rounds());
            bar.set_position(round);
            bar.set_message(output::printable(&values));
        }
    })?;
    if !tuned.is_done() {
        let advice =
            if output.folder.is_some() { "the same command resumes it" } else { "a run with --out can be resumed" };
        bail!("interrupted after {} of {} rounds; {advice}", tuned.round, tuned.rounds());
    }
    Ok(tuned)
}
