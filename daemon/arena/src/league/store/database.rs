//! Opening a season's database, and where its files are.

use std::{
    fmt::Display,
    path::{self, Path, PathBuf},
    time::Duration,
};

use jiff::Timestamp;
use rusqlite::{Connection, OpenFlags, Row, types::Type};
use serde::de::DeserializeOwned;
use spielwerk_protocol::{Error, ErrorCode};

/// `SPWL`, in the file's header.
const APPLICATION: i64 = 0x5350_574c;
const VERSION: i64 = 1;

pub(super) struct Database {
    pub(super) connection: Connection,
    pub(super) out: PathBuf,
}

impl Database {
    pub(super) fn open(out: &Path, flags: OpenFlags) -> Result<Self, Error> {
        let connection = Connection::open_with_flags(file(out), flags | OpenFlags::SQLITE_OPEN_NO_MUTEX);
        let database = Self { connection: connection.map_err(|error| bad_file(out, error))?, out: out.to_owned() };
        database.run(|connection| connection.busy_timeout(Duration::from_secs(60)))?;
        Ok(database)
    }

    /// Whether it is still empty. Any other program's database, and a later release's, is refused.
    pub(super) fn is_new(&self) -> Result<bool, Error> {
        let header = "SELECT *, (SELECT count(*) FROM sqlite_schema) FROM pragma_application_id, pragma_user_version";
        let header = self.connection.query_row(header, [], |row| <(i64, i64, i64)>::try_from(row));
        match header.map_err(|error| bad_file(&self.out, error))? {
            (0, 0, 0) => Ok(true),
            (APPLICATION, VERSION, _) => Ok(false),
            (APPLICATION, version, _) => {
                Err(bad_file(&self.out, format!("it has version {version}, and this release reads {VERSION}")))
            }
            _ => Err(bad_file(&self.out, "it is no season of a league")),
        }
    }

    pub(super) fn create(&self, terms: &str) -> Result<(), Error> {
        self.run(|connection| connection.pragma_update(None, "journal_mode", "wal"))?;
        self.transact(|connection| {
            connection.execute_batch(include_str!("schema.sql"))?;
            connection.pragma_update(None, "application_id", APPLICATION)?;
            connection.pragma_update(None, "user_version", VERSION)?;
            connection.execute("INSERT INTO season (terms) VALUES (?)", [terms]).map(drop)
        })
    }

    pub(super) fn run<T>(&self, work: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Result<T, Error> {
        let failed = |error| Error::new(ErrorCode::Internal, format!("{}: {error}", file(&self.out).display()));
        work(&self.connection).map_err(failed)
    }

    /// Makes all of the changes or none, as one revision.
    pub(super) fn transact<T>(&self, work: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Result<T, Error> {
        self.run(|connection| {
            let transaction = connection.unchecked_transaction()?;
            let value = work(&transaction)?;
            transaction.prepare_cached("UPDATE season SET revision = revision + 1")?.execute([])?;
            transaction.commit().map(|()| value)
        })
    }

    pub(super) fn list<T>(
        &self,
        query: &str,
        values: impl rusqlite::Params,
        read: impl FnMut(&Row<'_>) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>, Error> {
        self.run(|connection| connection.prepare_cached(query)?.query_map(values, read)?.collect())
    }
}

fn file(out: &Path) -> PathBuf {
    out.join("season.db")
}

/// The logs are beside the season's folder and not in it, since that folder is made to be published.
pub fn logs_folder(out: &Path) -> PathBuf {
    let out = out.canonicalize().or_else(|_| path::absolute(out)).unwrap_or_else(|_| out.to_owned());
    PathBuf::from_iter(out.components()).with_added_extension("logs")
}

pub(super) fn log_file(out: &Path, entry: &str, number: u32) -> PathBuf {
    logs_folder(out).join(format!("{}-{number}.log", entry.replace('/', "%2F")))
}

pub(super) fn bad_file(out: &Path, cause: impl Display) -> Error {
    Error::new(ErrorCode::BadFile, format!("cannot read {}: {cause}", file(out).display()))
}

pub(super) fn json<T: DeserializeOwned>(row: &Row<'_>, column: &str) -> rusqlite::Result<T> {
    serde_json::from_str(row.get_ref(column)?.as_str()?).map_err(damaged)
}

pub(super) fn time(row: &Row<'_>, column: &str) -> rusqlite::Result<Timestamp> {
    Timestamp::from_second(row.get(column)?).map_err(damaged)
}

pub(super) fn damaged(error: impl ToString) -> rusqlite::Error {
    rusqlite::Error::FromSqlConversionFailure(0, Type::Text, error.to_string().into())
}
