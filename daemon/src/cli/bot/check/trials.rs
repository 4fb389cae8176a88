//! What a bot is put through in one game. Each trial says what it saw, or what went wrong.

use std::{
    thread,
    time::{Duration, Instant},
};

use serde_json::{Value, json};
use spielwerk_engine::{Bot, BotError, Clock, Control, Fault, Limits, Report, Task};
use spielwerk_games::{GameState, Rng, Turn, options::Kind};
use spielwerk_protocol::Settings;
use spielwerk_resources::{Location, lookup};

type Verdict = Result<String, String>;
type Trial = fn(&mut Examiner<'_>) -> Verdict;

const TRIALS: [(&str, Trial); 8] = [
    ("legal moves", |examiner| examiner.whole_games()),
    ("rules", |examiner| examiner.other_rules()),
    ("searchmoves", |examiner| examiner.searchmoves()),
    ("depth", |examiner| examiner.depth()),
    ("nodes", |examiner| examiner.nodes()),
    ("movetime", |examiner| examiner.timed(Limits { movetime: Some(MOVETIME), ..Limits::default() }, MOVETIME)),
    ("clock", |examiner| examiner.timed(Limits { clock: Some(CLOCK), ..Limits::default() }, CLOCK.time)),
    ("stop", |examiner| examiner.stop()),
];

/// The trials of what the bot's protocol can ask for.
pub(super) fn of(location: &Location) -> impl Iterator<Item = (&'static str, Trial)> {
    TRIALS.into_iter().filter(move |(name, _)| match location {
        Location::Gnubg(_) => ["legal moves", "rules"].contains(name),
        Location::Dxp(_) => *name == "legal moves",
        Location::Hub(_) => !["rules", "searchmoves"].contains(name),
        other => *name != "searchmoves" || !other.is_foreign(),
    })
}

const GAMES: u64 = 2;
const MAX_PLIES: usize = 600;
const QUICK: Limits = Limits { depth: Some(1), nodes: None, movetime: Some(Duration::from_millis(10)), clock: None };
const MOVETIME: Duration = Duration::from_millis(50);
const CLOCK: Clock =
    Clock { time: Duration::from_millis(300), increment: Duration::ZERO, delay: Duration::ZERO, moves_to_go: None };
const DEPTH: u32 = 2;
const NODES: u64 = 2000;

pub(super) struct Examiner<'a> {
    pub(super) bot: &'a mut dyn Bot,
    pub(super) game: &'static str,
    /// Those that it is tried under, except in the trial of other rules.
    pub(super) rules: &'a Settings,
    pub(super) margin: Duration,
    /// A foreign engine is told the rules at its start, and need not know them all.
    pub(super) may_decline_rules: bool,
}

