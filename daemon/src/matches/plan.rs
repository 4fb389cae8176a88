//! From a request to a plan whose bots are known to start.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use spielwerk_arena as arena;
use spielwerk_arena::{
    Allowance, Entrant, Host, Opening, Plan,
    statistics::{Model, Sprt},
};
use spielwerk_engine::{BotError, Control};
use spielwerk_games::MAX_PLIES;
use spielwerk_protocol::{Adjudication, Dice, Error, ErrorCode, Match, Millis, SprtModel};

use super::{
    MAX_CONCURRENCY, MAX_GAMES, MAX_OPENINGS, MatchHost, Seat, Spec, check_bot_count, digest, spec::allowance,
};
use crate::{
    bots::Bots,
    bounds::{duration, seed, within},
    lookup,
    wire::{bad_request, game_error},
};

const DEFAULT_GAMES: u64 = 100;
const DEFAULT_MOVETIME: Duration = Duration::from_millis(100);
const DEFAULT_MAX_PLIES: usize = 10_000;

/// A match that has been checked as far as it can be without starting a bot.
pub(crate) struct Prepared {
    pub(crate) plan: Plan,
    pub(crate) seats: Vec<Seat>,
    pub(crate) openings: Vec<Opening>,
    pub(crate) concurrency: usize,
    /// The bots that did not start, each with the cause.
    pub(crate) skipped: BTreeMap<String, String>,
    /// What a bot has to say of the rules, by its name.
    pub(crate) notices: BTreeMap<String, String>,
    skip_broken: bool,
}

impl Prepared {
    /// `specs` stands for the request's `bots`.
    pub(crate) fn new(request: &Match, specs: Vec<Spec>, bots: &Bots) -> Result<Self, Error> {
        let rules = lookup::open(&request.game, &request.rules.clone().unwrap_or_default(), None)?.rules();
        check_bot_count(specs.len())?;
        let seats = seats(specs, bots, &request.game)?;
        let mut common = allowance(request.depth, request.nodes, request.movetime, request.tc.as_deref())?;
        if common == Allowance::default() {
            common.movetime = Some(DEFAULT_MOVETIME);
        }
        let entrant = |Seat { name, spec, .. }: &Seat| Entrant {
            name: name.clone(),
            source: spec.source.to_string(),
            options: spec.options.clone(),
            limits: if spec.limits == Allowance::default() { common } else { spec.limits },
            build: None,
        };
        let sprt = sprt(request, seats.len())?;
        let games = request.games.or(sprt.is_none().then_some(DEFAULT_GAMES));
        let openings = openings(request)?;
        let plan = Plan {
            game: request.game.clone(),
            rules,
            bots: seats.iter().map(entrant).collect(),
            games: games
                .map(|games| within("games", games, MAX_GAMES).map(|games| games.next_multiple_of(2)))
                .transpose()?,
            gauntlet: request.gauntlet == Some(true),
            paired_dice: request.dice != Some(Dice::Independent),
            host_eval: request.host_eval != Some(false),
            seed: seed(request.seed)?,
            openings: serde_json::to_vec(&openings)
                .ok()
                .filter(|_| !openings.is_empty())
                .and_then(|json| digest(&json[..]).ok()),
            tables: Vec::new(),
            max_plies: within("max_plies", request.max_plies.unwrap_or(DEFAULT_MAX_PLIES) as u64, MAX_PLIES as u64)?
                as usize,
            resign: request
                .resign
                .as_ref()
                .map(|rule| adjudication(rule, f64::MIN_POSITIVE).map_err(|error| error.at("resign")))
                .transpose()?,
            draw: request
                .draw
                .as_ref()
                .map(|rule| adjudication(rule, 0.0).map_err(|error| error.at("draw")))
                .transpose()?,
            time_margin: duration("time_margin", request.time_margin.unwrap_or(Millis(250.0)))?,
            stall_time: duration("stall_time", request.stall_time.unwrap_or(Millis(60_000.0)))?,
            sprt,
        };
        let concurrency = within("concurrency", request.concurrency.unwrap_or(1) as u64, MAX_CONCURRENCY)? as usize;
        Ok(Self {
            plan,
            seats,
            openings,
            concurrency,
            skipped: BTreeMap::new(),
            notices: BTreeMap::new(),
            skip_broken: request.skip_broken == Some(true),
        })
    }

