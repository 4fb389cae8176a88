//! Handing out pairs, and counting them in their order.

use std::{collections::BTreeMap, ops::ControlFlow, time::Duration};

use crate::{Error, Fixture, Journal, Opening, PairResult, Plan, Tally};

/// How soon a request to stop is noticed.
const POLL: Duration = Duration::from_millis(5);

/// Where pairs are played.
pub trait Venue {
    /// How many pairs may be out beyond those counted. It bounds the memory, and the work that a crash loses.
    fn lookahead(&self) -> u64;

    fn submit(&mut self, fixture: Fixture) -> Result<(), Error>;

    /// Results come in any order, and may come twice.
    fn receive(&mut self, patience: Duration) -> Result<Option<PairResult>, Error>;
}

/// Plays until the tally is complete or `watch` breaks. `watch` is called every few milliseconds, and with each pair
/// once that is in the journal and the tally.
pub fn conduct(
    plan: &Plan,
    openings: &[Opening],
    venue: &mut dyn Venue,
    mut journal: Option<&mut Journal>,
    tally: &mut Tally,
    watch: &mut dyn FnMut(&Tally, Option<&PairResult>) -> ControlFlow<()>,
) -> Result<(), Error> {
    let (mut submitted, mut early) = (tally.pairs(), BTreeMap::new());
    let mut counted = None;
    while watch(tally, counted.as_ref()).is_continue() && !tally.is_complete() {
        while submitted < plan.pairs().unwrap_or(u64::MAX).min(tally.pairs() + venue.lookahead()) {
            let opening =
                plan.round(submitted).checked_rem(openings.len() as u64).map(|index| openings[index as usize].clone());
            venue.submit(Fixture { pair: submitted, opening })?;
            submitted += 1;
        }
        if !early.contains_key(&tally.pairs()) {
            let fresh = venue.receive(POLL)?.filter(|result| (tally.pairs()..submitted).contains(&result.pair));
            early.extend(fresh.map(|result| (result.pair, result)));
        }
        counted = early.remove(&tally.pairs());
        if let Some(result) = &counted {
            journal.as_mut().map_or(Ok(()), |journal| journal.append(result))?;
            tally.add(result);
        }
    }
    journal.map_or(Ok(()), Journal::sync)
}
