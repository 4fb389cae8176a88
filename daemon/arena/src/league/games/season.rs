//! Handing out pairs of games, storing their results, and rating the bots.

use std::{
    collections::HashMap,
    path::PathBuf,
    sync::Arc,
    time::{Duration, Instant},
};

use spielwerk_engine::Control;
use spielwerk_protocol::{Error, ErrorCode, Match, Opening};
use spielwerk_resources::{BotSpec, Resources};

use super::{contract::Contract, pitch::Pitch};
use crate::league::{
    discipline::{Discipline, Member, Trial},
    ladder::Ladder,
    logs::PairLogs,
    matchmaker::{Goal, Matchmaker},
    options::Options,
    store::{Arrival, Snapshot, Store, Terms, Version, VersionId, logs_folder},
};

/// The history gets the ratings whenever the season's games have grown by one part in so many.
const MILESTONES: u64 = 40;

pub struct GameSeason {
    contract: Contract,
    options: Options,
    nats: Option<String>,
    goal: Goal,
    book: Vec<Opening>,
    references: Vec<BotSpec>,
    /// Every version that has been seated in this run, with its log.
    bots: HashMap<VersionId, (BotSpec, PathBuf)>,
    /// The reference bots, and then the entries.
    playing: Vec<VersionId>,
    ladder: Ladder,
    matchmaker: Matchmaker,
    pitch: Option<Pitch>,
    logs: Option<PairLogs>,
    played: u64,
    /// When the ratings are due again, if there has been a result since the last.
    rating_due: (Instant, bool),
    milestone: u64,
}

impl GameSeason {
    /// `request` has the game and what its games are played under. Without its `games`, `precision` is the goal.
    pub fn new(
        request: &Match,
        references: Vec<BotSpec>,
        (precision, nats): (f64, Option<String>),
        options: &Options,
        resources: &Resources,
    ) -> Result<Self, Error> {
        let (contract, references, book) = Contract::new(request, references, options.sandbox, resources)?;
        let goal = request.games.map_or(Goal::Precision(precision), |games| Goal::RoundRobin(games.div_ceil(2)));
        let (bots, playing, ladder, pitch, logs, played, milestone) = Default::default();
        let (matchmaker, rating_due) = (Matchmaker::new(goal, Vec::new(), &ladder, &[]), (Instant::now(), false));
        let options = options.clone();
        Ok(Self {
            contract,
            options,
            nats,
            goal,
            book,
            references,
            bots,
            playing,
            ladder,
            matchmaker,
            pitch,
            logs,
            played,
            rating_due,
            milestone,
        })
    }

    fn open_pitch(&self, store: &Store) -> Result<Pitch, Error> {
        let (concurrency, logs) = (self.options.concurrency, self.logs.as_ref().expect("the season has been resumed"));
        match &self.nats {
            Some(servers) => Pitch::remote(&self.contract, concurrency, servers),
            None => Pitch::local(&self.contract, concurrency, logs, store.game_count()? / 2),
        }
    }

    /// A pause in the play always goes into the history.
    fn rate(&mut self, store: &Store, is_pause: bool) -> Result<(), Error> {
        let (began, games) = (Instant::now(), store.game_count()?);
        let standings = self.ladder.standings(&self.playing);
        self.matchmaker.learn(&standings, &self.ladder);
        let is_milestone = games > self.milestone + if is_pause { 0 } else { self.milestone / MILESTONES };
        self.milestone = if is_milestone { games } else { self.milestone };
        store.set_standings(&Snapshot { standings, pairings: self.ladder.take_changes(), is_milestone })?;
        // It takes a twentieth of the time at most, however many entries there are.
        self.rating_due = (began + Duration::from_millis(50).max(20 * began.elapsed()), false);
        Ok(())
    }
}

impl Discipline for GameSeason {
    const TAKES_FILES: bool = false;

    fn terms(&self) -> Terms {
        self.contract.terms()
    }

