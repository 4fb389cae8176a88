//! The default bot: expectimax over the nets, with its levels and its use of time.

use std::sync::Arc;

use spielwerk_games::{
    GameState, Rng, Turn, mix,
    options::{Kind, OptionSpec, settings},
    puff::{Phase, Puff},
};

use super::{
    expectimax::Search,
    match_equity::MatchEquity,
    meter::Meter,
    rollout::Rollouts,
    root::{Candidate, Root},
    stakes::Stakes,
    trained::Trained,
    two_sided,
};
use crate::{
    Bot, BotError, BotKind, Control, CubeAnalysis, Evaluation, Line, Reason, Report, Rollout, RolloutPlan, Task,
    Threads, common_options,
};

/// Only the last throws of a game can be searched this deep.
const MAX_DEPTH: u32 = 64;
/// What each level below 10 adds to the most by which a move is misjudged, in points at a cube of 1.
const ERROR_A_LEVEL: f64 = 0.073;
/// Each depth takes some twenty times as long as all before it, so the next begins only early in a move's share.
const EARLY: f64 = 0.12;
/// Each thread plays so many games of a rollout between two reports.
const GAMES_A_REPORT: u32 = 4;

/// Without nets of its own, the bot takes the nearest of the shipped ones.
pub(super) fn kind(own: Option<Arc<Trained>>) -> BotKind {
    let mut options = common_options(0);
    options.push(OptionSpec::new("level", Kind::Integer { min: 1, max: 10 }, 10, "10 is full strength"));
    BotKind {
        name: "spielwerk".into(),
        about: "a neural net under expectimax search, with cube decisions for money and matches".into(),
        unit: "points".into(),
        options,
        create: Arc::new(move |state, options| {
            let trained = own.as_ref().unwrap_or_else(|| Trained::nearest(state)).clone();
            let match_equity = MatchEquity::new(state.typed::<Puff>().game().options());
            let error = ERROR_A_LEVEL * f64::from(10 - options.integer::<u8>("level"));
            Ok(Box::new(Spielwerk { notice: trained.notice(state), trained, error, match_equity, cube: None }))
        }),
    }
}

struct Spielwerk {
    trained: Arc<Trained>,
    notice: Option<String>,
    error: f64,
    match_equity: MatchEquity,
    /// That of the last search.
    cube: Option<CubeAnalysis>,
}

impl Spielwerk {
    /// The ranked moves, at least so many if there are, the depth that they were searched to, and why not further.
    fn search<'a>(
        &'a self,
        state: &'a dyn GameState,
        task: &'a Task<'a>,
        error: f64,
        least: usize,
        progress: &mut dyn FnMut(Report),
    ) -> (Root<'a>, u32, Reason) {
        let history = state.typed::<Puff>();
        let (game, position, mover) = (history.game(), history.current(), history.current().viewer());
        let (meter, stakes) = (Meter::new(task), Stakes::new(game, position, &self.match_equity));
        let threads = Threads::new(task.threads);
        let search =
            Search { game, trained: &self.trained, mover, stakes, task, meter, threads, caches: Default::default() };
        let mut rng = Rng::new(task.seed, mix(state.hash(), state.ply() as u64));
        let mut root = Root::new(search, position, history.legal(), || error * (rng.unit() - rng.unit()));
        let mut depth = 0;
        loop {
            if let Err(reason) = root.deepen(depth + 1, least) {
                return (root, depth, reason);
            }
            depth += 1;
            progress(report(state, &root, depth, Reason::Depth, error > 0.0));
            if let Some(reason) = is_done(state, &root, depth, if error > 0.0 { 1 } else { MAX_DEPTH }) {
                return (root, depth, reason);
            }
        }
    }
}

fn report(state: &dyn GameState, root: &Root<'_>, depth: u32, reason: Reason, used_seed: bool) -> Report {
    let line = |candidate: &Candidate| Line {
        index: candidate.index,
        pv: Vec::from_iter((state.turn() != Turn::Chance).then(|| state.move_text(candidate.index))),
        score: candidate.score,
        mate_plies: candidate.plies_to_win(),
        probabilities: Some(candidate.outlook.chances.probabilities()),
    };
    let lines = root.candidates.iter().take(root.search.task.multipv).map(line).collect();
    Report { lines, depth, nodes: root.search.meter.lock().1, reason, used_seed }
}

