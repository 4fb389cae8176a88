//! Writing a season. Each call is one transaction, so a kill at any moment leaves a whole season.

use std::{ops::Deref, path::Path};

use jiff::Timestamp;
use rusqlite::{OpenFlags, params};
use serde_json::json;
use spielwerk_engine::Fault;
use spielwerk_protocol::Error;

use super::{
    database::{self, Database, damaged},
    rows::{Place, Results, Terms, Version, VersionId},
    season::{Season, version},
};
use crate::{
    results::{Contest, Effort},
    statistics::Rating,
};

/// The one writer of a season, which can also read it.
pub struct Store(Season);

/// A build that is offered to the season.
#[derive(Clone, Copy)]
pub struct Arrival<'a> {
    pub entry: &'a str,
    pub digest: &'a str,
    pub kind: &'a str,
    pub is_reference: bool,
}

/// What the statistics need of a pair of games.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StoredPair {
    /// White and Black of the first game.
    pub versions: [VersionId; 2],
    pub round: u64,
    /// White's points in each game, and the cause of the loser's forfeit.
    pub games: [(i64, Option<Fault>); 2],
    pub fingerprints: [u64; 2],
}

/// All that is derived from the games.
#[derive(Default)]
pub struct Snapshot {
    pub standings: Vec<Standing>,
    /// The cells of the crosstable that have changed.
    pub pairings: Vec<([VersionId; 2], Results)>,
    /// Whether the ratings go into the history.
    pub is_milestone: bool,
}

pub struct Standing {
    pub version: VersionId,
    pub rating: Option<Rating>,
    pub results: Results,
    pub forfeits: u64,
}

impl Deref for Store {
    type Target = Season;

    fn deref(&self) -> &Season {
        &self.0
    }
}

impl Store {
    /// Opens the season in a folder, or begins one under these terms.
    pub fn open(out: &Path, terms: &Terms) -> Result<Self, Error> {
        let database = Database::open(out, OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_CREATE)?;
        if database.is_new()? {
            database.create(&json!(terms).to_string())?;
        }
        // What is committed survives a kill of this process. A power cut may take the last games, and damages nothing.
        database.run(|connection| connection.pragma_update(None, "synchronous", "normal"))?;
        Ok(Self(Season { database }))
    }

    /// Replaces the terms, which is right only before the first game.
    pub fn set_terms(&self, terms: &Terms) -> Result<(), Error> {
        self.change("UPDATE season SET terms = ?", [json!(terms).to_string()])
    }

    pub fn set_publishes_logs(&self, publishes: bool) -> Result<(), Error> {
        self.change("UPDATE season SET publishes_logs = ?", [publishes])
    }

    /// The version with that digest, which is the entry's next one unless it has been here before.
    pub fn register(&self, Arrival { entry, digest, kind, is_reference }: Arrival<'_>) -> Result<Version, Error> {
        if is_reference && self.versions()?.iter().any(|known| known.entry == entry && !known.is_reference) {
            let message = format!("an entry of this season is called `{entry}`; give the bot another name with ,name=");
            return Err(spielwerk_resources::wire::bad_request("--bot", message));
        }
        let query = "INSERT INTO versions (entry, number, digest, kind, is_reference, arrived)
            VALUES (?1, (SELECT count(*) + 1 FROM versions WHERE entry = ?1), ?2, ?3, ?4, ?5)
            ON CONFLICT (entry, digest) DO UPDATE SET kind = ?3 RETURNING *";
        let values = params![entry, digest, kind, is_reference, Timestamp::now().as_second()];
        self.database.transact(|connection| connection.query_row(query, values, version))
    }

    /// Makes these the current versions, each with its problem if it is left out.
    pub fn set_current(&self, versions: &[(VersionId, Option<&str>)]) -> Result<(), Error> {
        self.database.transact(|connection| {
            connection.execute("UPDATE versions SET is_current = 0", [])?;
            let mut update = connection.prepare("UPDATE versions SET is_current = 1, problem = ?2 WHERE id = ?1")?;
            versions.iter().try_for_each(|&version| update.execute(version).map(drop))
        })
    }

