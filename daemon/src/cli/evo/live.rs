//! The top 20 while a tournament runs.

use indicatif::{ProgressBar, ProgressStyle};
use spielwerk_protocol::{EvoAmount, EvoLanguage, EvoRow, EvoStandings};

use super::text::{lineup_text, remark};
use crate::cli::output;

/// Longer names are cut here, though in no file, so that a line fits a terminal.
const NAME_CHARS: usize = 32;

pub(super) struct LiveTable {
    language: EvoLanguage,
    all_rounds: u64,
    shown_rounds: u64,
}

impl LiveTable {
    pub(super) fn new(language: EvoLanguage, all_rounds: u64) -> Self {
        Self { language, all_rounds, shown_rounds: 0 }
    }

    /// On a terminal each table takes the place of the last; in a log it follows it.
    pub(super) fn show(&mut self, bar: &ProgressBar, standings: &EvoStandings) {
        if standings.rounds <= self.shown_rounds {
            return;
        }
        self.shown_rounds = standings.rounds;
        let [round, of] = if self.language == EvoLanguage::De { ["Durchgang", "von"] } else { ["Round", "of"] };
        let table = output::columns(&standings.table.iter().map(cells).collect::<Vec<_>>(), 1);
        let text = format!("{round} {} {of} {}\n{table}", standings.rounds, self.all_rounds);
        if bar.is_hidden() {
            return remark(format_args!("{text}\n"));
        }
        let style = ProgressStyle::with_template("{bar:30} {percent:>3}% {elapsed} {msg}");
        bar.set_style(style.expect("the template is valid"));
        bar.set_message(text);
    }
}

fn cells(row: &EvoRow) -> Vec<String> {
    let name = match row.name.char_indices().nth(NAME_CHARS) {
        Some((end, _)) => format!("{}...", &row.name[..end]),
        None => row.name.clone(),
    };
    let pair = |[own, other]: [EvoAmount; 2]| format!("{}:{}", own.0, other.0);
    let club = format!("{:>2}. {name}", row.rank);
    [Some(club), row.lineup.map(lineup_text), row.goals.map(pair), Some(pair(row.points))]
        .into_iter()
        .flatten()
        .collect()
}
