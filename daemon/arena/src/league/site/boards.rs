//! The pages of a league of a board game.

use std::collections::HashMap;

use maud::{Markup, html};
use spielwerk_protocol::Error;

use super::{
    entry,
    layout::{INDEX, Layout, PLOTTED, Pages, REPLAYS, href},
};
use crate::{
    league::store::{PastRating, Results, Season, Version, VersionId},
    report::{
        Plot, Series,
        page_tables::{Record, count, crosstable, elo, interval, percent, table, thinking},
        viewer::{self, Library},
    },
    statistics::Rating,
    summary,
};

const RESULT_HEADS: [&str; 7] = ["Elo", "Score", "Games", "Wins", "Draws", "Losses", "Forfeits"];

/// The season as it stands.
struct League<'a> {
    layout: &'a Layout<'a>,
    library: &'a Library,
    logs: &'a Pages,
    standings: Vec<Version>,
    crosstable: HashMap<[VersionId; 2], Results>,
    history: HashMap<VersionId, Vec<PastRating>>,
    /// The entries' places in the library.
    places: HashMap<&'a str, usize>,
}

pub(super) fn pages(
    layout: &Layout<'_>,
    season: &Season,
    games: u64,
    library: &mut Library,
    logs: &Pages,
) -> Result<Pages, Error> {
    let places = HashMap::from_iter(layout.entries.keys().map(|&name| (name, library.bot(name))));
    let (mut standings, mut history) = (season.standings()?, HashMap::<_, Vec<_>>::new());
    // An entry may have arrived since the layout was made.
    standings.retain(|version| layout.entries.contains_key(&*version.entry));
    season.history()?.into_iter().for_each(|past| history.entry(past.version).or_default().push(past));
    let league = League { layout, library, logs, standings, crosstable: season.crosstable()?, history, places };

    let list = |name, title, words: &str, filter| {
        layout.page(name, title, [html! { p { (words) } }, viewer::games(library, REPLAYS, filter), html! {}])
    };
    let mut pages = Pages::from([
        layout.plain(INDEX, "Standings", league.index(games)),
        layout.plain("crosstable.html", "Crosstable", league.cross()),
        list("games.html", "Games", "Choose a game to replay it.", "order=newest"),
        list("forfeits.html", "Forfeits", "Choose a game to see where it broke off.", "order=newest&result=forfeit"),
    ]);
    pages.extend(layout.entries.iter().map(|(name, versions)| league.entry(name, versions)));
    Ok(pages)
}

