//! The scores between all the versions that a season has had, and the ratings that follow for any set of them.

use std::collections::{BTreeSet, HashMap};

use super::store::{Results, Standing, StoredPair, VersionId};
use crate::{
    score::Score,
    statistics::{Rating, Repeats, ratings},
};

#[derive(Default)]
pub struct Ladder {
    /// By version and opponent.
    scores: HashMap<[VersionId; 2], Score>,
    /// The rounds that have been played, by the two versions in ascending order.
    rounds: HashMap<[VersionId; 2], BTreeSet<u64>>,
    repeats: Repeats,
    changed: BTreeSet<[VersionId; 2]>,
}

impl Ladder {
    pub fn add(&mut self, &StoredPair { versions: [first, second], round, games, fingerprints }: &StoredPair) {
        let repeats = fingerprints.into_iter().map(|fingerprint| self.repeats.add(fingerprint)).sum();
        for (versions, signs) in [([first, second], [1, -1]), ([second, first], [-1, 1])] {
            let games = [0, 1].map(|leg| (signs[leg] * games[leg].0, games[leg].1));
            self.scores.entry(versions).or_default().add(games, repeats);
            self.changed.insert(versions);
        }
        self.rounds.entry([first.min(second), first.max(second)]).or_default().insert(round);
    }

    pub(super) fn score(&self, versions: [VersionId; 2]) -> Option<&Score> {
        self.scores.get(&versions)
    }

    pub(super) fn rounds(&self, [first, second]: [VersionId; 2]) -> BTreeSet<u64> {
        self.rounds.get(&[first.min(second), first.max(second)]).cloned().unwrap_or_default()
    }

    /// How these versions stand by their games against each other.
    pub fn standings(&self, versions: &[VersionId]) -> Vec<Standing> {
        let mut standings = Vec::from_iter(versions.iter().map(|&version| {
            let (mut all, mut forfeits) = (Results::default(), 0);
            for score in versions.iter().filter_map(|&opponent| self.score([version, opponent])) {
                all = Results {
                    wins: all.wins + score.wins,
                    draws: all.draws + score.draws,
                    losses: all.losses + score.losses,
                };
                forfeits += score.forfeits.values().sum::<u64>();
            }
            Standing { version, rating: None, results: all, forfeits }
        }));
        let mut rated = Vec::from_iter(standings.iter_mut().filter(|standing| standing.results.games() > 0));
        let found = self.ratings(&Vec::from_iter(rated.iter().map(|standing| standing.version)));
        rated.iter_mut().zip(found).for_each(|(standing, rating)| standing.rating = Some(rating));
        standings
    }

    fn ratings(&self, versions: &[VersionId]) -> Vec<Rating> {
        let (count, unplayed) = (versions.len(), Score::default());
        let pairings = (0..count).flat_map(|first| (first + 1..count).map(move |second| [first, second]));
        // A chain of pairings, played or not, connects them all. More unplayed ones would pull the ratings together.
        let results = pairings.filter_map(|places @ [first, second]| {
            let score =
                self.score(places.map(|place| versions[place])).or((second == first + 1).then_some(&unplayed))?;
            Some((places, score.observations()))
        });
        if count < 2 { Vec::new() } else { ratings(count, &results.collect::<Vec<_>>()) }
    }

    /// The cells of the crosstable that have changed since the last call.
    pub(super) fn take_changes(&mut self) -> Vec<([VersionId; 2], Results)> {
        let cell = |versions| {
            let &Score { wins, draws, losses, .. } = &self.scores[&versions];
            (versions, Results { wins, draws, losses })
        };
        std::mem::take(&mut self.changed).into_iter().map(cell).collect()
    }
}
