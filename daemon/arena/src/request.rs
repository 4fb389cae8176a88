//! From a request to a checked plan.

use spielwerk_engine::puff::Appraiser;
use spielwerk_games::{GameState, MAX_PLIES, Turn};
use spielwerk_protocol::{
    Adjudication, Book, Dice, Error, ErrorCode, Match, Millis, Opening, OpeningOrder, SprtModel, make,
};
use spielwerk_resources::{
    BotSpec, ConfiguredBot, Location, Resources,
    bounds::{duration, seed, within},
    limits, lookup,
    wire::bad_request,
};

use crate::{
    build::digest,
    openings::{self, MAX_OPENINGS},
    plan::Plan,
    statistics::Sprt,
};

pub const MAX_BOTS: usize = 64;
pub const MAX_CONCURRENCY: u64 = 1024;
pub const MAX_GAMES: u64 = 1_000_000_000;

const DEFAULT_GAMES: u64 = 100;
const DEFAULT_MAX_PLIES: usize = 10_000;

pub fn check_bot_count(count: usize) -> Result<(), Error> {
    match count {
        2..=MAX_BOTS => Ok(()),
        _ => Err(bad_request("bots", format!("a match has 2 to {MAX_BOTS} bots, not {count}"))),
    }
}

pub(crate) fn concurrency(request: &Match) -> Result<usize, Error> {
    Ok(within("concurrency", request.concurrency.unwrap_or(1) as u64, MAX_CONCURRENCY)? as usize)
}

/// The plan, and its book of openings if it has one. `bots` stands for the request's.
pub fn plan(request: &Match, mut bots: Vec<BotSpec>, resources: &Resources) -> Result<(Plan, Vec<Opening>), Error> {
    let start = lookup::open(&request.game, &request.rules.clone().unwrap_or_default(), None)?;
    check_bot_count(bots.len())?;
    for place in 0..bots.len() {
        check_bot(&bots[place], &bots[..place], resources, &request.game)
            .map_err(|error| error.at(format_args!("bots[{place}]")))?;
    }
    limits::share(limits::checked(request.depth, request.nodes, request.movetime, request.tc.as_deref())?, &mut bots)?;

    let sprt = sprt(request, bots.len())?;
    let games = request.games.or(sprt.is_none().then_some(DEFAULT_GAMES));
    let book = book(request, &*start)?;
    // Any other bot could remember the dice of a pair's first game, or read the seed in the journal.
    let are_trusted = bots.iter().all(|bot| resources.is_built_in(bot));
    let max_plies = within("max_plies", request.max_plies.unwrap_or(DEFAULT_MAX_PLIES) as u64, MAX_PLIES as u64)?;
    let plan = Plan {
        game: request.game.clone(),
        rules: start.rules(),
        bots,
        games: games
            .map(|games| within("games", games, MAX_GAMES).map(|games| games.next_multiple_of(2)))
            .transpose()?,
        gauntlet: request.gauntlet == Some(true),
        paired_dice: request.dice.map_or(are_trusted, |dice| dice == Dice::Paired),
        secret_dice: !are_trusted && request.seed.is_none() && start.turn() == Turn::Chance,
        luck: request.luck != Some(false) && Appraiser::new(&*start).is_some(),
        host_eval: request.host_eval != Some(false),
        seed: seed(request.seed)?,
        openings: (!book.is_empty()).then(|| digest(serde_json::json!(book).to_string().as_bytes())),
        shuffled: !book.is_empty() && request.opening_order != Some(OpeningOrder::Sequential),
        unbalanced: book.is_empty() && request.book == Some(Book::Unbalanced),
        tables: resources.endgames().files(&request.game).to_vec(),
        max_plies: max_plies as usize,
        resign: adjudication(&request.resign, f64::MIN_POSITIVE).map_err(|error| error.at("resign"))?,
        draw: adjudication(&request.draw, 0.0).map_err(|error| error.at("draw"))?,
        time_margin: duration("time_margin", request.time_margin.unwrap_or(Millis(250.0)))?,
        stall_time: duration("stall_time", request.stall_time.unwrap_or(Millis(60_000.0)))?,
        sprt,
        skip_broken: request.skip_broken == Some(true),
        skipped: Vec::new(),
    };
    Ok((plan, book))
}