/// From the doubler's view, whichever side was asked.
fn cube_analysis(state: &dyn GameState, root: &Root<'_>, rollouts: Option<&Rollouts>) -> Option<CubeAnalysis> {
    let sign = match state.typed::<Puff>().current().phase() {
        Phase::MayDouble => 1.0,
        Phase::Doubled => -1.0,
        _ => return None,
    };
    let (candidate, stakes) = (&root.candidates[0], &root.search.stakes);
    let [no_double, take] = [0, 1].map(|at| sign * candidate.outlook.scores[at]);
    let standard_errors = rollouts.map(|rollouts| [0, 1].map(|at| rollouts.standard_errors(candidate).scores[at]));
    Some(CubeAnalysis { no_double, take, drop: stakes.cube(), may_beaver: stakes.beavers, standard_errors })
}

/// Why no depth should follow this one.
fn is_done(state: &dyn GameState, root: &Root<'_>, depth: u32, max_depth: u32) -> Option<Reason> {
    let (budget, nodes) = &mut *root.search.meter.lock();
    if state.turn() != Turn::Chance && state.move_count() == 1 && budget.is_timed() {
        Some(Reason::OnlyMove)
    } else if root.candidates.iter().take(root.search.task.multipv).all(|it| it.plies_to_win().is_some()) {
        Some(Reason::Proven)
    } else if depth >= max_depth {
        Some(Reason::Depth)
    } else {
        // An obvious move deserves none of the clock.
        budget.satisfied(depth, *nodes, if root.is_obvious(depth) && depth > 1 { 0.0 } else { EARLY })
    }
}

impl Bot for Spielwerk {
    fn go(
        &mut self,
        state: &dyn GameState,
        task: &Task<'_>,
        progress: &mut dyn FnMut(Report),
    ) -> Result<Report, BotError> {
        let (root, depth, reason) = self.search(state, task, self.error, task.multipv, progress);
        let found = (report(state, &root, depth, reason, self.error > 0.0), cube_analysis(state, &root, None));
        drop(root);
        self.cube = found.1;
        Ok(found.0)
    }

    fn roll_out(
        &mut self,
        state: &dyn GameState,
        task: &Task<'_>,
        plan: RolloutPlan,
        progress: &mut dyn FnMut(Rollout),
    ) -> Result<Rollout, BotError> {
        let compared = task.multipv.max(2);
        let (mut root, depth, reason) = self.search(state, task, 0.0, compared, &mut drop);
        let mut latest = Rollout {
            report: report(state, &root, depth, reason, false),
            games: Vec::new(),
            standard_errors: Vec::new(),
        };
        let mut cube = cube_analysis(state, &root, None);
        root.candidates.truncate(compared);
        let mut rollouts = Rollouts::new(&root, plan);
        while matches!(reason, Reason::Depth | Reason::OnlyMove | Reason::Time) && !rollouts.is_done() {
            if let Err(reason) = rollouts.play(&mut root, GAMES_A_REPORT * task.threads as u32) {
                (latest.report.reason, latest.report.nodes) = (reason, root.search.meter.lock().1);
                break;
            }
            let of_line = |line| (rollouts.games_of(line), rollouts.standard_error(&root.search.stakes, line));
            let (games, standard_errors) = root.candidates.iter().take(task.multipv).map(of_line).unzip();
            latest = Rollout { report: report(state, &root, depth, Reason::Depth, true), games, standard_errors };
            cube = cube_analysis(state, &root, Some(&rollouts));
            progress(latest.clone());
        }
        drop(root);
        self.cube = cube;
        Ok(latest)
    }

    fn evaluate(&mut self, state: &dyn GameState) -> Result<Evaluation, BotError> {
        let history = state.typed::<Puff>();
        let (game, position) = (history.game(), history.current());
        let chances = self.trained.evaluator(game).chances_at_any_turn(position);
        let score = match state.outcome() {
            Some(outcome) => outcome.points_for(position.viewer()) as f64,
            None => Stakes::new(game, position, &self.match_equity).of_position(position, chances),
        };
        let odds = chances.probabilities();
        let terms = settings([
            ("win", odds.win.into()),
            ("win_gammon", odds.win_gammon.into()),
            ("win_backgammon", odds.win_backgammon.into()),
            ("lose_gammon", odds.lose_gammon.into()),
            ("lose_backgammon", odds.lose_backgammon.into()),
            ("pips", position.board().own.pips().into()),
            ("opponent_pips", position.board().other.pips().into()),
        ]);
        Ok(Evaluation { score, terms })
    }

    fn cube_analysis(&self) -> Option<CubeAnalysis> {
        self.cube
    }

    fn prepare(&mut self, state: &dyn GameState, _: &Control) -> Result<(), BotError> {
        if state.typed::<Puff>().game().options().bears_off_as_backgammon() {
            two_sided::prepare();
        }
        Ok(())
    }

    fn searches_chance_turns(&self) -> bool {
        true
    }

    fn notice(&self) -> Option<String> {
        self.notice.clone()
    }
}
