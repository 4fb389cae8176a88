//! The site's pages: their names, the links between them, and what all of them have.

use std::collections::BTreeMap;

use maud::{Markup, html};

use crate::{
    league::store::{Terms, Version, VersionId},
    report::{page_frame::frame, page_tables::table},
};

pub(super) const INDEX: &str = "index.html";
/// The folder of all pages but the index.
pub(super) const FOLDER: &str = "site";
/// The folder in that, of the viewer's library.
pub(super) const REPLAYS: &str = "replays";
/// The most entries that one plot can tell apart.
pub(super) const PLOTTED: usize = 10;

/// The pages' texts by their files' names.
pub(super) type Pages = BTreeMap<String, String>;

pub(super) struct Layout<'a> {
    terms: &'a Terms,
    /// The versions of each entry, oldest first.
    pub(super) entries: BTreeMap<&'a str, Vec<&'a Version>>,
}

impl<'a> Layout<'a> {
    pub(super) fn new(terms: &'a Terms, versions: &'a [Version]) -> Self {
        let mut entries = BTreeMap::<_, Vec<_>>::new();
        versions.iter().for_each(|version| entries.entry(&*version.entry).or_default().push(version));
        Self { terms, entries }
    }

    /// An entry's page is named after its first version, since its name is a user's text.
    pub(super) fn entry_page(&self, name: &str) -> String {
        format!("entry-{}.html", self.entries.get(name).map_or(0, |versions| versions[0].id))
    }

    /// A link on the page `from` to an entry's page.
    pub(super) fn entry_link(&self, from: &str, name: &str) -> Markup {
        html! { a href=(href(from, &self.entry_page(name))) title=(name) { (name) } }
    }

    /// A page and its name. While it is served, `live` and `after` are kept fresh; `games` keeps itself so.
    pub(super) fn page(&self, name: &str, title: &str, [live, games, after]: [Markup; 3]) -> (String, String) {
        let game = match &*self.terms.game {
            "evo" => "EVO".to_owned(),
            game => game.chars().take(1).flat_map(char::to_uppercase).chain(game.chars().skip(1)).collect(),
        };
        let league = format!("{game} league");
        let tabs: &[_] = match self.terms.plan {
            Some(_) => &[("crosstable.html", "Crosstable"), ("games.html", "Games"), ("forfeits.html", "Forfeits")],
            None => &[("forfeits.html", "Forfeits")],
        };
        let head = html! {
            link rel="stylesheet" href=(href(name, "site.css"));
            script defer src=(href(name, "site.js")) {}
        };
        let body = html! {
            nav {
                @for &(page, label) in [(INDEX, "Standings")].iter().chain(tabs) {
                    a href=(href(name, page)) aria-current=[(page == name).then_some("page")] { (label) }
                }
            }
            main {
                h1 { @if name == INDEX { (league) } @else { (title) } }
                #live data-live { (live) }
                (games)
                #after data-live { (after) }
            }
        };
        (name.to_owned(), frame(&format!("{title} · {league}"), &head, &body))
    }

    /// A page without a list of games.
    pub(super) fn plain(&self, name: &str, title: &str, content: Markup) -> (String, String) {
        self.page(name, title, [content, html! {}, html! {}])
    }

    /// The index's list of the entries that do not play.
    pub(super) fn absent(&self) -> Markup {
        let (present, gone): (Vec<_>, Vec<_>) =
            self.entries.iter().partition(|(_, versions)| versions.iter().any(|version| version.is_current));
        let absent =
            Vec::from_iter(present.into_iter().filter_map(|(name, versions)| Some((name, absence(versions)?))));
        let has_played = |versions: &[&Version]| versions.iter().any(|version| version.problem.is_none());
        let withdrawn = Vec::from_iter(gone.into_iter().filter(|(_, versions)| has_played(versions)));
        let rows = html! {
            @for (name, reason) in &absent { tr { th scope="row" { (self.entry_link(INDEX, name)) } td.words { (reason) } } }
        };
        html! {
            @if !absent.is_empty() { h2 { "Left out" } (table(&[], &rows)) }
            @if !withdrawn.is_empty() {
                p { "Withdrawn: " @for (place, (name, _)) in withdrawn.iter().enumerate() { @if place > 0 { ", " } (self.entry_link(INDEX, name)) } }
            }
        }
    }

    pub(super) fn conditions(&self) -> Markup {
        html! {
            h2 { "Conditions" }
            dl { @for (name, value) in &self.terms.settings { dt { (name) } dd { (value) } } }
        }
    }
}

/// Why an entry with these versions does not play.
pub(super) fn absence<'a>(versions: &[&'a Version]) -> Option<&'a str> {
    let current = versions.iter().find(|version| version.is_current);
    current.map_or(Some("It has been withdrawn."), |version| version.problem.as_deref())
}

pub(super) fn log_page(version: VersionId) -> String {
    format!("log-{version}.html")
}

/// The way from one of the site's files to another.
pub(super) fn href(from: &str, to: &str) -> String {
    match (from == INDEX, to == INDEX) {
        (true, false) => format!("{FOLDER}/{to}"),
        (false, true) => format!("../{to}"),
        _ => to.to_owned(),
    }
}
