//! Writing a tournament as a `.DAT` file.

use crate::{Overrides, Tournament};

impl Tournament {
    /// The text of a `.DAT` file, which has no lines for `rounding`, `row_ratio` and `max_back_wp`. `None` if it
    /// would not be read back with these clubs: a name may look like a line-up, or the file be too large.
    pub fn to_dat(&self) -> Option<String> {
        let rules = self.rules();
        let switch = |is_on| if is_on { "J" } else { "N" }.to_owned();
        let header = [
            (self.clubs().len().to_string(), "number of clubs"),
            (rules.wp.to_string(), "WP a club (0 = any)"),
            (rules.keeper_sides.to_string(), "sides of the keeper's die"),
            (rules.sweeper_sides.to_string(), "sides of the sweeper's die"),
            (rules.wp_per_level.to_string(), "WP a level"),
            (self.rounds().to_string(), "rounds"),
            (self.report_every().to_string(), "rounds between two reports (0 = never)"),
            (switch(self.show_lineups()), "show line-ups (J or N)"),
            (switch(self.show_goals()), "show goals (J or N)"),
        ];
        let header = header.map(|(value, remark)| format!("{value:<10} {remark}\n"));
        let clubs = self.clubs().iter().map(|club| {
            // In column 1, a star would switch the line off.
            let indent = if club.name.starts_with('*') { " " } else { "" };
            format!("{indent}{}\n{}\n", club.name, club.lineup.to_string().replace('-', " "))
        });
        let text = String::from_iter(header.into_iter().chain(clubs));
        let read_back = Self::new(Some(text.as_bytes()), Overrides::default()).ok()?;
        (read_back.clubs() == self.clubs()).then_some(text)
    }
}
