//! The default bot: expectimax over any evaluator, with its levels and its use of time.

use std::{cell::OnceCell, sync::Arc};

use spielwerk_games::{
    Color, Rng, Table, mix,
    options::{Kind, OptionSpec, settings},
    puff::{Phase, Puff},
};

use super::{
    chances::{Chances, Evaluator},
    expectimax::Meter,
    fitted::Fitted,
    match_equity::MatchEquity,
    root::{Candidate, Root},
    stakes::Stakes,
};
use crate::{Bot, BotError, BotKind, Evaluation, Line, Reason, Report, Task, common_options};

/// Only the last throws of a game can be searched this deep.
const MAX_DEPTH: u32 = 64;
/// For each level, its greatest depth, and the most by which it misjudges a move, in points at a cube of 1.
const LEVELS: [(u32, f64); 10] =
    [(1, 1.0), (1, 0.5), (1, 0.3), (1, 0.2), (1, 0.12), (1, 0.06), (1, 0.0), (2, 0.0), (3, 0.0), (MAX_DEPTH, 0.0)];
/// Each depth takes some twenty times as long as all before it, so the next begins only early in a move's share.
const EARLY: f64 = 0.12;

pub(super) fn kind() -> BotKind {
    let mut options = common_options(0);
    options.push(OptionSpec::new("level", Kind::Integer { min: 1, max: 10 }, 10, "10 is full strength"));
    BotKind {
        name: "spielwerk".into(),
        about: "expectimax search, with cube decisions for money and matches".into(),
        unit: "points".into(),
        options,
        create: Arc::new(|table, options| {
            let evaluator = Fitted::shipped(table.typed::<Puff>().game().variant());
            let (max_depth, error) = LEVELS[options.integer::<usize>("level") - 1];
            Ok(Box::new(Spielwerk { evaluator, max_depth, error, match_equity: OnceCell::new() }))
        }),
    }
}

struct Spielwerk<E> {
    evaluator: E,
    max_depth: u32,
    error: f64,
    match_equity: OnceCell<MatchEquity>,
}

impl<E: Evaluator> Spielwerk<E> {
    fn report(&self, table: &dyn Table, root: &Root<'_, E>, depth: u32, reason: Reason) -> Report {
        let line = |candidate: &Candidate| Line {
            index: candidate.index,
            pv: vec![table.move_text(candidate.index)],
            score: candidate.score,
            mate_plies: candidate.plies_to_win(),
            probabilities: Some(candidate.chances.probabilities()),
        };
        let lines = root.candidates.iter().take(root.task.multipv).map(line).collect();
        Report { lines, depth, nodes: root.meter.lock().1, reason, used_seed: self.error > 0.0 }
    }

    /// Why no depth should follow this one.
    fn is_done(&self, table: &dyn Table, root: &Root<'_, E>, depth: u32) -> Option<Reason> {
        let (budget, nodes) = &mut *root.meter.lock();
        if table.move_count() == 1 && budget.is_timed() {
            Some(Reason::OnlyMove)
        } else if root.candidates.iter().take(root.task.multipv).all(|candidate| candidate.plies_to_win().is_some()) {
            Some(Reason::Proven)
        } else if depth >= self.max_depth {
            Some(Reason::Depth)
        } else {
            budget.satisfied(depth, *nodes, EARLY)
        }
    }
}

impl<E: Evaluator> Bot for Spielwerk<E> {
    fn go(&mut self, table: &dyn Table, task: &Task<'_>, progress: &mut dyn FnMut(Report)) -> Result<Report, BotError> {
        let history = table.typed::<Puff>();
        let (game, position) = (history.game(), history.current());
        let mut root = Root {
            meter: Meter::new(task),
            game,
            evaluator: &self.evaluator,
            mover: position.viewer(),
            stakes: Stakes::new(game, position, position.viewer(), &self.match_equity),
            prices: Stakes::new(game, position, Color::White, &self.match_equity).prices(),
            task,
            candidates: Vec::new(),
        };
        let mut rng = Rng::new(task.seed, mix(table.hash(), table.ply() as u64));
        root.glance(position, history.legal(), || self.error * (rng.unit() - rng.unit()));
        let mut depth = 0;
        loop {
            if let Err(reason) = root.deepen(depth + 1) {
                return Ok(self.report(table, &root, depth, reason));
            }
            depth += 1;
            progress(self.report(table, &root, depth, Reason::Depth));
            if let Some(reason) = self.is_done(table, &root, depth) {
                return Ok(self.report(table, &root, depth, reason));
            }
        }
    }

    fn evaluate(&mut self, table: &dyn Table) -> Result<Evaluation, BotError> {
        let history = table.typed::<Puff>();
        let (game, position, viewer) = (history.game(), history.current(), history.current().viewer());
        let stakes = Stakes::new(game, position, viewer, &self.match_equity);
        let at_a_glance = |position| self.evaluator.for_white(game, &position).turned_for(viewer);
        let chances = match position.phase() {
            Phase::Doubled => at_a_glance(position.before_throw()),
            Phase::Start => {
                let mut either = Chances::default();
                Color::BOTH.into_iter().for_each(|first| either.add(at_a_glance(position.facing(first)), 0.5));
                either
            }
            _ => at_a_glance(*position),
        };
        let score = match (table.outcome(), position.phase()) {
            (Some(outcome), _) => outcome.points_for(viewer) as f64,
            (None, Phase::MayDouble) => stakes.equity(chances).max(stakes.doubling(chances)),
            (None, Phase::Doubled) => stakes.taking(chances).max(-stakes.cube()),
            (None, _) => stakes.equity(chances),
        };
        let odds = chances.probabilities();
        let mut terms = settings([
            ("win", odds.win.into()),
            ("win_gammon", odds.win_gammon.into()),
            ("win_backgammon", odds.win_backgammon.into()),
            ("lose_gammon", odds.lose_gammon.into()),
            ("lose_backgammon", odds.lose_backgammon.into()),
        ]);
        terms.extend(self.evaluator.terms(game, position));
        Ok(Evaluation { score, terms })
    }
}
