//! What a foreign engine has said of its search.

use spielwerk_engine::{Line, Reason, Report};
use spielwerk_games::GameState;

/// The score of a game that is won now, as our own bots give it. Each ply until then takes 1 off.
const WON: f64 = 1_000_000.0;

/// One `info` line, or all of a search's so far. Engines leave out what they like.
#[derive(Clone, Copy, Default)]
pub(super) struct Thought {
    /// The best move, among the legal ones.
    pub(super) index: Option<usize>,
    pub(super) value: Option<Value>,
    pub(super) depth: Option<u32>,
    pub(super) nodes: Option<u64>,
}

#[derive(Clone, Copy)]
pub(super) enum Value {
    Score(f64),
    /// Negative if the mover loses.
    MatePlies(i32),
}

impl Thought {
    pub(super) fn update(&mut self, newer: Self) {
        let Self { index, value, depth, nodes } = newer;
        (self.index, self.value) = (index.or(self.index), value.or(self.value));
        (self.depth, self.nodes) = (depth.or(self.depth), nodes.or(self.nodes));
    }

    pub(super) fn report(self, state: &dyn GameState, index: usize) -> Report {
        let (score, mate_plies) = match self.value {
            Some(Value::Score(score)) if score.is_finite() => (score, None),
            Some(Value::MatePlies(plies)) => (WON.copysign(plies.into()) - f64::from(plies), Some(plies)),
            _ => (0.0, None),
        };
        let line = Line { index, pv: vec![state.move_text(index)], score, mate_plies, probabilities: None };
        let (depth, nodes) = (self.depth.unwrap_or(0), self.nodes.unwrap_or(0));
        Report { lines: vec![line], depth, nodes, reason: Reason::Depth, used_seed: false }
    }
}

/// The word after a key, in a line of the form `key value key value`.
pub(super) fn after<T: std::str::FromStr>(line: &str, key: &str) -> Option<T> {
    line.split_whitespace().take_while(|word| *word != "string").skip_while(|word| *word != key).nth(1)?.parse().ok()
}