impl Examiner<'_> {
    fn whole_games(&mut self) -> Verdict {
        let moves = (0..GAMES).map(|seed| self.play(self.start(), seed, MAX_PLIES)).sum::<Result<usize, _>>()?;
        Ok(format!("{moves} moves in {GAMES} games, for both sides"))
    }

    /// Each rule option at its other values, or at the ends of its range.
    fn other_rules(&mut self) -> Verdict {
        let family = &lookup::find_game(self.game).map_err(|error| error.message)?.family;
        let (mut tried, mut declined, usual) = (0, 0, self.start().rules());
        for spec in (family.rules)() {
            let values: Vec<Value> = match &spec.kind {
                Kind::Boolean => vec![json!(false), json!(true)],
                Kind::Integer { min, max } => vec![json!(min), json!(max)],
                Kind::Choice(choices) => choices.iter().map(|choice| json!(choice)).collect(),
                Kind::Number { .. } | Kind::Text | Kind::Object => Vec::new(),
            };
            for value in values.into_iter().filter(|value| usual.get(&*spec.name) != Some(value)) {
                let rules = Settings::from_iter([(spec.name.to_string(), value.clone())]);
                let Ok(state) = (family.open)(&rules, None) else { continue };
                if self.may_decline_rules
                    && let Err(BotError::Failed { cause: Fault::NeverStarted, .. }) =
                        self.bot.prepare(&*state, &Control::default())
                {
                    declined += 1;
                    continue;
                }
                self.play(state, tried, 12).map_err(|failure| format!("with {}={value}, {failure}", spec.name))?;
                tried += 1;
            }
        }
        let rest = if declined > 0 { format!("; it does not play under {declined} more") } else { String::new() };
        Ok(format!("legal moves under {tried} other sets of rules{rest}"))
    }

    fn searchmoves(&mut self) -> Verdict {
        let state = self.middle_game();
        let mut moves = Vec::from_iter(0..state.move_count());
        self.prepare(&*state)?;
        while moves.len() > 1 {
            let choice = self.ask(&*state, &moves, QUICK, &Control::default())?.0.lines[0].index;
            moves.retain(|&index| index != choice);
        }
        self.ask(&*state, &moves, QUICK, &Control::default())?;
        Ok(format!("keeps to them, from {} moves down to 1", state.move_count()))
    }

    fn depth(&mut self) -> Verdict {
        match self.search(Limits { depth: Some(DEPTH), ..Limits::default() })?.0.depth {
            depth @ ..=DEPTH => Ok(format!("reports depth {depth} under a limit of {DEPTH}")),
            depth => Err(format!("went to depth {depth} under a limit of {DEPTH}")),
        }
    }

    fn nodes(&mut self) -> Verdict {
        match self.search(Limits { nodes: Some(NODES), ..Limits::default() })?.0.nodes {
            nodes if nodes <= 3 * NODES => Ok(format!("reports {nodes} nodes under a limit of {NODES}")),
            nodes => Err(format!("searched {nodes} nodes under a limit of {NODES}")),
        }
    }

    fn timed(&mut self, limits: Limits, allowed: Duration) -> Verdict {
        let (_, taken) = self.search(limits)?;
        let account = format!("took {} of {} ms", taken.as_millis(), allowed.as_millis());
        if taken <= allowed + self.margin { Ok(account) } else { Err(account) }
    }

    fn stop(&mut self) -> Verdict {
        let (control, state) = (Control::default(), self.middle_game());
        self.prepare(&*state)?;
        let (_, taken) = thread::scope(|scope| {
            scope.spawn(|| (thread::sleep(MOVETIME), control.stop()));
            self.ask(&*state, &Vec::from_iter(0..state.move_count()), Limits::default(), &control)
        })?;
        let Some(delay) = taken.checked_sub(MOVETIME) else { return Ok("had answered before it".to_owned()) };
        let account = format!("answered {} ms after it", delay.as_millis());
        if delay <= self.margin { Ok(account) } else { Err(account) }
    }

    /// Asks for every decision, but plays some at random to get off the beaten track. Says how many there were.
    fn play(&mut self, mut state: Box<dyn GameState>, seed: u64, plies: usize) -> Result<usize, String> {
        let (mut rng, mut decisions) = (Rng::new(seed, 0), 0);
        self.bot.forget();
        self.prepare(&*state)?;
        while state.turn() != Turn::Over && state.ply() < plies {
            let mut index = state.random_move(&mut rng);
            if state.turn() != Turn::Chance {
                let moves = Vec::from_iter(0..state.move_count());
                let choice = self.ask(&*state, &moves, QUICK, &Control::default())?.0.lines[0].index;
                index = if rng.below(8) == 0 { index } else { choice };
                decisions += 1;
            }
            state.play(index).map_err(|error| error.to_string())?;
        }
        Ok(decisions)
    }

    fn search(&mut self, limits: Limits) -> Result<(Report, Duration), String> {
        let state = self.middle_game();
        self.prepare(&*state)?;
        self.ask(&*state, &Vec::from_iter(0..state.move_count()), limits, &Control::default())
    }

    fn prepare(&mut self, state: &dyn GameState) -> Result<(), String> {
        self.bot.prepare(state, &Control::default()).map_err(|failure| format!("{failure}, in {}", state.position()))
    }

    fn ask(
        &mut self,
        state: &dyn GameState,
        moves: &[usize],
        limits: Limits,
        control: &Control,
    ) -> Result<(Report, Duration), String> {
        let located = |failure| format!("{failure}, in {}", state.position());
        let (task, began) =
            (Task { limits, control, moves, multipv: 1, threads: 1, seed: 1, book: false }, Instant::now());
        let report = self.bot.go(state, &task, &mut drop).map_err(located)?;
        Ok((report, began.elapsed()))
    }

    fn start(&self) -> Box<dyn GameState> {
        lookup::open(self.game, self.rules, None).expect("every game has a start")
    }

    /// An early position with a real choice.
    fn middle_game(&self) -> Box<dyn GameState> {
        let (mut state, mut rng) = (self.start(), Rng::new(1, 0));
        while state.ply() < 4 || state.turn() == Turn::Chance || state.move_count() < 4 {
            if state.turn() == Turn::Over || state.play(state.random_move(&mut rng)).is_err() {
                state.rewind(0);
            }
        }
        state
    }
}
