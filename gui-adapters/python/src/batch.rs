//! What the environments are built on. Arrays travel as bytes, which NumPy views without a copy.

use bytemuck::cast_slice_mut;
use pyo3::{exceptions::PyIndexError, prelude::*, types::PyByteArray};
use spielwerk_games::{Rng, Turn};

use crate::{
    convert::{color, refusal},
    episodes::{Episodes, Frame},
    games::Kind,
    state::State,
};

/// A mistyped count is refused, since running out of memory would end the interpreter.
const MAX_GAMES: usize = 1 << 18;

#[pyclass(module = "spielwerk._native")]
pub(crate) struct Batch {
    episodes: Box<dyn Episodes>,
    kind: Kind,
    count: usize,
    restarts: bool,
    sampler: Rng,
    #[pyo3(get)]
    plies: u64,
    #[pyo3(get)]
    observation_size: usize,
    #[pyo3(get)]
    action_count: usize,
}

impl Batch {
    /// Steps, and gives the slices of a [`Frame`] one after the other.
    fn frame<'py>(&mut self, py: Python<'py>, actions: &[i64]) -> PyResult<Bound<'py, PyByteArray>> {
        let (count, observation_size, action_count) = (self.count, self.observation_size, self.action_count);
        PyByteArray::new_with(py, count * (4 + observation_size + action_count + 2), |bytes| {
            let (rewards, rest) = bytes.split_at_mut(4 * count);
            let (observations, rest) = cast_slice_mut(rest).split_at_mut(count * observation_size);
            let (masks, rest) = rest.split_at_mut(count * action_count);
            let (players, ended) = rest.split_at_mut(count);
            let frame = Frame { rewards: rewards.as_chunks_mut().0, observations, masks, players, ended };
            py.detach(|| {
                if let Some(game) = self.episodes.find_illegal(actions) {
                    return Err(self.why_illegal(game, actions[game]));
                }
                self.plies += self.episodes.step(actions, self.restarts, frame);
                Ok(())
            })
        })
    }

    fn why_illegal(&self, game: usize, action: i64) -> PyErr {
        let place = if self.count > 1 { format!(" in game {game}") } else { String::new() };
        let Some(side) = self.episodes.state(game).side() else { return refusal("the game is over; reset it") };
        let mut mask = vec![0; self.action_count];
        self.episodes.observe(game, side, &mut vec![0; self.observation_size], &mut mask);
        let legal = Vec::from_iter((0..mask.len()).filter(|&action| mask[action] != 0));
        refusal(format!("action {action} is not legal{place}; the mask allows {legal:?}"))
    }

    fn checked(&self, game: usize) -> PyResult<usize> {
        let missing = || PyIndexError::new_err(format!("there is no game {game}, only 0 to {}", self.count - 1));
        (game < self.count).then_some(game).ok_or_else(missing)
    }
}

#[pymethods]
impl Batch {
    #[new]
    fn new(start: &State, count: i64, restarts: bool) -> PyResult<Self> {
        let count = usize::try_from(count).ok().filter(|count| (1..=MAX_GAMES).contains(count));
        let count = count.ok_or_else(|| refusal(format!("a batch has 1 to {MAX_GAMES} games")))?;
        if start.inner.turn() == Turn::Over {
            return Err(refusal("the game is over in this position"));
        }
        let mut episodes = (start.kind.episodes)(&*start.inner, count);
        episodes.reset(0);
        if let Some(allowed) = start.allowed() {
            episodes.allow_only(allowed);
        }
        let ((observation_size, action_count), sampler) = (episodes.sizes(), Rng::new(0, 0));
        Ok(Self { episodes, kind: start.kind, count, restarts, sampler, plies: 0, observation_size, action_count })
    }

    fn reset<'py>(&mut self, py: Python<'py>, seed: u64) -> PyResult<Bound<'py, PyByteArray>> {
        self.sampler = Rng::new(seed, 0);
        py.detach(|| self.episodes.reset(seed));
        self.frame(py, &[])
    }

    fn step<'py>(&mut self, py: Python<'py>, actions: &[u8]) -> PyResult<Bound<'py, PyByteArray>> {
        let actions = Vec::from_iter(actions.as_chunks().0.iter().map(|&bytes| i64::from_ne_bytes(bytes)));
        if actions.len() != self.count {
            return Err(refusal(format!("there are {} games, but {} actions", self.count, actions.len())));
        }
        self.frame(py, &actions)
    }

    fn sample<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyByteArray>> {
        PyByteArray::new_with(py, 8 * self.count, |bytes| {
            py.detach(|| self.episodes.sample(&mut self.sampler, bytes.as_chunks_mut().0));
            Ok(())
        })
    }

    /// An observation, and then its mask.
    fn observe<'py>(&self, py: Python<'py>, game: usize, side: &str) -> PyResult<Bound<'py, PyByteArray>> {
        PyByteArray::new_with(py, self.observation_size + self.action_count, |bytes| {
            let (observation, mask) = cast_slice_mut(bytes).split_at_mut(self.observation_size);
            self.episodes.observe(self.checked(game)?, color(side)?, observation, mask);
            Ok(())
        })
    }

    fn state(&self, game: usize) -> PyResult<State> {
        Ok(State::of(self.episodes.state(self.checked(game)?), self.kind))
    }

    fn play(&mut self, game: usize, text: &str) -> PyResult<()> {
        let index = self.episodes.state(self.checked(game)?).find_move(text).map_err(refusal)?;
        self.episodes.play(game, index);
        Ok(())
    }
}
