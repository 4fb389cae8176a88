//! A tournament as it is given, and as it was read.

use super::EvoLineup;

tournament_request! {
    /// Reads and checks a tournament without playing it.
    EvoCheck {;}
}

request! {
    /// The rules of a tournament.
    EvoRules {;
        /// What a line-up must cost; 0 allows any cost.
        wp: u64,
        /// The sides of the keeper's die.
        keeper_sides: u64,
        /// The sides of the sweeper's die.
        sweeper_sides: u64,
        /// What a level of the keeper or the sweeper costs.
        wp_per_level: u64,
        /// How each lead becomes a whole number of chances.
        rounding: EvoRounding,
        /// No field row may have more than this many times the WP of another.
        row_ratio: f64,
        /// The most WP that the keeper, and the sweeper, may have.
        max_back_wp: u64
    }

    /// A club that is to play.
    EvoClub {
        /// Its name.
        name: String,
        /// Keeper, sweeper, defence, midfield and attack.
        lineup: EvoLineup
    }
}

names! {
    /// How a lead becomes a whole number of chances.
    #[non_exhaustive]
    EvoRounding {
        /// To the nearest, and halves upward.
        #[default]
        HalfUp,
        /// Downward.
        Down,
        /// Upward.
        Up,
    }
}

reply! {
    /// A tournament as it was read. Without `warnings`, it can be given to any EVO command.
    EvoChecked {
        /// Every rule.
        rules: EvoCheckedRules,
        /// The active clubs, with their line-ups whatever `show_lineups` says.
        clubs: Vec<EvoCheckedClub>,
        /// How often each club meets every other.
        rounds: u64,
        /// The rounds between two interim tables, or 0 for none.
        report_every: u64,
        /// Whether a run's tables show the line-ups.
        show_lineups: bool,
        /// Whether a run's tables show the goals.
        show_goals: bool,
        /// What the game master should know before play.
        warnings: Vec<EvoWarning>;
        /// The tournament as the text of a `.DAT` file, unless such a file cannot hold its clubs.
        dat: String
    }

    /// The rules in force.
    EvoCheckedRules {
        /// What a line-up must cost; 0 allows any cost.
        wp: u32,
        /// The sides of the keeper's die.
        keeper_sides: u32,
        /// The sides of the sweeper's die.
        sweeper_sides: u32,
        /// What a level of the keeper or the sweeper costs.
        wp_per_level: u32,
        /// How each lead becomes a whole number of chances.
        rounding: EvoRounding,
        /// No field row may have more than this many times the WP of another.
        row_ratio: f64,
        /// The most WP that the keeper, and the sweeper, may have.
        max_back_wp: u32
    }

    /// A club as it was read.
    EvoCheckedClub {
        /// Its name.
        name: String,
        /// Keeper, sweeper, defence, midfield and attack.
        lineup: EvoLineup
    }

    /// Something amiss that does not prevent play.
    EvoWarning {
        /// The cause, for people.
        message: String;
        /// The line of the file, counted from 1.
        line: usize,
        /// Or the path of the field, such as `clubs[2].lineup`.
        field: String
    }
}
