//! From the flags to a running league.

use std::{net::TcpListener, sync::Arc, thread, time::Duration};

use anyhow::{Context, Result, bail};
use serde_json::{Value, json};
use spielwerk_arena::league::{Discipline, EvoSeason, GameSeason, League, Options};
use spielwerk_engine::Control;
use spielwerk_protocol::{Match, Settings};
use spielwerk_resources::{bounds::seed, lookup};

use super::{
    args::Args,
    print::{self, Progress},
};
use crate::{
    cli::{interrupt::on_interrupt, openings::add_openings},
    complaint::bad_input,
};

pub(crate) fn run(args: Args) -> Result<()> {
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let options = Options {
        entries: args.entries.clone(),
        out: args.out.clone(),
        watch: args.watch.then(|| Duration::from_millis(args.settle.into())),
        sandbox: (!args.trust).then(|| args.sandbox.limits()),
        publishes_logs: args.publish_logs,
        concurrency: args.concurrency.map_or(cores.div_ceil(2), |games| games as usize),
    };
    let mut limits: Settings = serde_json::from_value(json!(args.limits))?;
    limits.retain(|_, value| !value.is_null());
    match &*args.game {
        "evo" => play(evo(&args, limits, &options)?, options, &args),
        _ => play(board_game(&args, limits, &options)?, options, &args),
    }
}

fn board_game(args: &Args, mut fields: Settings, options: &Options) -> Result<GameSeason> {
    lookup::find_game(&args.game)?;
    if args.rounds.is_some() {
        return Err(bad_input("--rounds is for EVO; --games gives the games of each pairing"));
    }
    fields.extend([("game".to_owned(), json!(args.game)), ("bots".to_owned(), json!([]))]);
    let mut request: Match = serde_json::from_value(fields.into()).map_err(bad_input)?;
    (request.games, request.seed, request.host_eval) = (args.games, args.seed, args.host_eval);
    request.rules = Some(args.rules.resolve(&args.game)?);
    add_openings(&mut request, args.openings.clone())?;
    let resources = args.resources.load()?;
    let references = args.bots.iter().map(|bot| resources.locate(bot.clone())).collect();
    let precision = args.precision.unwrap_or(30).into();
    Ok(GameSeason::new(&request, references, (precision, args.nats.clone()), options, &resources)?)
}

fn evo(args: &Args, mut limits: Settings, options: &Options) -> Result<EvoSeason> {
    let time = limits.shift_remove("movetime").as_ref().and_then(Value::as_f64).unwrap_or(10_000.0);
    let time =
        Duration::try_from_secs_f64(time / 1000.0).ok().filter(|time| (1..=86_400_000).contains(&time.as_millis()));
    let others = [
        ("bot", !args.bots.is_empty()),
        ("nats", args.nats.is_some()),
        ("openings", args.openings.is_some()),
        ("precision", args.precision.is_some()),
        ("host-eval", args.host_eval.is_some()),
    ];
    if let Some(flag) =
        others.iter().filter(|flag| flag.1).map(|flag| flag.0).chain(limits.keys().map(String::as_str)).next()
    {
        return Err(bad_input(format!("--{} is for the board games, not for EVO", flag.replace('_', "-"))));
    }
    let time = time.ok_or_else(|| bad_input("--movetime is from 1 ms to a day"))?;
    let rules = serde_json::from_value(args.rules.resolve("evo")?.into())
        .map_err(|error| bad_input(format!("--rule: {error}")))?;
    let given_seed = args.seed.map(|given| seed(Some(given))).transpose()?;
    Ok(EvoSeason::new(&rules, args.games, args.rounds.unwrap_or(10), time, given_seed, options)?)
}

fn play(discipline: impl Discipline, options: Options, args: &Args) -> Result<()> {
    let bind = |address| TcpListener::bind(address).with_context(|| format!("cannot listen on {address}"));
    let (listener, league) = (args.serve.map(bind).transpose()?, League::open(options, discipline)?);
    let control = Arc::new(Control::default());
    let interrupted = control.clone();
    on_interrupt(move || interrupted.stop())?;
    if let Some(listener) = listener {
        eprintln!("listening on http://{}", listener.local_addr()?);
        spielwerk_web::serve_site(listener, &args.out)?;
    }
    let mut progress = Progress::new(args.json);
    let summary = league.run(&control, &mut |event| progress.hear(event))?;
    drop(progress);
    print::summary(&summary, args.json)?;
    eprintln!("the site is {}", args.out.join("index.html").display());
    if summary.standings.len() < 2 && !args.watch && !control.is_stopped() {
        bail!(print::TOO_FEW);
    }
    while args.serve.is_some() && !control.is_stopped() {
        thread::sleep(Duration::from_millis(50));
    }
    if !summary.complete && !args.watch && args.games.is_some() {
        bail!("interrupted after {} games; the same command plays the rest", summary.played);
    }
    Ok(())
}
