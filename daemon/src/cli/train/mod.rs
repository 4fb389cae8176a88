//! `spielwerk train`.

mod args;
mod classic;
mod referee;
mod text;
mod weights;

use anyhow::Result;
use spielwerk_resources::lookup;

pub(super) use self::args::Args;
use self::args::{Bot, Step};
use crate::complaint::bad_input;

pub(super) fn run(args: Args) -> Result<()> {
    for (is_misplaced, flag, place) in [
        (args.shards.is_some() && args.step != Some(Step::Selfplay), "--shards", "--step selfplay"),
        (args.epochs.is_some() && args.step != Some(Step::Fit), "--epochs", "--step fit"),
        (args.games.is_some() && matches!(args.step, Some(Step::Fit | Step::Export)), "--games", "steps that play"),
    ] {
        if is_misplaced {
            return Err(bad_input(format!("{flag} is for {place}")));
        }
    }
    let start = lookup::open(&args.game, &args.rules.resolve(&args.game)?, None)?;
    match args.bot {
        Bot::Spielwerk => weights::run(&*start, &args),
        Bot::Classic => classic::run(&*start, args),
    }
}
