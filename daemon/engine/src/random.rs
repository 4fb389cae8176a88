//! The bot that any other should beat.

use std::sync::Arc;

use spielwerk_games::{GameState, Rng, mix, options::Settings};

use crate::{Bot, BotError, BotKind, Evaluation, Line, Reason, Report, Task, common_options};

pub(crate) fn kind() -> BotKind {
    BotKind {
        name: "random".into(),
        about: "plays any legal move, each as likely as the next".into(),
        unit: "none".into(),
        options: common_options(0),
        create: Arc::new(|_, _| Ok(Box::new(Random))),
    }
}

struct Random;

impl Bot for Random {
    fn go(&mut self, state: &dyn GameState, task: &Task<'_>, _: &mut dyn FnMut(Report)) -> Result<Report, BotError> {
        let mut rng = Rng::new(task.seed, mix(state.hash(), state.ply() as u64));
        let mut moves = task.moves.to_vec();
        let lines = (0..task.multipv.min(moves.len())).map(|_| {
            let index = moves.swap_remove(rng.below(moves.len()));
            Line { index, pv: vec![state.move_text(index)], score: 0.0, mate_plies: None, probabilities: None }
        });
        let reason = if state.move_count() == 1 { Reason::OnlyMove } else { Reason::Depth };
        Ok(Report { lines: lines.collect(), depth: 0, nodes: 0, reason, used_seed: true })
    }

    fn evaluate(&mut self, _: &dyn GameState) -> Result<Evaluation, BotError> {
        Ok(Evaluation { score: 0.0, terms: Settings::new() })
    }
}
