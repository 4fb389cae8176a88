//! A season's results in SQLite. The league writes them through a [`Store`], and all others read a [`Season`].

mod database;
mod rows;
mod season;
mod writer;

pub use database::logs_folder;
pub use rows::{Club, Game, PastRating, Place, Results, Round, Selection, Terms, Version, VersionId};
pub use season::Season;
pub use writer::{Arrival, Snapshot, Standing, Store, StoredPair};
