//! How a league stands.

use std::path::PathBuf;

use serde::Serialize;
use spielwerk_protocol::Error;

use super::store::{Club, Season, Version};
use crate::statistics::Estimate;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Summary {
    pub game: String,
    /// Best first.
    pub standings: Vec<Row>,
    /// The games of this run.
    pub played: u64,
    pub left_out: Vec<LeftOut>,
    /// Whether nothing is left to play.
    pub complete: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Row {
    pub rank: usize,
    pub name: String,
    /// Above the average of the others; 0 before its first game.
    pub elo: f64,
    /// Half the width of the 95 % interval.
    pub elo_error: Option<f64>,
    pub games: u64,
    pub forfeits: u64,
    /// The share of the points, from 0 to 1.
    pub score: f64,
    pub version: u32,
    pub kind: String,
    pub digest: String,
    pub reference: bool,
    #[serde(flatten)]
    pub detail: Detail,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Detail {
    /// The CPU time is in milliseconds and the memory in bytes.
    Games { wins: u64, draws: u64, losses: u64, cpu_time: Option<f64>, peak_memory: Option<u64> },
    /// Points and goals are for and against.
    Evo { rounds: u64, points: [u64; 2], goals: [u64; 2] },
}

impl Default for Detail {
    fn default() -> Self {
        Self::Evo { rounds: 0, points: [0; 2], goals: [0; 2] }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct LeftOut {
    pub name: String,
    pub reason: String,
    /// The last lines of its log.
    pub log: String,
    #[serde(serialize_with = "lossily")]
    pub log_file: PathBuf,
}

impl Summary {
    pub(super) fn of(season: &Season, played: u64, left_out: Vec<LeftOut>, complete: bool) -> Result<Self, Error> {
        let (terms, mut versions) = (season.terms()?, season.standings()?);
        let clubs = season.clubs()?;
        let place = |version: &Version| clubs.iter().position(|club| club.name == version.entry);
        versions.sort_by_key(|version| place(version).unwrap_or(usize::MAX));
        let row = |(rank, version): (usize, &Version)| {
            let figures = match terms.plan {
                Some(_) => Row::of_games(version),
                None => place(version).map(|place| Row::of_club(&clubs[place])).unwrap_or_default(),
            };
            let Version { entry: name, number: version, kind, digest, is_reference: reference, .. } = version.clone();
            Row { rank, name, version, kind, digest, reference, ..figures }
        };
        let standings = (1..).zip(&versions).map(row).collect();
        Ok(Self { game: terms.game, standings, played, left_out, complete })
    }
}

impl Row {
    fn of_games(Version { elo, elo_error, results, forfeits, effort, .. }: &Version) -> Self {
        let (wins, draws, losses, games) = (results.wins, results.draws, results.losses, results.games());
        Self {
            elo: elo.unwrap_or_default(),
            elo_error: *elo_error,
            games,
            forfeits: *forfeits,
            score: (wins as f64 + draws as f64 / 2.0) / games.max(1) as f64,
            detail: Detail::Games { wins, draws, losses, cpu_time: effort.cpu_time, peak_memory: effort.peak_memory },
            ..Self::default()
        }
    }

    /// Each match gives two points.
    fn of_club(&Club { rounds, points, goals, forfeits, .. }: &Club) -> Self {
        let (all, [won, lost]) = (points[0] + points[1], points.map(|points| points as f64 / 2.0));
        Self {
            elo: Estimate::new([lost, 0.0, 0.0, 0.0, won].into()).elo,
            games: all / 2,
            forfeits,
            score: points[0] as f64 / all.max(1) as f64,
            detail: Detail::Evo { rounds, points, goals },
            ..Self::default()
        }
    }
}

fn lossily<S: serde::Serializer>(path: &std::path::Path, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&path.display())
}
