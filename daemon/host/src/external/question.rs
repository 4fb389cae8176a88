//! What a bot in another process is asked.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use spielwerk_engine::{self as engine, Limits, Task, Transcript, registry};
use spielwerk_games::GameState;
use spielwerk_protocol::{Clock, Color, Go, LegalMove, Outcome, Perft, Settings, State, make};
use spielwerk_resources::wire;

use super::setup::Setup;

/// A game and its rules as they are sent. The default rules and the usual start are left out.
pub(super) struct Setting {
    /// Any state of these rules.
    sample: Box<dyn GameState>,
    usual_start: Option<String>,
    /// The fields that name the game's start. Every request that names a position has them alike.
    start: Go,
    transcript: Box<dyn Transcript>,
    /// How many of the transcript's moves a plugin's host has on its own state.
    told: usize,
}

impl Setting {
    pub(super) fn of(state: &dyn GameState) -> Self {
        let entry = registry::game(state.name()).expect("a state is of a known game");
        let open = |rules: &Settings| (entry.family.open)(rules, None).ok();
        let rules = state.rules();
        let is_usual = open(&Settings::new()).is_some_and(|usual| usual.rules() == rules);
        Self {
            usual_start: open(&rules).map(|state| state.position()),
            start: make!(Go { game: Some(state.name().to_owned()), rules: (!is_usual).then(|| rules.clone()) }),
            transcript: (entry.cursor)(state).transcript(),
            told: 0,
            sample: state.duplicate(),
        }
    }

    pub(super) fn fits(&self, state: &dyn GameState) -> bool {
        self.sample.has_rules_of(state)
    }

    /// Takes on the start and the moves of a state that [fits](Self::fits).
    pub(super) fn follow(&mut self, state: &dyn GameState) {
        let kept = self.transcript.follow(state);
        if kept.is_none() {
            self.start.position = Some(state.start_position()).filter(|start| Some(start) != self.usual_start.as_ref());
        }
        self.told = self.told.min(kept.unwrap_or(0));
    }

    /// The fields of a `newgame`.
    pub(super) fn new_game(&mut self) -> &Go {
        self.told = 0;
        &self.start
    }

    /// The fields of an `eval`.
    pub(super) fn evaluation<'a>(&'a self, setup: &'a Setup) -> Question<'a> {
        let (moves, bot, go) =
            (self.transcript.moves(), setup.bot.as_deref(), make!(Go { options: setup.given_options() }));
        Question { start: &self.start, moves, bot, go, board: None, detail: None, state: None, opponent_clock: None }
    }

    /// The fields of a `go`. `search` has the [`limits`].
    pub(super) fn question<'a>(
        &'a self,
        setup: &'a Setup,
        mut search: Go,
        state: &dyn GameState,
        task: &Task<'_>,
        wants: &[String],
        opponent_clock: Option<engine::Clock>,
    ) -> Question<'a> {
        let mut place = self.evaluation(setup);
        search.searchmoves = Some(task.moves.iter().map(|&index| state.move_text(index)).collect());
        let options = search.options.insert(place.go.options.take().unwrap_or_default());
        options.entry("seed").or_insert(task.seed.into());
        if task.threads > 1 {
            options.entry("threads").or_insert(task.threads.into());
        }

        let wanted = |field: &str| wants.iter().any(|wanted| wanted == field);
        let describe = |&index: &usize| {
            make!(LegalMove {
                text: state.move_text(index),
                position: Some(state.position_after(index)),
                detail: Some(state.move_detail(index)),
            })
        };
        Question {
            go: search,
            board: wanted("board").then(|| state.board()),
            detail: wanted("detail").then(|| task.moves.iter().map(describe).collect()),
            state: wanted("state").then(|| wire::state(state)),
            opponent_clock: opponent_clock.filter(|_| wanted("opponent_clock")).map(clock),
            ..place
        }
    }

    /// The fields of a `perft`.
    pub(super) fn count(&self, depth: u32) -> Perft {
        let (Go { game, rules, position, .. }, moves) = (self.start.clone(), Some(self.transcript.moves().to_vec()));
        make!(Perft { game, rules, position, moves, depth, divide: Some(true) })
    }

    /// The fields of a `result`.
    pub(super) fn game_over(&self, state: &dyn GameState, side: Color) -> GameOver<'_> {
        GameOver {
            start: &self.start,
            moves: self.transcript.moves(),
            side,
            outcome: state.outcome().map(wire::outcome),
        }
    }

    /// As [`question`](Self::question), for a plugin's host, which then has all the moves.
    pub(super) fn sequel(&mut self, setup: &Setup, mut search: Go, state: &dyn GameState, task: &Task<'_>) -> Sequel {
        let (moves, option) = (self.transcript.moves(), |name| setup.options.get(name).and_then(Value::as_u64));
        let kept = std::mem::replace(&mut self.told, moves.len());
        (search.position, search.moves) = (self.start.position.clone(), Some(moves[kept..].to_vec()));
        Sequel {
            id: 0,
            kept,
            only: (task.moves.len() < state.move_count()).then(|| task.moves.to_vec()),
            seed: option("seed").unwrap_or(task.seed),
            threads: option("threads").map_or(task.threads, |threads| threads as usize),
            go: search,
        }
    }
}

/// The fields of a `go` that say how long and how widely to search.
pub(super) fn limits(task: &Task<'_>, is_pondering: bool) -> Go {
    let Limits { depth, nodes, movetime, .. } = task.limits;
    make!(Go {
        depth,
        nodes,
        movetime: movetime.map(Into::into),
        clock: task.limits.clock.map(clock),
        infinite: (task.limits == Limits::default()).then_some(true),
        ponder: is_pondering.then_some(true),
        multipv: (task.multipv > 1).then_some(task.multipv),
    })
}

fn clock(clock: engine::Clock) -> Clock {
    make!(Clock { time: clock.time.into(), inc: Some(clock.increment.into()), movestogo: clock.moves_to_go })
}

/// A `go` or an `eval`, with what only those bots get that want it.
#[derive(Serialize)]
pub(super) struct Question<'a> {
    #[serde(flatten)]
    start: &'a Go,
    moves: &'a [String],
    #[serde(skip_serializing_if = "Option::is_none")]
    bot: Option<&'a str>,
    #[serde(flatten)]
    pub(super) go: Go,
    #[serde(skip_serializing_if = "Option::is_none")]
    board: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    detail: Option<Vec<LegalMove>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    state: Option<State>,
    #[serde(skip_serializing_if = "Option::is_none")]
    opponent_clock: Option<Clock>,
}

/// A `result`, which only those bots get that want it.
#[derive(Serialize)]
pub(super) struct GameOver<'a> {
    #[serde(flatten)]
    start: &'a Go,
    moves: &'a [String],
    side: Color,
    outcome: Option<Outcome>,
}

/// A `go` without what the peer knows already, so that its cost does not grow with the game. It is no part of the
/// protocol: only a plugin's host gets it, which is this same executable.
#[derive(Serialize, Deserialize)]
pub(crate) struct Sequel {
    /// The dialogue writes it.
    #[serde(skip_serializing)]
    pub(crate) id: u64,
    /// How many moves of the last request come before those of `go`.
    pub(crate) kept: usize,
    /// The indices of the moves to choose among, unless that is all of them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) only: Option<Vec<usize>>,
    pub(crate) seed: u64,
    pub(crate) threads: usize,
    pub(crate) go: Go,
}

impl Sequel {
    /// What a peer `wants` in its greeting if it takes these.
    pub(crate) const WANT: &str = "plugin_host_sequel";
}
