//! The tournament that a command line names.

use std::path::{Path, PathBuf};

use anyhow::Result;
use base64::{Engine, prelude::BASE64_STANDARD};
use clap::builder::BoolishValueParser;
use serde_json::Value;
use spielwerk_evo::{Lineup, limits};
use spielwerk_files as files;
use spielwerk_protocol::{
    Client, ClientError, EvoCheck, EvoChecked, EvoClub, EvoLineup, EvoRules, NamesTournament, Settings, make,
};
use spielwerk_resources::settings::setting;
use spielwerk_service::{Resources, connect};

use super::{
    folder,
    text::{lineup_text, remark},
};
use crate::{cli::output::printable, complaint::bad_input};

#[derive(clap::Args)]
pub(super) struct RuleFlags {
    /// The WP a club; short for --rule wp=N [default: the file's, or 90]
    #[arg(long, value_name = "N")]
    wp: Option<u64>,
    /// wp, keeper_sides, sweeper_sides, wp_per_level, rounding, row_ratio or max_back_wp; it overrides the file
    #[arg(long, value_name = "K=V", value_parser = setting)]
    rule: Vec<(String, Value)>,
}

impl RuleFlags {
    fn resolve(self) -> Result<EvoRules> {
        let read = |rules: Settings| serde_json::from_value::<EvoRules>(rules.into());
        // Each by itself first, so that an error can name the one at fault.
        for (name, value) in &self.rule {
            read(Settings::from_iter([(name.clone(), value.clone())]))
                .map_err(|error| bad_input(printable(&format!("--rule {name}: {error}"))))?;
        }
        Ok(read(self.rule.into_iter().chain(self.wp.map(|wp| ("wp".to_owned(), wp.into()))).collect())?)
    }
}

#[derive(clap::Args)]
pub(super) struct HeaderFlags {
    /// How often each club meets every other [default: the file's]
    #[arg(long, value_name = "N")]
    rounds: Option<u64>,
    /// The rounds between two interim tables, or 0; a seed's table depends on it [default: the file's]
    #[arg(long, value_name = "N")]
    report_every: Option<u64>,
    /// Whether to show the line-ups [default: the file's]
    #[arg(long, value_name = "yes|no", value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    show_lineups: Option<bool>,
    /// Whether to show the goals [default: the file's]
    #[arg(long, value_name = "yes|no", value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    show_goals: Option<bool>,
}

impl HeaderFlags {
    pub(super) fn fields(self) -> EvoCheck {
        let Self { rounds, report_every, show_lineups, show_goals } = self;
        make!(EvoCheck { rounds, report_every, show_lineups, show_goals })
    }
}

pub(super) fn lineup(text: &str) -> Result<EvoLineup, String> {
    text.parse::<Lineup>().map(Into::into).map_err(|error| error.message)
}

/// Clubs that are named by their line-ups.
pub(super) fn club_fields(lineups: Vec<EvoLineup>) -> EvoCheck {
    let club = |lineup| make!(EvoClub { name: lineup_text(lineup), lineup });
    make!(EvoCheck { clubs: (!lineups.is_empty()).then(|| lineups.into_iter().map(club).collect()) })
}

/// A tournament, and a daemon to ask about it.
pub(super) struct Input {
    pub(super) path: Option<PathBuf>,
    pub(super) client: Client,
    fields: EvoCheck,
}

impl Input {
    pub(super) fn open(file: Option<&Path>, rules: RuleFlags, mut fields: EvoCheck) -> Result<Self> {
        let path = file.map(folder::find).transpose()?;
        let bytes = path.as_deref().map(|path| files::read(path, limits::FILE_BYTES)).transpose()?;
        fields.dat_base64 = bytes.map(|bytes| BASE64_STANDARD.encode(bytes));
        fields.rules = Some(rules.resolve()?);
        Ok(Self { path, client: connect(&Resources::default()), fields })
    }

    pub(super) fn request<R: NamesTournament>(&self, mut request: R) -> R {
        request.swap_tournament(&mut self.fields.clone());
        request
    }

    /// Reads the tournament, and prints its warnings.
    pub(super) fn check(&mut self) -> Result<EvoChecked> {
        let checked = self.client.call(&self.fields).map_err(|error| self.blame(error))?;
        for warning in &checked.warnings {
            let place = match warning.line {
                Some(line) => format!("{}: line {line}", self.shown_path()),
                None => warning.field.clone().unwrap_or_default(),
            };
            remark(format_args!("warning: {place}: {}", warning.message));
        }
        Ok(checked)
    }

    /// Names the file if the error is about one of its lines.
    pub(super) fn blame(&self, error: ClientError) -> anyhow::Error {
        let in_file = matches!(&error, ClientError::Refused(refusal) if refusal.line.is_some());
        if in_file { anyhow::Error::new(error).context(self.shown_path()) } else { error.into() }
    }

    fn shown_path(&self) -> String {
        self.path.as_deref().map(folder::shown).unwrap_or_default()
    }
}
