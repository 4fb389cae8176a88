//! What differs from one foreign protocol to the next.

use std::{
    thread,
    time::{Duration, Instant},
};

use spielwerk_adapters::plain;
use spielwerk_engine::{Control, Limits, Task, perft::Counts, registry};
use spielwerk_games::{
    GameState, MatchScore,
    options::Settings,
    text::{excerpt, suggest},
};

use super::{talk::Talk, thought::Thought};
use crate::external::{Failure, Link, Setup};

/// The rule options of backgammon that make no difference to which plays are legal.
const STAKES: &[&str] = &["cube", "jacoby", "match_length", "gammons", "start", "loaded"];
/// Limits under which an engine has the stall time for its answer.
pub(super) const UNTIMED: Limits = Limits { depth: Some(1), nodes: None, movetime: None, clock: None };
const RETRY: Duration = Duration::from_millis(50);

/// One protocol, and what it has to remember of one peer.
pub(super) trait Dialect: Sized + Send {
    /// The protocol's only game.
    const GAME: Option<&str>;

    /// Those of the limits that an engine can be told, and so be held to.
    fn obeyed(limits: &Limits) -> Limits {
        *limits
    }
    fn games(_: &Setup) -> Result<Option<Vec<String>>, Failure> {
        Ok(Self::GAME.map(|game| vec![game.to_owned()]))
    }
    /// Refuses a game that the protocol cannot carry.
    fn check(state: &dyn GameState) -> Result<(), Failure>;
    fn open(setup: &Setup, _: &Control) -> Result<Link, Failure> {
        Link::open(setup, Instant::now() + setup.patience.start)
    }
    /// Gets a new peer ready for the game and the rules of this state.
    fn greet(talk: &mut Talk<'_>, setup: &Setup, state: &dyn GameState) -> Result<Self, Failure>;
    fn new_game(&mut self, talk: &mut Talk<'_>) -> Result<(), Failure>;
    /// The index of the engine's move. `hear` gets each `info` line.
    fn choose(
        &mut self,
        talk: &mut Talk<'_>,
        state: &dyn GameState,
        task: &Task<'_>,
        hear: &mut dyn FnMut(Thought),
    ) -> Result<usize, Failure>;
    /// `None` if the protocol cannot ask for a count.
    fn perft(&mut self, _: &mut Talk<'_>, _: &dyn GameState, _depth: u32) -> Result<Option<Counts>, Failure> {
        Ok(None)
    }
    fn leave(self, link: Link, _: &Setup, has_failed: bool) {
        if !has_failed {
            link.close();
        }
    }
}

/// For an engine that is started by hand, and may not be there yet. Each attempt is given the deadline.
pub(super) fn keep_trying(
    patience: Duration,
    control: &Control,
    attempt: impl Fn(Instant) -> Result<Link, Failure>,
) -> Result<Link, Failure> {
    let deadline = Instant::now() + patience;
    loop {
        match attempt(deadline) {
            Err(_) if Instant::now() + RETRY < deadline && !control.is_stopped() => thread::sleep(RETRY),
            outcome => return outcome,
        }
    }
}

/// The rules that a game has when only these are given.
fn usual_rules(game: &str, given: &Settings) -> Settings {
    let state = registry::game(game).and_then(|entry| (entry.family.open)(given, None).ok());
    state.map(|state| state.rules()).unwrap_or_default()
}

/// Refuses what draughts engines cannot be told: they know a variant and a board, and no single rule.
pub(super) fn check_draughts(state: &dyn GameState) -> Result<(), Failure> {
    let rules = state.rules();
    let named = rules.iter().filter(|(name, _)| ["variant", "order"].contains(&name.as_str()));
    let usual = usual_rules("checkers", &named.map(|(name, value)| (name.clone(), value.clone())).collect());
    match rules.iter().find(|(name, value)| usual.get(*name) != Some(value)) {
        _ if state.name() != "checkers" => Err(Failure::refused("speaks a protocol for checkers only")),
        Some((name, value)) => Err(Failure::refused(&format!("cannot be told the rule {name}={value}"))),
        None => Ok(()),
    }
}

/// Refuses what backgammon engines do not know, and what [`match_score`] cannot express.
pub(super) fn check_backgammon(state: &dyn GameState) -> Result<(), Failure> {
    let (usual, rules, stakes) = (usual_rules("backgammon", &Settings::new()), state.rules(), state.stakes());
    let points_count = stakes.score.map_or(stakes.cube.is_some(), |score| score.length > 1);
    match rules.iter().find(|(name, value)| !STAKES.contains(&name.as_str()) && usual.get(*name) != Some(value)) {
        _ if state.name() != "backgammon" => Err(Failure::refused("only plays backgammon")),
        Some((name, value)) => Err(Failure::refused(&format!("does not know the rule {name}={value}"))),
        None if points_count && rules["gammons"] == false => {
            Err(Failure::refused("knows the rule gammons=false only for single games without the cube"))
        }
        None => Ok(()),
    }
}

/// The score that a backgammon engine is told. They all count gammons, except in a match to 1.
pub(super) fn match_score(state: &dyn GameState) -> Option<MatchScore> {
    let single = || MatchScore { length: 1, white: 0, black: 0, crawford: false };
    state.stakes().score.or_else(|| (state.rules()["gammons"] == false).then(single))
}

/// The names and values of the options that were given, which the engine must have declared.
pub(super) fn given_options(setup: &Setup, declared: &[String]) -> Result<Vec<(String, String)>, Failure> {
    let given = setup.options.iter().map(|(name, value)| (name.as_str(), plain(value)));
    let bot = setup.bot.as_deref().map(|bot| ("bot", plain(&bot.into())));
    let check = |(name, value): (&str, String)| match declared.iter().find(|known| known.eq_ignore_ascii_case(name)) {
        Some(known) => Ok((known.clone(), value)),
        None => {
            let hint = suggest(name, declared.iter().map(String::as_str));
            Err(Failure::refused(&format!("has no option `{}`{hint}", excerpt(name))))
        }
    };
    bot.into_iter().chain(given).map(check).collect()
}

/// Passes the match's seeds on to an engine that has the option `seed`, unless that was given.
pub(super) struct Seeding {
    /// The option's name as the engine spells it.
    option: Option<String>,
    sent: Option<u64>,
}

impl Seeding {
    pub(super) fn new(setup: &Setup, declared: &[String]) -> Self {
        let is_seed = |name: &String| name.eq_ignore_ascii_case("seed");
        let option = declared.iter().find(|name| is_seed(name) && !setup.options.keys().any(is_seed)).cloned();
        Self { option, sent: None }
    }

    pub(super) fn due(&mut self, task: &Task<'_>) -> Option<(&str, u64)> {
        let is_new = self.sent.replace(task.seed) != Some(task.seed);
        self.option.as_deref().filter(|_| is_new).zip(Some(task.seed))
    }
}
