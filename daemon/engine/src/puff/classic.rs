//! The Atari program's player: it tries every play, and takes the one whose position scores best for itself.

use std::sync::Arc;

use spielwerk_games::{
    GameState,
    options::{Kind, OptionSpec},
    puff::{Board, Move, Puff, Variant},
};

use super::values::{TERMS, Values};
use crate::{Bot, BotError, BotKind, Evaluation, Line, Reason, Report, Task, common_options};

pub(super) fn kind(variant: Variant) -> BotKind {
    // The bot never reads these two: loaded dice are a rule, which a front end sets from them.
    let hard = |name, max, default: u32, about| OptionSpec::new(name, Kind::Integer { min: 1, max }, default, about);
    let mut options = common_options(0);
    options.extend(Values::tuned(variant).as_defaults());
    options.extend([
        hard("loaded_doubles", 1000, 4, "value 12: `doubles` of the rule `loaded`, for a front end's hard level"),
        hard("loaded_high", 6, 2, "value 13: `high` of the rule `loaded`, for a front end's hard level"),
    ]);
    BotKind {
        name: "classic".into(),
        about: "the player of the Atari ST program of 1991, with values tuned by self-play".into(),
        unit: "classic score".into(),
        options,
        create: Arc::new(|_, options| Ok(Box::new(Classic(Values::read(options))))),
    }
}

struct Classic(Values);

impl Classic {
    /// The cube action that it would not choose scores 1 less than the position.
    fn score(&self, game: &Puff, board: Board, mv: &Move) -> f64 {
        let is_chosen = match mv {
            Move::Play(play) => {
                return self.0.score(game.options(), play.board) - self.0.cost_of_waste(play.wasted_pips());
            }
            Move::Take => !is_far_behind(board),
            Move::Drop => is_far_behind(board),
            other => *other == Move::NoDouble,
        };
        self.0.score(game.options(), board) - f64::from(!is_chosen)
    }
}

/// By more than a fifth of the other side's pips.
fn is_far_behind(board: Board) -> bool {
    5 * board.own.pips() > 6 * board.other.pips()
}

impl Bot for Classic {
    fn go(&mut self, state: &dyn GameState, task: &Task<'_>, _: &mut dyn FnMut(Report)) -> Result<Report, BotError> {
        let history = state.typed::<Puff>();
        let score = |index: usize| self.score(history.game(), history.current().board(), &history.legal()[index]) + 0.0;
        let mut scored: Vec<(f64, usize)> = task.moves.iter().map(|&index| (score(index), index)).collect();
        scored.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        let line = |&(score, index): &(f64, usize)| Line {
            index,
            pv: vec![state.move_text(index)],
            score,
            mate_plies: None,
            probabilities: None,
        };
        Ok(Report {
            lines: scored.iter().take(task.multipv).map(line).collect(),
            depth: 1,
            nodes: scored.len() as u64,
            reason: if state.move_count() == 1 { Reason::OnlyMove } else { Reason::Depth },
            used_seed: false,
        })
    }

    fn evaluate(&mut self, state: &dyn GameState) -> Result<Evaluation, BotError> {
        let history = state.typed::<Puff>();
        // Adding 0 turns -0 into 0.
        let terms = self.0.terms(history.game().options(), history.current().board()).map(|term| term + 0.0);
        let named = TERMS.into_iter().zip(terms).map(|(name, term)| (name.to_owned(), term.into()));
        Ok(Evaluation { score: terms.iter().sum(), terms: named.collect() })
    }
}