impl League<'_> {
    fn index(&self, games: u64) -> Markup {
        let ratings = Vec::from_iter(self.standings.iter().filter_map(rating));
        let rows = html! {
            @for (rank, version) in (1..).zip(&self.standings) {
                tr {
                    th scope="row" {
                        small { (rank) } " " (self.layout.entry_link(INDEX, &version.entry))
                        @if version.is_reference { " " small { "reference" } }
                    }
                    (elo_cell(version))
                    @match rating(version) { Some(own) => (interval(own, &ratings)), None => td {} }
                    (results(version, &href(INDEX, &self.layout.entry_page(&version.entry))))
                }
            }
        };
        let course = |leader: &Version| {
            let mut past = Vec::from_iter(self.layout.entries[&*leader.entry].iter().flat_map(|it| self.past(it)));
            past.sort_by_key(|past| past.games);
            Series { errors: Vec::new(), ..series(leader.entry.clone(), past.into_iter()) }
        };
        html! {
            p { (self.standings.len()) " entries, " (count(games)) " games" }
            h2 { "Standings" }
            (table(&[&["Entry", "Elo", "Interval"], &RESULT_HEADS[1..]].concat(), &rows))
            p { small {
                "Elo is measured from the average of the others, and each ± spans a 95 % interval. "
                "Only games between current versions count."
            } }
            (self.layout.absent())
            @if !self.history.is_empty() {
                h2 { "Ratings over time" @if self.standings.len() > PLOTTED { ": the first " (PLOTTED) } }
                (plot("Elo", self.standings.iter().take(PLOTTED).map(course).collect()))
            }
            (self.layout.conditions())
        }
    }

    fn cross(&self) -> Markup {
        let names = Vec::from_iter(self.standings.iter().map(|version| &*version.entry));
        crosstable(&names, |row, column| {
            let link = viewer::link(self.places[names[row]], self.places[names[column]]);
            (self.against(&self.standings[row], &self.standings[column]), format!("games.html{link}"))
        })
    }

    fn entry(&self, name: &str, versions: &[&Version]) -> (String, String) {
        let (page, place) = (self.layout.entry_page(name), self.places[name]);
        let standing = (1..).zip(&self.standings).find(|(_, version)| version.entry == name);
        let label = |version: &Version| format!("v{}", version.number);
        let played = versions.iter().rev().filter(|version| version.effort.moves > 0);
        let efforts = Vec::from_iter(played.map(|version| summary::thinking(&label(version), &version.effort)));
        let rated = versions.iter().filter(|version| self.history.contains_key(&version.id));
        let courses = Vec::from_iter(rated.map(|version| series(label(version), self.past(version))));
        let live = html! {
            @if let Some((rank, _)) = standing { p { "Place " (rank) " of " (self.standings.len()) } }
            (entry::notice(versions))
            (entry::versions(versions, self.logs, &RESULT_HEADS, |it| html! { (elo_cell(it)) (results(it, "")) }))
            @if !efforts.is_empty() { h2 { "Time and memory" } (thinking("Version", &efforts)) }
            @if !courses.is_empty() { h2 { "Rating over time" } (plot("Elo, with its 95 % interval", courses)) }
            h2 { "Games" }
        };
        let met = standing.iter().flat_map(|(_, own)| self.standings.iter().map(|it| (it, self.against(own, it))));
        let rows = html! {
            @for (opponent, record) in met.filter(|(_, record)| *record != [0; 3]) {
                tr {
                    th scope="row" { (self.layout.entry_link(&page, &opponent.entry)) }
                    td { a href=(viewer::link(place, self.places[&*opponent.entry])) { (percent(record)) } }
                    @for games in record { td { (count(games)) } }
                }
            }
        };
        let heads = ["Opponent", "Score against it", "Wins", "Draws", "Losses"];
        let after = html! { @if !rows.0.is_empty() { h2 { "Opponents" } (table(&heads, &rows)) } };
        let games = viewer::games(self.library, REPLAYS, &format!("order=newest&bot={place}"));
        self.layout.page(&page, name, [live, games, after])
    }

    fn against(&self, version: &Version, opponent: &Version) -> Record {
        record(self.crosstable.get(&[version.id, opponent.id]).copied().unwrap_or_default())
    }

    fn past(&self, version: &Version) -> impl Iterator<Item = &PastRating> + use<'_> {
        self.history.get(&version.id).into_iter().flatten()
    }
}

fn rating(version: &Version) -> Option<Rating> {
    Some(Rating { elo: version.elo?, error: version.elo_error? })
}

fn record(Results { wins, draws, losses }: Results) -> Record {
    [wins, draws, losses]
}

fn elo_cell(version: &Version) -> Markup {
    html! { td { @match rating(version) { Some(rating) => (elo(rating)), None => "–" } } }
}

/// The cells after the Elo. `page` leads to the entry's page.
fn results(version: &Version, page: &str) -> Markup {
    html! {
        td { (percent(record(version.results))) }
        @for games in [version.results.games()].into_iter().chain(record(version.results)) { td { (count(games)) } }
        td { @if version.forfeits == 0 { "0" } @else { a href={ (page) "#result=forfeit" } { (count(version.forfeits)) } } }
    }
}

fn series<'a>(name: String, past: impl Iterator<Item = &'a PastRating>) -> Series {
    let (points, errors) = past.map(|past| ((past.games as f64, past.elo), past.elo_error)).unzip();
    Series { name, points, errors }
}

fn plot(y_title: &str, series: Vec<Series>) -> Markup {
    let (x_title, y_title) = ("Games in the season".to_owned(), y_title.to_owned());
    Plot { x_title, y_title, series, levels: Vec::new(), unsettled: 0.1 }.markup()
}
