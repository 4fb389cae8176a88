//! `spielwerk play`.

mod board;
mod keyboard;
mod loading;
mod orders;
mod record;
mod saving;
mod sitting;

use std::{
    env,
    io::{self, IsTerminal},
};

use anyhow::Result;
use clap::ColorChoice;
use spielwerk_protocol::{Color, Go, Millis, NewGame, make};
use spielwerk_resources::NO_SCORE;

use self::{
    keyboard::Keyboard,
    sitting::{Kept, Sitting},
};
use super::{
    args::{BotArgs, RuleArgs, game_names},
    output,
};

/// Play a game in the terminal
#[derive(clap::Args)]
#[command(after_help = "Example: spielwerk play duell --option level=3")]
pub(super) struct Args {
    #[arg(help = game_names())]
    game: String,
    /// Whom you play [default: the side that begins, or White if the dice decide]
    #[arg(long)]
    side: Option<Side>,
    /// The position to begin at
    #[arg(long, value_name = "P", allow_hyphen_values = true)]
    position: Option<String>,
    /// The bot's time for a move [default: the profile's, or 1000]
    #[arg(long, value_name = "MS")]
    movetime: Option<u32>,
    /// Makes the dice repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Whether to draw the board in colour
    #[arg(long, value_name = "WHEN", default_value_t)]
    color: ColorChoice,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    bot: BotArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Side {
    White,
    Black,
    /// Two players
    Both,
    /// Watch the bot play itself
    None,
}

pub(super) fn run(args: Args) -> Result<()> {
    let (rules, (bot, options)) = (args.rules.resolve(&args.game)?, args.bot.resolve(&args.game)?);
    let mut client = args.bot.connect()?;
    let opening = make!(NewGame { game: Some(args.game.clone()), rules: Some(rules), position: args.position });
    let state = client.call(&opening)?;
    let movetime = args.movetime.or(args.bot.movetime(&args.game)?).unwrap_or(1000);
    let search = make!(Go { bot, options: Some(options), movetime: Some(Millis(movetime.into())), book: Some(true) });
    // A wrong bot or option should show now, and not after the first move.
    let trial = client.call(&make!(Go { bot: search.bot.clone(), options: search.options.clone(), depth: Some(1) }))?;
    // No scores are shown here, so it does not matter whether a program gives any.
    trial.notice.iter().filter(|&notice| notice != NO_SCORE).for_each(output::note);
    let humans = match args.side {
        None => vec![state.side.unwrap_or(Color::White)],
        Some(Side::White) => vec![Color::White],
        Some(Side::Black) => vec![Color::Black],
        Some(Side::Both) => vec![Color::White, Color::Black],
        Some(Side::None) => Vec::new(),
    };
    let coloured = match args.color {
        ColorChoice::Auto => io::stdout().is_terminal() && env::var_os("NO_COLOR").is_none_or(|set| set.is_empty()),
        choice => choice == ColorChoice::Always,
    };
    output::line("Type a move, or `help`.")?;
    let (game, seed) = (args.game, args.seed);
    converse(Sitting { client, game, opening, search, humans, seed, coloured, kept: Kept::default() })
}

fn converse(mut sitting: Sitting) -> Result<()> {
    let mut keyboard = Keyboard::open()?;
    let mut prompt = sitting.advance()?;
    while let Some(line) = keyboard.ask(&prompt)? {
        match sitting.obey(&line) {
            Ok(orders::Then::Quit) => break,
            Ok(orders::Then::Ask) => {}
            Ok(orders::Then::Advance) => match sitting.advance() {
                Ok(next) => prompt = next,
                // A bot that has failed must not take the game with it, which can still be saved.
                Err(error) => complain(&error)?,
            },
            Err(error) => complain(&error)?,
        }
    }
    Ok(())
}

fn complain(error: &anyhow::Error) -> Result<()> {
    output::line(output::printable(&format!("{error:#}")))
}
