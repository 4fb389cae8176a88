//! Handing out pairs, and taking their results in order.

use std::{collections::BTreeMap, ops::Range, time::Duration};

use spielwerk_protocol::Error;

use crate::{backend::Backend, plan::Fixture, results::PairResult};

/// How soon a request to stop is noticed.
const POLL: Duration = Duration::from_millis(5);

pub(crate) struct Coordinator {
    pub(crate) backend: Box<dyn Backend>,
    /// The pairs that have been submitted and not yet taken.
    out: Range<u64>,
    /// No pair from this one on is submitted.
    pub(crate) end: u64,
    early: BTreeMap<u64, PairResult>,
}

impl Coordinator {
    pub(crate) fn new(backend: Box<dyn Backend>, pairs: Range<u64>) -> Self {
        Self { backend, out: pairs.start..pairs.start, end: pairs.end, early: BTreeMap::new() }
    }

    /// The result of the pair that is due, or `None` if it does not come within a few milliseconds.
    pub(crate) fn next(&mut self, mut fixture: impl FnMut(u64) -> Fixture) -> Result<Option<PairResult>, Error> {
        while self.out.end < self.end.min(self.out.start + self.backend.lookahead()) {
            self.backend.submit(fixture(self.out.end))?;
            self.out.end += 1;
        }
        if !self.early.contains_key(&self.out.start) {
            let fresh = self.backend.receive(POLL)?.filter(|result| self.out.contains(&result.pair));
            self.early.extend(fresh.map(|result| (result.pair, result)));
        }
        Ok(self.early.remove(&self.out.start).inspect(|_| self.out.start += 1))
    }
}
