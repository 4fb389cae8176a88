//! A foreign engine as a bot.

use spielwerk_engine::{Bot, BotError, Control, Evaluation, Line, Reason, Report, Task, Usage};
use spielwerk_games::Table;

use super::{
    dialect::{Answer, Dialect},
    talk::Talk,
};
use crate::external::{Failure, Link, Setup, Watch};

/// A player for one match. After any failure its peer is dropped, and the next game gets a fresh one.
pub(crate) struct ForeignBot<D> {
    setup: Setup,
    peer: Option<(Link, D)>,
}

impl<D: Dialect> ForeignBot<D> {
    pub(crate) fn start(setup: Setup, table: &dyn Table, control: &Control) -> Result<Self, BotError> {
        let peer = Self::connect(&setup, table, control).map_err(|failure| failure.of(&setup.name))?;
        Ok(Self { setup, peer: Some(peer) })
    }

    fn connect(setup: &Setup, table: &dyn Table, control: &Control) -> Result<(Link, D), Failure> {
        D::check(table).map_err(Failure::at_start)?;
        let mut link = D::open(setup)?;
        let mut talk = Talk::new(&mut link, Watch::quick(setup.patience, control));
        let dialect = D::greet(&mut talk, setup, table).map_err(Failure::at_start)?;
        link.rest();
        Ok((link, dialect))
    }

    fn with_peer<'a, T>(
        &mut self,
        table: &dyn Table,
        control: &Control,
        watch: impl FnOnce(&Setup) -> Watch<'a>,
        work: impl FnOnce(&mut D, &mut Talk<'_>) -> Result<T, Failure>,
    ) -> Result<T, BotError> {
        let peer = self.peer.take().map_or_else(|| Self::connect(&self.setup, table, control), Ok);
        let outcome = peer.and_then(|(mut link, mut dialect)| {
            let value = work(&mut dialect, &mut Talk::new(&mut link, watch(&self.setup)))?;
            link.rest();
            self.peer = Some((link, dialect));
            Ok(value)
        });
        outcome.map_err(|failure| failure.of(&self.setup.name))
    }
}

impl<D: Dialect> Bot for ForeignBot<D> {
    fn go(&mut self, table: &dyn Table, task: &Task<'_>, _: &mut dyn FnMut(Report)) -> Result<Report, BotError> {
        let watch = |setup: &Setup| Watch::search(setup.patience, &task.limits, task.control);
        let Answer { index, score, depth, nodes } =
            self.with_peer(table, task.control, watch, |dialect, talk| dialect.choose(talk, table, task))?;
        let line = Line { index, pv: vec![table.move_text(index)], score, mate_plies: None, probabilities: None };
        Ok(Report { lines: vec![line], depth, nodes, reason: Reason::Depth, used_seed: false })
    }

    fn evaluate(&mut self, _: &dyn Table) -> Result<Evaluation, BotError> {
        Err(Failure::refused("has no way to give a static evaluation").of(&self.setup.name))
    }

    fn prepare(&mut self, table: &dyn Table, control: &Control) -> Result<(), BotError> {
        let watch = |setup: &Setup| Watch::quick(setup.patience, control);
        self.with_peer(table, control, watch, D::new_game)
    }

    fn usage(&self) -> Option<Usage> {
        self.peer.as_ref()?.0.usage()
    }
}

impl<D> Drop for ForeignBot<D> {
    fn drop(&mut self) {
        if let Some((link, _)) = self.peer.take() {
            link.close();
        }
    }
}