    /// Starts each bot once. One that does not start fails the match, or is left out if that was asked for.
    pub(crate) fn try_bots(&mut self, bots: &Bots, control: &Arc<Control>) -> Result<(), Error> {
        let host = self.host(bots, control.clone())?;
        let table = host.open(None).map_err(game_error)?;
        for (place, seat) in self.seats.iter().enumerate() {
            let failure = match seat.inside().map(|choice| (choice.kind.create)(&*table, &choice.options)) {
                Some(Ok(bot)) => {
                    self.notices.extend(bot.notice().map(|notice| (seat.name.clone(), notice)));
                    None
                }
                Some(Err(BotError::Game(refusal))) => return Err(game_error(refusal).at(&seat.name)),
                Some(Err(error)) => Some(error.to_string()),
                None => host.player(place).err().map(|fault| fault.detail),
            };
            let Some(failure) = failure else { continue };
            // Without its first bot a gauntlet would be another match.
            if !self.skip_broken || control.is_stopped() || self.plan.gauntlet && place == 0 {
                return Err(Error::new(ErrorCode::BotFailed, failure));
            }
            self.skipped.insert(seat.name.clone(), failure);
        }
        self.seats.retain(|seat| !self.skipped.contains_key(&seat.name));
        self.plan.bots.retain(|entrant| !self.skipped.contains_key(&entrant.name));
        if self.seats.len() < 2 {
            let causes = self.skipped.values().map(String::as_str).collect::<Vec<_>>().join("; ");
            return Err(Error::new(ErrorCode::BotFailed, format!("fewer than two bots are left: {causes}")));
        }
        Ok(())
    }

    /// Notes each bot's build, for a match that outlives this process or leaves this machine.
    pub(crate) fn note_builds(&mut self) {
        self.plan.bots.iter_mut().zip(&self.seats).for_each(|(entrant, seat)| entrant.build = seat.build());
    }

    pub(crate) fn host(&self, bots: &Bots, control: Arc<Control>) -> Result<MatchHost, Error> {
        MatchHost::new(Arc::new(self.plan.clone()), self.seats.clone(), bots, control)
    }
}

/// Bots that would share a name are told apart by numbers.
fn seats(specs: Vec<Spec>, bots: &Bots, game: &str) -> Result<Vec<Seat>, Error> {
    let given: Vec<String> = specs.iter().filter_map(|spec| spec.name.clone()).collect();
    let mut seats: Vec<Seat> = Vec::new();
    for (place, spec) in specs.into_iter().enumerate() {
        let is_taken = |name: &String| seats.iter().any(|seat| seat.name == *name);
        let name = match &spec.name {
            Some(name) if is_taken(name) => Err(bad_request("name", format!("two bots are named `{name}`"))),
            Some(name) => Ok(name.clone()),
            None => {
                let short = spec.source.short_name();
                let mut names =
                    (1..).map(|number| if number == 1 { short.clone() } else { format!("{short} #{number}") });
                Ok(names.find(|name| !is_taken(name) && !given.contains(name)).expect("the numbers never end"))
            }
        };
        let seat = name.and_then(|name| Seat::new(name, spec, bots, game));
        seats.push(seat.map_err(|error| error.at(format_args!("bots[{place}]")))?);
    }
    Ok(seats)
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
    let (model, reach) = if request.sprt_model == Some(SprtModel::Logistic) {
        (Model::Logistic, 800.0)
    } else {
        (Model::Normalized, 200.0)
    };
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

fn adjudication(rule: &Adjudication, least: f64) -> Result<arena::Adjudication, Error> {
    if !(rule.score >= least && rule.score.is_finite()) {
        return Err(bad_request("score", "the score must be positive"));
    }
    within("moves", rule.moves.into(), 1000)?;
    Ok(arena::Adjudication { score: rule.score, moves: rule.moves, from_ply: rule.from_ply.unwrap_or(0) })
}

fn openings(request: &Match) -> Result<Vec<Opening>, Error> {
    let rules = request.rules.clone().unwrap_or_default();
    let check = |opening: &spielwerk_protocol::Opening| {
        let mut table = lookup::open(&request.game, &rules, opening.position.as_deref())?;
        opening.moves.iter().flatten().try_for_each(|text| table.replay(text)).map_err(game_error)?;
        match table.outcome() {
            Some(outcome) => Err(Error::new(ErrorCode::BadPosition, format!("the game is over ({})", outcome.reason))),
            None => Ok(Opening { position: Some(table.start_position()), moves: table.history() }),
        }
    };
    if request.openings.as_ref().is_some_and(Vec::is_empty) {
        return Err(bad_request("openings", "there is no opening; leave them out to have them generated"));
    }
    if request.openings.as_ref().is_some_and(|openings| openings.len() > MAX_OPENINGS) {
        let message = format!("a match may have {MAX_OPENINGS} openings at most");
        return Err(Error::new(ErrorCode::TooLarge, message).at("openings"));
    }
    let numbered = request.openings.iter().flatten().enumerate();
    numbered
        .map(|(index, opening)| check(opening).map_err(|error| error.at(format_args!("openings[{index}]"))))
        .collect()
}
