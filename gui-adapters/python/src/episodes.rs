//! Many episodes of one game, with its type erased.

use spielwerk_games::{Actions, Color, GameState, History, Outcome, Rng, cpu::accelerated};

use crate::episode::{Episode, Shared};

/// Where one step of all games is written. Each slice has a row for each game, and begins as zeros.
pub(crate) struct Frame<'a> {
    pub(crate) rewards: &'a mut [[u8; 4]],
    pub(crate) observations: &'a mut [i8],
    pub(crate) masks: &'a mut [i8],
    pub(crate) players: &'a mut [i8],
    pub(crate) ended: &'a mut [i8],
}

pub(crate) trait Episodes: Send + Sync {
    /// The sizes of an observation and of the action space.
    fn sizes(&self) -> (usize, usize);
    fn reset(&mut self, seed: u64);
    /// Leaves only these of the legal moves for the next decision.
    fn allow_only(&mut self, moves: &[usize]);
    /// The first game in which its action is not legal.
    fn find_illegal(&self, actions: &[i64]) -> Option<usize>;
    /// Makes the actions, if there are any, and writes what follows. Returns the moves and throws that were played.
    fn step(&mut self, actions: &[i64], restarts: bool, frame: Frame<'_>) -> u64;
    /// For each game the next action of a move that is drawn evenly; -1 in a finished game.
    fn sample(&self, rng: &mut Rng, actions: &mut [[u8; 8]]);
    fn observe(&self, game: usize, viewer: Color, observation: &mut [i8], mask: &mut [i8]);
    /// Replays a game up to its last whole move.
    fn state(&self, game: usize) -> Box<dyn GameState>;
    /// Makes a whole legal move.
    fn play(&mut self, game: usize, index: usize);
}

pub(crate) fn of<G: Actions>(start: &History<G>, count: usize) -> Box<dyn Episodes> {
    let episodes = (0..count).map(|_| Episode::new(*start.current())).collect();
    Box::new(Typed { shared: Shared { start: start.clone(), scratch: Vec::new() }, episodes })
}

struct Typed<G: Actions> {
    shared: Shared<G>,
    episodes: Vec<Episode<G>>,
}

impl<G: Actions> Typed<G> {
    #[inline(always)]
    fn step_all(&mut self, actions: &[i64], restarts: bool, frame: Frame<'_>) -> u64 {
        let ((observation_size, action_count), mut plies) = (self.sizes(), 0);
        let rows =
            frame.observations.chunks_exact_mut(observation_size).zip(frame.masks.chunks_exact_mut(action_count));
        for (at, (episode, (observation, mask))) in self.episodes.iter_mut().zip(rows).enumerate() {
            if let (Some(&action), Some(mover)) = (actions.get(at), episode.side(self.shared.start.game())) {
                let before = episode.played.len();
                let outcome = episode.act(action as u16, &mut self.shared);
                plies += (episode.played.len() - before) as u64;
                if let Some(outcome) = outcome {
                    (frame.rewards[at], frame.ended[at]) = ((outcome.points_for(mover) as f32).to_ne_bytes(), 1);
                    if restarts {
                        episode.restart(&mut self.shared);
                    }
                }
            }
            let game = self.shared.start.game();
            let player = episode.side(game).unwrap_or(Color::White);
            frame.players[at] = (player == Color::Black).into();
            episode.observe(game, player, observation, mask);
        }
        plies
    }
}

impl<G: Actions> Episodes for Typed<G> {
    fn sizes(&self) -> (usize, usize) {
        let game = self.shared.start.game();
        (game.observation_size(), game.action_count())
    }

    fn reset(&mut self, seed: u64) {
        for (stream, episode) in (1..).zip(&mut self.episodes) {
            episode.dice = Rng::new(seed, stream);
            episode.restart(&mut self.shared);
        }
    }

    fn allow_only(&mut self, moves: &[usize]) {
        self.episodes.iter_mut().for_each(|episode| episode.allow_only(moves));
    }

    fn find_illegal(&self, actions: &[i64]) -> Option<usize> {
        let mut games = self.episodes.iter().zip(actions);
        games.position(|(episode, &action)| !action.try_into().is_ok_and(|action| episode.allows(action)))
    }

    fn step(&mut self, actions: &[i64], restarts: bool, frame: Frame<'_>) -> u64 {
        accelerated(
            #[inline(always)]
            || self.step_all(actions, restarts, frame),
        )
    }

    fn sample(&self, rng: &mut Rng, actions: &mut [[u8; 8]]) {
        for (episode, action) in self.episodes.iter().zip(actions) {
            *action = episode.sample(rng).map_or(-1, i64::from).to_ne_bytes();
        }
    }

    fn observe(&self, game: usize, viewer: Color, observation: &mut [i8], mask: &mut [i8]) {
        self.episodes[game].observe(self.shared.start.game(), viewer, observation, mask);
    }

    fn state(&self, game: usize) -> Box<dyn GameState> {
        let (episode, mut state) = (&self.episodes[game], self.shared.start.duplicate());
        let replayed = episode.played.iter().try_for_each(|&index| state.play(index.into()));
        if replayed.is_err() || episode.side(self.shared.start.game()).is_none() {
            state.conclude(Outcome::draw("too_large"));
        }
        state
    }

    fn play(&mut self, game: usize, index: usize) {
        let mv = self.state(game).typed::<G>().legal()[index];
        self.episodes[game].play(index, &mv, &mut self.shared);
    }
}
