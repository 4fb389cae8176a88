//! Reading a season, also while a league is playing it.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashMap},
    fs,
    path::{Path, PathBuf},
};

use rusqlite::{OpenFlags, Row, params};
use spielwerk_protocol::Error;

use super::{
    database::{Database, bad_file, damaged, json, log_file, time},
    rows::{Club, Game, PastRating, Place, Results, Round, Selection, Terms, Version, VersionId},
};
use crate::results::Contest;

/// One connection to a season's database. No call's cost grows with the games that it does not ask for.
pub struct Season {
    pub(super) database: Database,
}

impl Season {
    /// `out` is the season's folder.
    pub fn open(out: &Path) -> Result<Self, Error> {
        let database = Database::open(out, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
        if database.is_new()? { Err(bad_file(out, "it is empty")) } else { Ok(Self { database }) }
    }

    pub fn terms(&self) -> Result<Terms, Error> {
        self.one("SELECT terms FROM season", |row| json(row, "terms"))
    }

    /// A number that grows with every change.
    pub fn revision(&self) -> Result<u64, Error> {
        self.one("SELECT revision FROM season", |row| row.get(0))
    }

    /// Every version of every entry, by name and then by age.
    pub fn versions(&self) -> Result<Vec<Version>, Error> {
        self.database.list("SELECT * FROM versions ORDER BY entry, number", [], version)
    }

    /// The current versions that play, best first. Those without a game come last.
    pub fn standings(&self) -> Result<Vec<Version>, Error> {
        let mut playing = self.versions()?;
        playing.retain(|version| version.is_current && version.problem.is_none());
        playing.sort_by(|a, b| b.elo.unwrap_or(f64::MIN).total_cmp(&a.elo.unwrap_or(f64::MIN)));
        Ok(playing)
    }

    /// The current versions that have a problem.
    pub fn left_out(&self) -> Result<Vec<Version>, Error> {
        Ok(self.versions()?.into_iter().filter(|version| version.is_current && version.problem.is_some()).collect())
    }

    /// The results of each version against each opponent that it has met.
    pub fn crosstable(&self) -> Result<HashMap<[VersionId; 2], Results>, Error> {
        let cell = |row: &Row<'_>| Ok(([row.get("version")?, row.get("opponent")?], results(row)?));
        self.database.list("SELECT * FROM pairings", [], cell).map(HashMap::from_iter)
    }

    /// The ratings as they were, oldest first. They are noted whenever the games have grown by a few per cent.
    pub fn history(&self) -> Result<Vec<PastRating>, Error> {
        self.database.list("SELECT * FROM ratings ORDER BY games, version", [], |row| {
            let (games, version, elo) = (row.get("games")?, row.get("version")?, row.get("elo")?);
            Ok(PastRating { games, version, time: time(row, "time")?, elo, elo_error: row.get("elo_error")? })
        })
    }

    /// The number of games, which is also the id of the last.
    pub fn game_count(&self) -> Result<u64, Error> {
        self.one("SELECT coalesce(max(id), 0) FROM games", |row| row.get(0))
    }

    /// Up to `limit` games with ids above `after`, oldest first.
    pub fn games(&self, selection: Selection, after: u64, limit: u64) -> Result<Vec<Game>, Error> {
        let (conditions, [version, opponent]): (&[&str], _) = match selection {
            Selection::All => (&["?3 = ?4"], [0, 0]),
            Selection::PlayedBy(version) => (&["white = ?3", "black = ?4"], [version; 2]),
            Selection::ForfeitedBy(version) => (&["forfeiter = ?3 AND ?3 = ?4"], [version; 2]),
            Selection::Between(a, b) => (&["white = ?3 AND black = ?4", "white = ?4 AND black = ?3"], [a, b]),
        };
        let select = |condition| format!("SELECT * FROM games WHERE id > ?1 AND {condition}");
        let query = Vec::from_iter(conditions.iter().map(select)).join(" UNION ALL ") + " ORDER BY id LIMIT ?2";
        let [after, limit] = [after, limit].map(|number| number.min(i64::MAX as u64));
        self.database.list(&query, params![after, limit, version, opponent], game)
    }

    /// A game with its moves, thoughts and forfeit.
    pub fn game(&self, id: u64) -> Result<Option<(Game, Contest)>, Error> {
        let query = "SELECT * FROM games JOIN records ON game = id WHERE id = ?";
        let found = self.database.list(query, [id.min(i64::MAX as u64)], |row| {
            let text = miniz_oxide::inflate::decompress_to_vec_zlib(row.get_ref("contest")?.as_blob()?);
            Ok((game(row)?, serde_json::from_slice(&text.map_err(damaged)?).map_err(damaged)?))
        });
        Ok(found?.pop())
    }

    /// The rounds of an EVO season, oldest first.
    pub fn rounds(&self) -> Result<Vec<Round>, Error> {
        let read = |row: &Row<'_>| Ok((row.get("round")?, time(row, "time")?, json::<Place>(row, "place")?));
        let mut rounds = BTreeMap::new();
        for (number, time, place) in self.database.list("SELECT * FROM places", [], read)? {
            rounds.entry(number).or_insert(Round { number, time, places: Vec::new() }).places.push(place);
        }
        rounds.values_mut().for_each(|round| round.places.sort_by_key(|place| place.rank));
        Ok(rounds.into_values().collect())
    }

    /// The table of an EVO season, best first: by points, then by goal difference, then by goals.
    pub fn clubs(&self) -> Result<Vec<Club>, Error> {
        let mut clubs = BTreeMap::new();
        for place in self.rounds()?.into_iter().flat_map(|round| round.places) {
            let club = clubs.entry(place.name.clone()).or_insert(Club { name: place.name, ..Club::default() });
            (club.rounds, club.forfeits) = (club.rounds + 1, club.forfeits + u64::from(place.forfeit.is_some()));
            club.points = [0, 1].map(|side| club.points[side] + place.points[side]);
            club.goals = [0, 1].map(|side| club.goals[side] + place.goals[side]);
        }
        let mut clubs = Vec::from_iter(clubs.into_values());
        clubs.sort_by_key(|Club { points, goals, .. }| {
            Reverse((points[0], goals[0] as i64 - goals[1] as i64, goals[0]))
        });
        Ok(clubs)
    }

    pub fn publishes_logs(&self) -> Result<bool, Error> {
        self.one("SELECT publishes_logs FROM season", |row| row.get(0))
    }

    /// What a version's build and its games have written, if the organiser publishes that.
    pub fn published_log(&self, version: &Version) -> Result<Option<String>, Error> {
        let read = || fs::read(self.log_file(version)).ok().map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        Ok(self.publishes_logs()?.then(read).flatten())
    }

    pub fn log_file(&self, version: &Version) -> PathBuf {
        log_file(&self.database.out, &version.entry, version.number)
    }

    fn one<T>(&self, query: &str, read: impl FnOnce(&Row<'_>) -> rusqlite::Result<T>) -> Result<T, Error> {
        self.database.run(|connection| connection.prepare_cached(query)?.query_row([], read))
    }
}

fn results(row: &Row<'_>) -> rusqlite::Result<Results> {
    Ok(Results { wins: row.get("wins")?, draws: row.get("draws")?, losses: row.get("losses")? })
}

fn game(row: &Row<'_>) -> rusqlite::Result<Game> {
    Ok(Game {
        id: row.get("id")?,
        white: row.get("white")?,
        black: row.get("black")?,
        points: row.get("points")?,
        plies: row.get("plies")?,
        reason: row.get("reason")?,
        began: time(row, "began")?,
        forfeiter: row.get("forfeiter")?,
    })
}

pub(super) fn version(row: &Row<'_>) -> rusqlite::Result<Version> {
    Ok(Version {
        id: row.get("id")?,
        entry: row.get("entry")?,
        number: row.get("number")?,
        digest: row.get("digest")?,
        kind: row.get("kind")?,
        is_reference: row.get("is_reference")?,
        arrived: time(row, "arrived")?,
        is_current: row.get("is_current")?,
        problem: row.get("problem")?,
        elo: row.get("elo")?,
        elo_error: row.get("elo_error")?,
        results: results(row)?,
        forfeits: row.get("forfeits")?,
        effort: json(row, "effort")?,
    })
}