/// Checks a bot as far as that can be done without starting it.
pub(crate) fn check_bot(bot: &BotSpec, others: &[BotSpec], resources: &Resources, game: &str) -> Result<(), Error> {
    if bot.name.is_some() && others.iter().any(|other| other.name == bot.name) {
        return Err(bad_request("name", format!("two bots are named `{}`", bot.name())));
    }
    match &bot.location {
        Location::Gnubg(address) | Location::Dxp(address)
            if others.iter().any(|other| other.location == bot.location) =>
        {
            let message = format!("two bots are at {address}, but that engine serves one program at a time");
            Err(bad_request(&bot.location.short_name(), message))
        }
        Location::Named(name) => ConfiguredBot::new(resources.find(name, game)?, &bot.options).map(drop),
        _ => Ok(()),
    }
}

fn sprt(request: &Match, bots: usize) -> Result<Option<Sprt>, Error> {
    let Some([elo0, elo1]) = request.sprt else {
        let stray = request.sprt_model.is_some() || request.alpha.is_some() || request.beta.is_some();
        return if stray {
            Err(bad_request("sprt", "a model, alpha and beta need the bounds of an SPRT"))
        } else {
            Ok(None)
        };
    };
    let model = request.sprt_model.unwrap_or_default();
    let reach = if model == SprtModel::Logistic { 800.0 } else { 200.0 };
    if bots != 2 {
        return Err(bad_request("sprt", format!("an SPRT compares two bots, not {bots}")));
    }
    if !(-reach <= elo0 && elo0 < elo1 && elo1 <= reach) {
        return Err(bad_request("sprt", format!("the bounds must rise, and lie between -{reach} and {reach}")));
    }
    let risk = |field, value: Option<f64>| match value.unwrap_or(0.05) {
        risk if risk > 0.0 && risk < 0.5 => Ok(risk),
        _ => Err(bad_request(field, format!("`{field}` must be above 0 and below 0.5"))),
    };
    Ok(Some(Sprt { elo0, elo1, model, alpha: risk("alpha", request.alpha)?, beta: risk("beta", request.beta)? }))
}

fn adjudication(rule: &Option<Adjudication>, least: f64) -> Result<Option<Adjudication>, Error> {
    let Some(rule) = rule else { return Ok(None) };
    if !(rule.score >= least && rule.score.is_finite()) {
        return Err(bad_request("score", "the score must be positive"));
    }
    within("moves", rule.moves.into(), 1000)?;
    Ok(Some(make!(Adjudication { score: rule.score, moves: rule.moves, from_ply: rule.from_ply.or(Some(0)) })))
}

/// The openings in their usual notation. There are none if they are to be generated.
fn book(request: &Match, start: &dyn GameState) -> Result<Vec<Opening>, Error> {
    let given = match (&request.openings, request.book) {
        (Some(_), Some(_)) => return Err(bad_request("book", "give `openings` or `book`, not both")),
        (Some(openings), None) if openings.is_empty() => {
            return Err(bad_request("openings", "there is no opening; leave them out to have them generated"));
        }
        (Some(openings), None) if openings.len() > MAX_OPENINGS => {
            let message = format!("a match may have {MAX_OPENINGS} openings at most");
            return Err(Error::new(ErrorCode::TooLarge, message).at("openings"));
        }
        (Some(openings), None) => openings,
        (None, Some(Book::ThreeMove)) => &openings::three_move_ballot(start)?,
        (None, _) if request.opening_plies.is_some() => {
            return Err(bad_request("opening_plies", "only a book of openings can be cut short"));
        }
        (None, _) => return Ok(Vec::new()),
    };
    let check = |opening: &Opening| {
        let moves = opening.moves.iter().flatten().take(request.opening_plies.unwrap_or(usize::MAX));
        let cut = make!(Opening { position: opening.position.clone(), moves: Some(moves.cloned().collect()) });
        let state = openings::open(&request.game, &request.rules.clone().unwrap_or_default(), &cut)?;
        match state.outcome() {
            Some(outcome) => Err(Error::new(ErrorCode::BadPosition, format!("the game is over ({})", outcome.reason))),
            None => Ok(make!(Opening { position: Some(state.start_position()), moves: Some(state.history()) })),
        }
    };
    let numbered = given.iter().enumerate();
    numbered
        .map(|(index, opening)| check(opening).map_err(|error| error.at(format_args!("openings[{index}]"))))
        .collect()
}
