//! Openings made of random moves, of which a short search keeps those that suit.

use std::ops::RangeInclusive;

use spielwerk_engine::{Bot, Control, Limits, Task};
use spielwerk_games::{GameState, Rng, Turn, options::settings};
use spielwerk_protocol::Error;
use spielwerk_resources::{
    ConfiguredBot, DEFAULT_BOT, Resources,
    wire::{bot_error, game_error},
};

/// Random moves are played until there are this many ways to have played them, so that few openings recur.
const VARIETY: usize = 100_000;
const MOST_PLIES: usize = 12;
const ATTEMPTS: usize = 48;
/// Enough to see a lost piece, and cheap beside even the quickest games.
const JUDGE_NODES: u64 = 1_500;
/// Most random openings plainly lose a piece. A glance rules out those that it finds this far from what is wanted.
const GLANCE_NODES: u64 = 100;
const HOPELESS: f64 = 0.4;
/// How far one side may be ahead, in pieces. Unbalanced openings lie about the edge between a draw and a win.
const BALANCED: RangeInclusive<f64> = 0.0..=0.3;
const UNBALANCED: RangeInclusive<f64> = 0.4..=0.9;

pub(crate) struct Generator {
    resources: Resources,
    wanted: RangeInclusive<f64>,
    judge: Option<Box<dyn Bot>>,
}

impl Generator {
    pub(crate) fn new(resources: &Resources, unbalanced: bool) -> Self {
        Self { resources: resources.clone(), wanted: if unbalanced { UNBALANCED } else { BALANCED }, judge: None }
    }

    /// The first suitable position that random moves lead to, or else the nearest. It ends at a chance turn, so a game
    /// of dice begins at its start: the dice vary it enough.
    pub(crate) fn generate(&mut self, start: &dyn GameState, mut rng: Rng) -> Result<Box<dyn GameState>, Error> {
        let mut nearest = (f64::INFINITY, start.duplicate());
        // An opening must not depend on those that this referee has made before.
        self.judge.iter_mut().for_each(|judge| judge.forget());
        for attempt in 0..ATTEMPTS {
            // On the smallest boards only short openings leave a game to play.
            let plies = MOST_PLIES - attempt * MOST_PLIES / ATTEMPTS;
            let (mut state, mut ways) = (start.duplicate(), 1);
            while ways < VARIETY && state.ply() < plies && matches!(state.turn(), Turn::Player(_)) {
                ways *= state.move_count();
                state.play(state.random_move(&mut rng)).map_err(game_error)?;
            }
            let distance = match state.turn() {
                Turn::Chance => return Ok(state),
                Turn::Over => continue,
                Turn::Player(_) => match self.distance(&*state, GLANCE_NODES)? {
                    far @ HOPELESS.. => far,
                    _ => self.distance(&*state, JUDGE_NODES)?,
                },
            };
            if distance <= 0.0 {
                return Ok(state);
            }
            if distance < nearest.0 {
                nearest = (distance, state);
            }
        }
        Ok(nearest.1)
    }

    /// How far the lead of one side is outside what is wanted. A proven result is infinitely far.
    fn distance(&mut self, state: &dyn GameState, nodes: u64) -> Result<f64, Error> {
        let judge = match &mut self.judge {
            Some(judge) => judge,
            none => {
                let kind = self.resources.find(DEFAULT_BOT, state.name())?;
                none.insert(ConfiguredBot::new(kind, &settings([("hash", 1.into())]))?.create(state)?)
            }
        };
        let (limits, moves) =
            (Limits { nodes: Some(nodes), ..Limits::default() }, Vec::from_iter(0..state.move_count()));
        let task =
            Task { limits, control: &Control::default(), moves: &moves, multipv: 1, threads: 1, seed: 0, book: false };
        let best = judge.go(state, &task, &mut drop).map_err(bot_error)?.lines.swap_remove(0);
        let lead = if best.mate_plies.is_some() { f64::INFINITY } else { best.score.abs() };
        Ok((lead - self.wanted.end()).max(self.wanted.start() - lead))
    }
}
