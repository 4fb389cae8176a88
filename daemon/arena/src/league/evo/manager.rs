//! Getting a legal line-up from an entry, which is a file or a program.

use std::{path::Path, time::Duration};

use serde_json::{Value, json};
use spielwerk_engine::Control;
use spielwerk_evo::{Club, Lineup, Overrides, Rules, Tournament};
use spielwerk_games::text::{decode, normalise};
use spielwerk_host::entry::{Files, Problem};
use spielwerk_resources::Sandbox;

use crate::league::{
    discipline::Candidate,
    store::{Place, Round},
};

/// What a program is shown of the past, so that its input stays small.
const MAX_EARLIER_ROUNDS: usize = 100;

#[derive(Clone)]
pub(super) struct Manager {
    /// The rules, with the matches of a pairing as `rounds`.
    pub(super) overrides: Overrides,
    pub(super) rules: Rules,
    pub(super) matches: u64,
    pub(super) time: Duration,
    pub(super) sandbox: Option<Sandbox>,
}

impl Manager {
    pub(super) fn rules_as_json(&self) -> Value {
        let Rules { wp, keeper_sides, sweeper_sides, wp_per_level, rounding, row_ratio, max_back_wp } = self.rules;
        json!({
            "wp": wp, "keeper_sides": keeper_sides, "sweeper_sides": sweeper_sides, "wp_per_level": wp_per_level,
            "rounding": rounding.name(), "row_ratio": row_ratio, "max_back_wp": max_back_wp,
        })
    }

    pub(super) fn trial(&self, candidate: &Candidate, control: &Control) -> Result<&'static str, Problem> {
        self.lineup(candidate, &[], control)?;
        Ok(if lineup_file(&candidate.snapshot.files()?, candidate).is_some() {
            "line-up"
        } else {
            candidate.snapshot.kind()
        })
    }

    /// The line-up for the round after these, and what a program has written to standard error.
    pub(super) fn lineup(
        &self,
        entry: &Candidate,
        earlier: &[Round],
        control: &Control,
    ) -> Result<(Lineup, String), Problem> {
        let files = entry.snapshot.files()?;
        let (text, log) = match lineup_file(&files, entry) {
            Some(path) => (Ok(files.text(path)?), String::new()),
            None => {
                let (program, question) =
                    (entry.snapshot.build(self.sandbox, control)?, self.question(&entry.name, earlier));
                let (output, log) = program.ask(&entry.origin, question.as_bytes(), self.time, control);
                (output.map(|bytes| normalise(&decode(&bytes))).map_err(|failure| format!("it {failure}")), log)
            }
        };
        match text.and_then(|text| self.checked(&text)) {
            Ok(lineup) => Ok((lineup, log)),
            Err(reason) => Err(Problem { reason, log }),
        }
    }

    fn question(&self, name: &str, earlier: &[Round]) -> String {
        let place = |Place { name, rank, lineup, points, goals, .. }: &Place| {
            lineup
                .map(|lineup| json!({ "name": name, "rank": rank, "lineup": lineup, "points": points, "goals": goals }))
        };
        let round = |round: &Round| json!({ "round": round.number, "table": Vec::from_iter(round.places.iter().filter_map(place)) });
        let shown = Vec::from_iter(earlier[earlier.len().saturating_sub(MAX_EARLIER_ROUNDS)..].iter().map(round));
        let (rules, round) = (self.rules_as_json(), earlier.len() + 1);
        json!({ "version": 1, "name": name, "round": round, "rules": rules, "matches": self.matches, "earlier": shown })
            .to_string()
            + "\n"
    }

    /// The last line that is a line-up counts. No message tells a row's strength.
    fn checked(&self, text: &str) -> Result<Lineup, String> {
        let read =
            |line: &str| line.split('#').next()?.trim().trim_matches(['[', ']', '(', ')']).parse::<Lineup>().ok();
        let missing = "it gives no line-up, which is a line of five whole numbers such as 10-10-30-10-10";
        let lineup = text.lines().rev().find_map(read).ok_or(missing)?;
        if let Some(fault) = self.rules.faults(lineup).first() {
            return Err(format!("its line-up is not legal: it {fault}"));
        }
        // Rules without a budget still have a largest line-up.
        let clubs = Some(vec![Club { name: "entry".to_owned(), lineup }]);
        let playable = Tournament::new(None, Overrides { clubs, ..self.overrides.clone() });
        playable.map(|_| lineup).map_err(|error| format!("its line-up is not legal: {}", error.message))
    }
}

/// `lineup.txt`, or a text file that is all there is. A program comes first, since it may keep a line-up in a file.
fn lineup_file<'a>(files: &'a Files, entry: &Candidate) -> Option<&'a Path> {
    let is_text = |path: &Path| {
        path.extension().is_none_or(|ending| ["txt", "csv", "evo"].iter().any(|text| ending.eq_ignore_ascii_case(text)))
    };
    let only = files.paths().next().filter(|&path| files.paths().count() == 1 && is_text(path));
    files.named("lineup.txt").or(files.named("lineup")).or(only).filter(|_| !entry.snapshot.is_recognised())
}
