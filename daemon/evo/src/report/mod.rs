//! The texts of `NAME.AUS`, `NAME.TAB` and `NAME.HTM`.

mod content;
mod page;
mod text;
mod words;

use spielwerk_games::text::printable;

use crate::{Table, Tournament};
use content::Report;
pub use words::Language;
use words::Words;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// A table to print.
    Aus,
    /// Columns separated by tabs.
    Tab,
    /// A complete web page.
    Htm,
}

impl Format {
    pub const ALL: [Self; 3] = [Self::Aus, Self::Tab, Self::Htm];

    pub fn extension(self) -> &'static str {
        match self {
            Self::Aus => "AUS",
            Self::Tab => "TAB",
            Self::Htm => "HTM",
        }
    }
}

/// The text of one output file for a table of this tournament, final or interim. `title` heads it, and may be empty.
pub fn render(tournament: &Tournament, table: &Table, format: Format, language: Language, title: &str) -> String {
    let words = Words::of(language);
    let title = printable(title);
    let title = if title.trim().is_empty() { words.tournament } else { title.trim() };
    let report = Report { tournament, table, words, title };
    match format {
        Format::Aus => text::printed(&report),
        Format::Tab => text::tabbed(&report),
        Format::Htm => page::page(&report),
    }
}
