//! The pairs that are being played, here or by workers. Each has a plan of its own, with just its two bots, so the bots
//! start afresh for each pair and only those that play take memory.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use spielwerk_protocol::{Error, Opening};
use spielwerk_resources::BotSpec;

use super::contract::Contract;
use crate::{
    backend::{Backend, LocalBackend},
    league::{
        discipline::PATIENCE,
        logs::PairLogs,
        store::{StoredPair, VersionId},
    },
    plan::{Fixture, Plan},
    referee::Referee,
    results::PairResult,
};

struct Booking {
    versions: [VersionId; 2],
    round: u64,
    plan: Arc<Plan>,
}

/// By their pairs' numbers.
#[derive(Clone, Default)]
struct Bookings(Arc<Mutex<BTreeMap<u64, Booking>>>);

impl Bookings {
    fn all(&self) -> MutexGuard<'_, BTreeMap<u64, Booking>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn plan(&self, fixture: &Fixture) -> Option<Arc<Plan>> {
        self.all().get(&fixture.pair).map(|booking| booking.plan.clone())
    }
}

/// Dropping it gives up the pairs in progress.
pub(super) struct Pitch {
    pub(super) backend: Box<dyn Backend>,
    bookings: Bookings,
    capacity: usize,
    plan: Plan,
    next_pair: u64,
}

impl Pitch {
    pub(super) fn local(
        contract: &Contract,
        concurrency: usize,
        logs: &PairLogs,
        next_pair: u64,
    ) -> Result<Self, Error> {
        let bookings = Bookings::default();
        let backend = LocalBackend::of_players(concurrency, |control| {
            let (bookings, resources, logs) = (bookings.clone(), contract.resources.clone(), logs.clone());
            move |fixture: &Fixture| {
                let plan = bookings.plan(fixture).expect("a pair is booked until it has been played");
                Referee::new(plan, &resources, &logs.of(fixture.pair), control.clone()).play(fixture)
            }
        })?;
        Ok(Self {
            backend: Box::new(backend),
            bookings,
            capacity: 2 * concurrency,
            plan: contract.plan.clone(),
            next_pair,
        })
    }

    #[cfg(feature = "nats")]
    pub(super) fn remote(contract: &Contract, concurrency: usize, servers: &str) -> Result<Self, Error> {
        let (bookings, plan) = (Bookings::default(), contract.plan.clone());
        let booked = bookings.clone();
        let plan_of = Arc::new(move |fixture: &Fixture| booked.plan(fixture));
        let backend = crate::nats::NatsBackend::with_plans(servers, &Arc::new(plan.clone()), concurrency, plan_of)?;
        // The queue may still hold results of an earlier run, whose numbers meant other pairings.
        let next_pair = spielwerk_resources::bounds::fresh_seed() % (1 << 50);
        Ok(Self { capacity: backend.lookahead() as usize, backend: Box::new(backend), bookings, plan, next_pair })
    }

    #[cfg(not(feature = "nats"))]
    pub(super) fn remote(_: &Contract, _: usize, _: &str) -> Result<Self, Error> {
        Err(Error::new(spielwerk_protocol::ErrorCode::BadRequest, "this build lacks the feature `nats`"))
    }

    pub(super) fn has_room(&self) -> bool {
        self.bookings.all().len() < self.capacity
    }

    /// The versions and the round of each.
    pub(super) fn in_progress(&self) -> Vec<([VersionId; 2], u64)> {
        self.bookings.all().values().map(|booking| (booking.versions, booking.round)).collect()
    }

    /// In each round all pairings play the same opening.
    pub(super) fn submit(
        &mut self,
        versions: [VersionId; 2],
        bots: [BotSpec; 2],
        round: u64,
        book: &[Opening],
    ) -> Result<(), Error> {
        let (pair, plan) = (self.next_pair, Arc::new(Plan { bots: bots.into(), ..self.plan.clone() }));
        let fixture = Fixture { pair, ..plan.fixture(round, book) };
        self.next_pair += 1;
        self.bookings.all().insert(pair, Booking { versions, round, plan });
        self.backend.submit(fixture)
    }

    /// The next pair that ends, if one does within a moment.
    pub(super) fn receive(&mut self) -> Result<Option<(StoredPair, PairResult)>, Error> {
        let Some(result) = self.backend.receive(PATIENCE)? else { return Ok(None) };
        let Some(Booking { versions, round, plan }) = self.bookings.all().remove(&result.pair) else { return Ok(None) };
        let games =
            result.contests.each_ref().map(|game| (game.points, game.forfeit.as_ref().map(|forfeit| forfeit.cause)));
        let print =
            |leg: usize| result.contests[leg].fingerprint(&plan, [leg, 1 - leg].map(|side| versions[side] as usize));
        Ok(Some((StoredPair { versions, round, games, fingerprints: [print(0)?, print(1)?] }, result)))
    }
}
