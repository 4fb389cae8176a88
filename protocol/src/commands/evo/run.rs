//! Playing a tournament.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize, Serializer};

use super::{EvoLineup, EvoReason, EvoWarning};

tournament_request! {
    /// Plays a tournament.
    EvoRun {;
        /// The dice; else the daemon picks a seed.
        seed: u64,
        /// Whether to give the expected table, with no luck in it.
        exact: bool,
        /// Whether a line-up that is not legal is an error.
        strict: bool,
        /// The files whose texts are wanted.
        formats: Vec<EvoFormat>,
        /// The language of the files.
        language: EvoLanguage,
        /// The heading of the files.
        title: String,
        /// The most threads to use; else every free core. No result depends on it.
        threads: usize
    }
}

names! {
    /// One of a run's files.
    #[non_exhaustive]
    EvoFormat {
        /// A table to print.
        #[default]
        Aus,
        /// Columns separated by tabs.
        Tab,
        /// A complete web page.
        Htm,
    }

    /// The language of headings and decimal marks.
    #[non_exhaustive]
    EvoLanguage {
        /// English.
        #[default]
        En,
        /// German.
        De,
    }
}

/// Goals or points. A simulation's are whole, and are written as integers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct EvoAmount(pub f64);

impl Serialize for EvoAmount {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let whole = self.0 as u64;
        if whole as f64 == self.0 { serializer.serialize_u64(whole) } else { serializer.serialize_f64(self.0) }
    }
}

reply! {
    /// A club's place in the table.
    EvoRow {
        /// Counted from 1.
        rank: usize,
        /// The club's name.
        name: String,
        /// For and against.
        points: [EvoAmount; 2];
        /// For and against, unless `show_goals` is off.
        goals: [EvoAmount; 2],
        /// Unless `show_lineups` is off.
        lineup: EvoLineup
    }

    /// How a run stands.
    #[serde(default)]
    EvoStandings {
        /// The top 20 at the latest report; empty before the first.
        table: Vec<EvoRow>,
        /// The rounds that the table counts.
        rounds: u64,
        /// What the game master should know.
        warnings: Vec<EvoWarning>,
        /// The share of the work that is done, from 0 to 1.
        progress: f64,
        /// The milliseconds taken.
        time: u64
    }

    /// A tournament's result.
    EvoTable {
        /// Every club, the best first.
        table: Vec<EvoRow>,
        /// The rounds that the table counts. After a stop they are those up to the latest report, which may be 0.
        rounds: u64,
        /// What the game master should know.
        warnings: Vec<EvoWarning>,
        /// Why it ended.
        reason: EvoReason,
        /// The milliseconds taken.
        time: u64;
        /// The seed, unless the table is exact.
        seed: u64,
        /// The texts that `formats` asked for.
        files: EvoFiles
    }

    /// The texts of a run's files.
    EvoFiles {;
        /// `NAME.AUS`.
        aus: String,
        /// `NAME.TAB`.
        tab: String,
        /// `NAME.HTM`.
        htm: String
    }
}
