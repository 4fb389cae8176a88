//! What a season's database holds, as Rust values.

use std::collections::BTreeMap;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::{plan::Plan, results::Effort};

pub type VersionId = i64;

/// What all of a season's games are played under.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Terms {
    pub game: String,
    /// A plan without bots, which opens and replays the games. An EVO season has none.
    pub plan: Option<Plan>,
    /// All that must stay as it is for results to be comparable, in words: `movetime` is `100 ms`.
    pub settings: BTreeMap<String, String>,
}

/// One build of an entry or of a reference bot.
#[derive(Clone, Debug, PartialEq)]
pub struct Version {
    pub id: VersionId,
    /// The entry's name.
    pub entry: String,
    /// From 1, in the order of arrival.
    pub number: u32,
    pub digest: String,
    /// Such as `Python`, `Java` or `built in`.
    pub kind: String,
    pub is_reference: bool,
    pub arrived: Timestamp,
    /// Whether this is what the entry's folder holds now.
    pub is_current: bool,
    /// Why it is left out, in a sentence that quotes no log.
    pub problem: Option<String>,
    /// Above the average of the others. `None` before its first game.
    pub elo: Option<f64>,
    /// Half the width of the 95 % interval.
    pub elo_error: Option<f64>,
    /// Against the current versions of the others. For an earlier version, as they stood when it was replaced.
    pub results: Results,
    pub forfeits: u64,
    /// Over all its games.
    pub effort: Effort,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Results {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
}

impl Results {
    pub fn games(self) -> u64 {
        self.wins + self.draws + self.losses
    }
}

/// A game without its moves.
#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    /// From 1, without gaps, in the order in which the games ended. A game never changes.
    pub id: u64,
    pub white: VersionId,
    pub black: VersionId,
    /// What White won; negative if it lost.
    pub points: i64,
    pub plies: u64,
    /// For a forfeit, the name of its cause.
    pub reason: String,
    pub began: Timestamp,
    pub forfeiter: Option<VersionId>,
}

/// Which games to list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Selection {
    All,
    PlayedBy(VersionId),
    ForfeitedBy(VersionId),
    Between(VersionId, VersionId),
}

/// A version's rating when the season had so many games.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PastRating {
    pub games: u64,
    pub version: VersionId,
    pub time: Timestamp,
    pub elo: f64,
    pub elo_error: f64,
}

/// One tournament of an EVO season.
#[derive(Clone, Debug, PartialEq)]
pub struct Round {
    /// From 1.
    pub number: u64,
    pub time: Timestamp,
    /// Best first, and then those who forfeited.
    pub places: Vec<Place>,
}

/// How one entry did in a round of EVO.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Place {
    pub version: VersionId,
    pub name: String,
    pub rank: usize,
    /// Keeper, sweeper, defence, midfield and attack. `None` after a forfeit.
    pub lineup: Option<[u32; 5]>,
    /// For and against.
    pub points: [u64; 2],
    pub goals: [u64; 2],
    /// Why it had no legal line-up.
    pub forfeit: Option<String>,
}

/// An entry's sums over the rounds of an EVO season, whichever of its versions played them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Club {
    pub name: String,
    pub rounds: u64,
    /// For and against.
    pub points: [u64; 2],
    pub goals: [u64; 2],
    pub forfeits: u64,
}