    /// Appends pairs of games, and adds to their players' efforts.
    pub fn add_pairs(&self, pairs: &[(StoredPair, &[Contest; 2])]) -> Result<(), Error> {
        self.database.transact(|connection| {
            let mut add_game =
                connection.prepare_cached("INSERT INTO games VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)")?;
            let mut add_record = connection.prepare_cached("INSERT INTO records VALUES (?, ?)")?;
            let mut effort_of = connection.prepare_cached("SELECT effort FROM versions WHERE id = ?")?;
            let mut set_effort = connection.prepare_cached("UPDATE versions SET effort = ?2 WHERE id = ?1")?;
            for (StoredPair { versions, round, fingerprints, .. }, contests) in pairs {
                for (leg, contest) in contests.iter().enumerate() {
                    let (white, black, points) = (versions[leg], versions[1 - leg], contest.points);
                    let plies: usize = contest.games.iter().map(|game| game.moves.len()).sum();
                    let reason = contest.games.last().map_or("", |game| &game.reason);
                    let began = contest.began.unwrap_or_default().as_second();
                    let forfeiter = contest.forfeit.as_ref().map(|_| if points < 0 { white } else { black });
                    let fingerprint = fingerprints[leg].cast_signed();
                    let id = add_game.insert(params![
                        white,
                        black,
                        round,
                        points,
                        plies,
                        reason,
                        began,
                        fingerprint,
                        forfeiter
                    ])?;
                    let text = serde_json::to_vec(contest).map_err(damaged)?;
                    add_record.execute(params![id, miniz_oxide::deflate::compress_to_vec_zlib(&text, 6)])?;
                }
                for (side, version) in versions.iter().enumerate() {
                    let mut effort: Effort = effort_of.query_row([version], |row| database::json(row, "effort"))?;
                    (0..2).for_each(|leg| effort.add(&contests[leg].effort[side ^ leg]));
                    set_effort.execute(params![version, json!(effort).to_string()])?;
                }
            }
            Ok(())
        })
    }

    /// Hands over every pair, oldest first.
    pub fn for_each_pair(&self, mut take: impl FnMut(StoredPair)) -> Result<(), Error> {
        let query =
            "SELECT white, black, round, points, fingerprint, iif(forfeiter, reason, NULL) FROM games ORDER BY id";
        self.database.run(|connection| {
            let mut statement = connection.prepare(query)?;
            let mut games = statement.query_map([], |row| {
                let (white, black, round, points, fingerprint, cause): (_, _, _, _, i64, Option<String>) =
                    row.try_into()?;
                let cause = cause.map(|cause| serde_json::from_value(cause.into())).transpose().map_err(damaged)?;
                Ok(([white, black], round, (points, cause), fingerprint.cast_unsigned()))
            })?;
            while let Some(((versions, round, first, one), (_, _, second, other))) =
                games.next().transpose()?.zip(games.next().transpose()?)
            {
                take(StoredPair { versions, round, games: [first, second], fingerprints: [one, other] });
            }
            Ok(())
        })
    }

    pub fn set_standings(&self, snapshot: &Snapshot) -> Result<(), Error> {
        let (games, now) = (self.game_count()?, Timestamp::now().as_second());
        self.database.transact(|connection| {
            let mut set_version = connection.prepare_cached(
                "UPDATE versions SET (elo, elo_error, wins, draws, losses, forfeits) = (?, ?, ?, ?, ?, ?) WHERE id = ?",
            )?;
            let mut add_rating = connection.prepare_cached("REPLACE INTO ratings VALUES (?, ?, ?, ?, ?)")?;
            let mut set_pairing = connection.prepare_cached("REPLACE INTO pairings VALUES (?, ?, ?, ?, ?)")?;
            for &Standing { version, rating, results: Results { wins, draws, losses }, forfeits } in &snapshot.standings
            {
                let (elo, error) = rating.map(|rating| (rating.elo, rating.error)).unzip();
                set_version.execute(params![elo, error, wins, draws, losses, forfeits, version])?;
                if snapshot.is_milestone && rating.is_some() {
                    add_rating.execute(params![games, version, now, elo, error])?;
                }
            }
            snapshot.pairings.iter().try_for_each(|([version, opponent], Results { wins, draws, losses })| {
                set_pairing.execute(params![version, opponent, wins, draws, losses]).map(drop)
            })
        })
    }

    pub fn add_round(&self, number: u64, places: &[Place]) -> Result<(), Error> {
        let now = Timestamp::now().as_second();
        self.database.transact(|connection| {
            let mut add = connection.prepare_cached("INSERT INTO places VALUES (?, ?, ?, ?)")?;
            let values = |place: &Place| (number, place.version, now, json!(place).to_string());
            places.iter().try_for_each(|place| add.execute(values(place)).map(drop))
        })
    }

    fn change(&self, query: &str, values: impl rusqlite::Params) -> Result<(), Error> {
        self.database.transact(|connection| connection.execute(query, values).map(drop))
    }
}
