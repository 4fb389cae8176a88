//! Seasons without a league: a few hundred real games, dealt out again and again among any number of entries.

use std::{collections::HashMap, path::Path};

use spielwerk_arena::{
    Contest, Event, Forfeit, Output, Runner,
    league::store::{Arrival, Results, Snapshot, Standing, Store, StoredPair, Terms, VersionId},
    statistics::Rating,
};
use spielwerk_engine::{Control, Fault, Limits};
use spielwerk_games::{Rng, options::Settings};
use spielwerk_protocol::{Match, make};
use spielwerk_resources::{BotSpec, Location, Resources};

pub(crate) struct Generated {
    pub(crate) store: Store,
    pub(crate) versions: Vec<VersionId>,
    pairs: Vec<[Contest; 2]>,
    crosstable: HashMap<[VersionId; 2], Results>,
    rng: Rng,
}

impl Generated {
    pub(crate) fn new(out: &Path, names: &[String], seed: u64) -> Self {
        let limits = Limits { depth: Some(1), ..Limits::default() };
        let bot = BotSpec { limits, ..BotSpec::new(Location::Named("classic".to_owned()), Settings::new()).unwrap() };
        let request = make!(Match { game: "checkers".to_owned(), games: Some(60), seed: Some(seed) });
        let runner = Runner::new(&request, vec![bot.clone(), bot], &Resources::default()).unwrap();
        let terms = Terms { game: request.game, plan: Some(runner.plan.clone()), settings: Default::default() };
        let mut pairs = Vec::new();
        let mut keep = |event: Event<'_>| {
            if let Event::Counted(pair) = event {
                pairs.push(pair.contests.clone());
            }
        };
        runner.run(&Output::default(), &Control::default(), &mut keep).unwrap();
        let forfeit = Forfeit { cause: Fault::Crash, detail: "it exited with status 1".to_owned() };
        pairs[0][0] = Contest { points: -1, forfeit: Some(forfeit), ..pairs[0][0].clone() };

        let store = Store::open(out, &terms).unwrap();
        let register = |name: &String| {
            store
                .register(Arrival { entry: name, digest: "0123456789abcdef", kind: "C", is_reference: false })
                .unwrap()
                .id
        };
        let versions = Vec::from_iter(names.iter().map(register));
        store.set_current(&Vec::from_iter(versions.iter().map(|&version| (version, None)))).unwrap();
        Self { store, versions, pairs, crosstable: HashMap::new(), rng: Rng::new(seed, 0) }
    }

    /// Adds so many games, and a rating for each entry.
    pub(crate) fn grow(&mut self, games: usize) {
        let (entries, rng) = (self.versions.len(), &mut self.rng);
        let pair = |_| {
            let (first, contests) = (rng.below(entries), &self.pairs[rng.below(self.pairs.len())]);
            let [one, other] = [first, (first + 1 + rng.below(entries - 1)) % entries].map(|it| self.versions[it]);
            let [points, reverse] = contests.each_ref().map(|contest| contest.points);
            for (cell, results) in [([one, other], [points, -reverse]), ([other, one], [-points, reverse])] {
                let Results { wins, draws, losses } = self.crosstable.entry(cell).or_default();
                results.into_iter().for_each(|won| *[&mut *losses, draws, wins][(won + 1) as usize] += 1);
            }
            let games = [(points, None), (reverse, None)];
            (StoredPair { versions: [one, other], round: 0, games, fingerprints: [0; 2] }, contests)
        };
        self.store.add_pairs(&Vec::from_iter((0..games / 2).map(pair))).unwrap();

        let error = 700.0 / (self.store.game_count().unwrap() as f64 / entries as f64).sqrt();
        let standing = |(place, &version): (usize, &VersionId)| {
            let elo = 8.0 * (entries as f64 / 2.0 - place as f64) + error * (rng.below(100) as f64 / 100.0 - 0.5);
            Standing { version, rating: Some(Rating { elo, error }), results: Results::default(), forfeits: 0 }
        };
        let standings = self.versions.iter().enumerate().map(standing).collect();
        let pairings = self.crosstable.clone().into_iter().collect();
        self.store.set_standings(&Snapshot { standings, pairings, is_milestone: true }).unwrap();
    }
}
