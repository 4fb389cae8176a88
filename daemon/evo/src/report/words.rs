//! The reports' wording and numbers in each language.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Language {
    #[default]
    English,
    German,
}

pub(super) struct Words {
    pub code: &'static str,
    decimal_mark: &'static str,
    thousands_mark: char,
    pub tournament: &'static str,
    pub table: &'static str,
    pub rank: &'static str,
    pub club: &'static str,
    pub lineup: &'static str,
    pub goals: &'static str,
    pub points: &'static str,
    pub for_and_against: [&'static str; 2],
    pub points_a_match: &'static str,
    /// Singular and plural.
    pub clubs: [&'static str; 2],
    pub rounds: [&'static str; 2],
    pub of: &'static str,
    pub stopped: &'static str,
    pub interim: &'static str,
    pub any_wp: &'static str,
    pub seed: &'static str,
    pub interval: &'static str,
    pub exact: &'static str,
    pub rules: [&'static str; 4],
    /// Half up, down and up.
    pub roundings: [&'static str; 3],
    pub grid: &'static str,
    pub grid_note: &'static str,
    pub outcomes: [&'static str; 3],
    pub scale: [&'static str; 2],
}

const ENGLISH: Words = Words {
    code: "en",
    decimal_mark: ".",
    thousands_mark: ',',
    tournament: "Tournament football",
    table: "Table",
    rank: "Pos",
    club: "Club",
    lineup: "Line-up",
    goals: "Goals",
    points: "Points",
    for_and_against: ["for", "against"],
    points_a_match: "Points a match",
    clubs: ["club", "clubs"],
    rounds: ["round", "rounds"],
    of: "of",
    stopped: "stopped",
    interim: "so far",
    any_wp: "any number of WP",
    seed: "seed",
    interval: "report interval",
    exact: "exact expected values",
    rules: ["Keeper's die", "sweeper's die", "WP a level", "rounding"],
    roundings: ["half up", "down", "up"],
    grid: "Who beats whom",
    grid_note: "The share of the points, in percent, that the club of a row can expect against the club of a column.",
    outcomes: ["win", "draw", "loss"],
    scale: ["row loses", "row wins"],
};

const GERMAN: Words = Words {
    code: "de",
    decimal_mark: ",",
    thousands_mark: '.',
    tournament: "Turnier-Fußball",
    table: "Tabelle",
    rank: "Pl.",
    club: "Verein",
    lineup: "Aufstellung",
    goals: "Tore",
    points: "Punkte",
    for_and_against: ["plus", "minus"],
    points_a_match: "Punkte pro Spiel",
    clubs: ["Verein", "Vereine"],
    rounds: ["Durchgang", "Durchgänge"],
    of: "von",
    stopped: "abgebrochen",
    interim: "Zwischenstand",
    any_wp: "beliebig viele WP",
    seed: "Startwert (Seed)",
    interval: "Ausgabeabstand",
    exact: "exakte Erwartungswerte",
    rules: ["Torwartwürfel", "Ausputzerwürfel", "WP pro Stufe", "Rundung"],
    roundings: ["kaufmännisch", "nach unten", "nach oben"],
    grid: "Wer schlägt wen",
    grid_note: "Der Anteil der Punkte in Prozent, den der Verein einer Zeile gegen den Verein einer Spalte erwarten darf.",
    outcomes: ["Sieg", "Unentschieden", "Niederlage"],
    scale: ["Zeile verliert", "Zeile gewinnt"],
};

impl Words {
    pub(super) fn of(language: Language) -> &'static Self {
        match language {
            Language::English => &ENGLISH,
            Language::German => &GERMAN,
        }
    }

    pub(super) fn decimal(&self, value: f64, decimals: usize) -> String {
        format!("{value:.decimals$}").replace('.', self.decimal_mark)
    }

    /// The number with its thousands set apart.
    pub(super) fn grouped(&self, number: &str) -> String {
        let mut grouped = number.to_owned();
        let digits = number.bytes().take_while(u8::is_ascii_digit).count();
        (1..digits.saturating_sub(2)).rev().step_by(3).for_each(|at| grouped.insert(at, self.thousands_mark));
        grouped
    }

    pub(super) fn count(&self, count: u64, [one, many]: [&str; 2]) -> String {
        format!("{} {}", self.grouped(&count.to_string()), if count == 1 { one } else { many })
    }
}