    fn resume(&mut self, store: &Store, control: &Control) -> Result<Vec<Version>, Error> {
        self.contract.plan.seed = store.terms()?.plan.map_or(self.contract.plan.seed, |plan| plan.seed);
        self.book = self.contract.plan.order(std::mem::take(&mut self.book));
        store.for_each_pair(|pair| self.ladder.add(&pair))?;
        self.milestone = store.game_count()?;
        let logs = PairLogs::new(&logs_folder(&self.options.out));
        self.logs =
            Some(logs.map_err(|error| Error::new(ErrorCode::BadFile, format!("cannot write the logs: {error}")))?);
        self.pitch = Some(self.open_pitch(store)?);

        let mut versions = Vec::new();
        for (bot, digest) in self.contract.introduce(self.references.clone(), control)? {
            let kind = if self.contract.resources.is_built_in(&bot) { "built in" } else { "program" };
            let version = store.register(Arrival { entry: &bot.name(), digest: &digest, kind, is_reference: true })?;
            self.playing.push(version.id);
            self.bots.insert(version.id, (bot, store.log_file(&version)));
            versions.push(version);
        }
        Ok(versions)
    }

    fn trial(&self) -> Trial {
        let contract = self.contract.clone();
        Arc::new(move |candidate, control| contract.trial(candidate, control))
    }

    fn seat(&mut self, members: Vec<Member>, store: &Store) -> Result<(), Error> {
        // A version that is replaced keeps its last standing.
        if self.rating_due.1 {
            self.rate(store, true)?;
        }
        self.playing.truncate(self.references.len());
        for Member { version, candidate } in members {
            self.playing.push(version.id);
            self.bots.insert(version.id, (self.contract.spec(&candidate), store.log_file(&version)));
        }
        let mut in_progress = self.pitch.iter().flat_map(Pitch::in_progress).collect::<Vec<_>>();
        // No worker may ever again have a version that has been replaced.
        if self.nats.is_some()
            && in_progress.iter().flat_map(|(versions, _)| versions).any(|id| !self.playing.contains(id))
        {
            (self.pitch, in_progress) = (None, Vec::new());
            self.pitch = Some(self.open_pitch(store)?);
        }
        self.matchmaker = Matchmaker::new(self.goal, self.playing.clone(), &self.ladder, &in_progress);
        self.rate(store, false)
    }

    fn step(&mut self, store: &Store, _: &Control, warn: &mut dyn FnMut(&str)) -> Result<bool, Error> {
        let (Some(pitch), Some(logs)) = (&mut self.pitch, &self.logs) else { return Ok(false) };
        while pitch.has_room()
            && let Some((versions, round)) = self.matchmaker.choose()
        {
            pitch.submit(versions, versions.map(|version| self.bots[&version].0.clone()), round, &self.book)?;
        }
        if pitch.in_progress().is_empty() {
            // The last results may have unsettled the order again.
            let had_news = self.rating_due.1;
            return self.rate(store, true).map(|()| had_news);
        }
        if let Some((pair, result)) = pitch.receive()? {
            store.add_pairs(&[(pair, &result.contests)])?;
            logs.file(result.pair, store.game_count()? - 1, pair.versions.map(|version| &*self.bots[&version].1));
            self.ladder.add(&pair);
            (self.played, self.rating_due.1) = (self.played + 2, true);
        }
        pitch.backend.warnings().iter().for_each(|warning| warn(warning));
        if self.rating_due.1 && Instant::now() >= self.rating_due.0 {
            self.rate(store, false)?;
        }
        Ok(true)
    }

    fn progress(&self) -> (u64, Option<u64>) {
        let in_progress = self.pitch.as_ref().map_or(0, |pitch| pitch.in_progress().len() as u64);
        (self.played, self.matchmaker.left().map(|pairs| 2 * (pairs + in_progress)))
    }

    fn close(&mut self, store: &Store) -> Result<(), Error> {
        self.pitch = None;
        if self.rating_due.1 { self.rate(store, true) } else { Ok(()) }
    }
}
