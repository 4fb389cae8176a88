//! A foreign engine as a bot.

use spielwerk_engine::{Bot, BotError, Control, Evaluation, Report, Task, Usage, perft::Counts};
use spielwerk_games::{GameState, options::Settings};

use super::{
    dialect::{Dialect, UNTIMED},
    talk::Talk,
    thought::Thought,
};
use crate::external::{Failure, Link, Setup, Watch};

/// A player for one match. After any failure its peer is dropped, and the next game gets a fresh one.
pub(super) struct ForeignBot<D: Dialect> {
    setup: Setup,
    peer: Option<(Link, D)>,
    /// The game and the rules that the peer has been told.
    game: (&'static str, Settings),
}

impl<D: Dialect> ForeignBot<D> {
    pub(super) fn start(setup: Setup, state: &dyn GameState, control: &Control) -> Result<Self, BotError> {
        let peer = Self::connect(&setup, state, control).map_err(|failure| failure.of(&setup.name))?;
        Ok(Self { setup, peer: Some(peer), game: (state.name(), state.rules()) })
    }

    fn connect(setup: &Setup, state: &dyn GameState, control: &Control) -> Result<(Link, D), Failure> {
        D::check(state).map_err(Failure::at_start)?;
        let mut link = D::open(setup, control)?;
        let mut talk = Talk::new(&mut link, Watch::quick(setup.patience, control));
        let dialect = D::greet(&mut talk, setup, state).map_err(Failure::at_start)?;
        link.rest();
        Ok((link, dialect))
    }

    fn with_peer<'a, T>(
        &mut self,
        state: &dyn GameState,
        control: &Control,
        watch: impl FnOnce(&Setup) -> Watch<'a>,
        work: impl FnOnce(&mut D, &mut Talk<'_>) -> Result<T, Failure>,
    ) -> Result<T, BotError> {
        let game = (state.name(), state.rules());
        if self.game != game {
            self.close();
            self.game = game;
        }
        let peer = self.peer.take().map_or_else(|| Self::connect(&self.setup, state, control), Ok);
        let outcome = peer.and_then(|(mut link, mut dialect)| {
            let outcome = work(&mut dialect, &mut Talk::new(&mut link, watch(&self.setup)));
            if outcome.is_ok() {
                link.rest();
                self.peer = Some((link, dialect));
            } else {
                dialect.leave(link, &self.setup, true);
            }
            outcome
        });
        outcome.map_err(|failure| failure.of(&self.setup.name))
    }

    fn close(&mut self) {
        if let Some((link, dialect)) = self.peer.take() {
            dialect.leave(link, &self.setup, false);
        }
    }
}

impl<D: Dialect> Bot for ForeignBot<D> {
    fn go(
        &mut self,
        state: &dyn GameState,
        task: &Task<'_>,
        progress: &mut dyn FnMut(Report),
    ) -> Result<Report, BotError> {
        let limits = &D::obeyed(&task.limits);
        let (watch, mut thought) =
            (|setup: &Setup| Watch::search(setup.patience, limits, task.control), Thought::default());
        let mut hear = |newer: Thought| {
            thought.update(newer);
            newer.index.into_iter().for_each(|index| progress(thought.report(state, index)));
        };
        let index =
            self.with_peer(state, task.control, watch, |dialect, talk| dialect.choose(talk, state, task, &mut hear))?;
        Ok(thought.report(state, index))
    }

    fn evaluate(&mut self, _: &dyn GameState) -> Result<Evaluation, BotError> {
        Err(Failure::refused("has no way to give a static evaluation").of(&self.setup.name))
    }

    fn prepare(&mut self, state: &dyn GameState, control: &Control) -> Result<(), BotError> {
        let watch = |setup: &Setup| Watch::quick(setup.patience, control);
        self.with_peer(state, control, watch, D::new_game)
    }

    fn perft(&mut self, state: &dyn GameState, depth: u32, control: &Control) -> Result<Option<Counts>, BotError> {
        let watch = |setup: &Setup| Watch::search(setup.patience, &UNTIMED, control);
        self.with_peer(state, control, watch, |dialect, talk| dialect.perft(talk, state, depth))
    }

    fn usage(&self) -> Option<Usage> {
        self.peer.as_ref()?.0.usage()
    }
}

impl<D: Dialect> Drop for ForeignBot<D> {
    fn drop(&mut self) {
        self.close();
    }
}
