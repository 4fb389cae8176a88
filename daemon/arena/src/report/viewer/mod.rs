//! The list of games and their viewer, for a match's report and a league's site.
//!
//! The script holds no rules: a [`Library`] gives it the games crate's own picture of every position. Its data are
//! scripts too, since a page that is opened as a file may load nothing else.

mod film;
mod library;
mod shelf;

use maud::{Markup, PreEscaped, html};

pub(crate) use self::{
    library::{Catalogue, Library},
    shelf::{remove_pages, write_made},
};

pub(crate) const STYLE: &str = include_str!("viewer.css");
const MODULES: [&str; 11] = [
    include_str!("script/dom.js"),
    include_str!("script/address.js"),
    include_str!("script/library.js"),
    include_str!("script/board.js"),
    include_str!("script/curves.js"),
    include_str!("script/replay.js"),
    include_str!("script/viewer.js"),
    include_str!("script/search.js"),
    include_str!("script/list.js"),
    include_str!("script/live.js"),
    include_str!("script/main.js"),
];

/// The modules as one script, since a page that is opened as a file cannot import.
pub(crate) fn script() -> String {
    let lines = MODULES.iter().flat_map(|module| module.lines()).filter(|line| !line.starts_with("import "));
    let lines = Vec::from_iter(lines.map(|line| line.strip_prefix("export ").unwrap_or(line)));
    format!("'use strict';\n{{\n{}\n}}\n", lines.join("\n"))
}

/// The place of the list on a page. `folder` is the way from the page to the library's files, and `filter` is what
/// the list shows at first, in the form of a [`link`].
pub(crate) fn games(library: &Library, folder: &str, filter: &str) -> Markup {
    let catalogue = serde_json::to_string(library.catalogue()).expect("a catalogue is JSON");
    html! {
        #games data-folder=(folder) data-filter=(filter) { noscript { "The list of games needs JavaScript." } }
        @for (name, json) in [("catalogue".to_owned(), catalogue)].into_iter().chain(library.embedded_pages()) {
            script type="application/json" id=(name) { (PreEscaped(json.replace('<', r"\u003c"))) }
        }
    }
}

/// The end of an address that lists one bot's games against another. Both are places in the [`Catalogue`].
pub(crate) fn link(bot: usize, opponent: usize) -> String {
    format!("#bot={bot}&opponent={opponent}")
}
