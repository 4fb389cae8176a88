//! The pages of an EVO season.

use maud::{Markup, html};
use spielwerk_protocol::Error;

use super::{
    entry,
    layout::{INDEX, Layout, PLOTTED, Pages, href},
};
use crate::{
    league::store::{Club, Place, Round, Season, Version},
    report::{
        Plot, Series,
        page_tables::{count, table},
    },
};

const PLACE_HEADS: [&str; 3] = ["Line-up", "Points", "Goals"];

pub(super) fn pages(layout: &Layout<'_>, season: &Season, logs: &Pages) -> Result<Pages, Error> {
    let (rounds, clubs) = (season.rounds()?, season.clubs()?);
    let mut pages = Pages::from([
        layout.plain(INDEX, "Standings", index(layout, &rounds, &clubs)),
        layout.plain("forfeits.html", "Forfeits", forfeits(layout, &rounds)),
    ]);
    for round in &rounds {
        let name = round_page(round);
        pages.extend([layout.plain(&name, &format!("Round {}", round.number), places(layout, &name, round))]);
    }
    for (name, versions) in &layout.entries {
        let content = html! {
            @if let Some(place) = clubs.iter().position(|club| club.name == *name) {
                p { "Place " (place + 1) " of " (clubs.len()) }
            }
            (entry::notice(versions))
            (entry::versions(versions, logs, &[], |_| html! {}))
            h2 { "Rounds" }
            (career(&rounds, versions))
        };
        pages.extend([layout.plain(&layout.entry_page(name), name, content)]);
    }
    Ok(pages)
}

fn index(layout: &Layout<'_>, rounds: &[Round], clubs: &[Club]) -> Markup {
    let rows = html! {
        @for (rank, club) in (1..).zip(clubs) {
            tr {
                th scope="row" { small { (rank) } " " (layout.entry_link(INDEX, &club.name)) }
                td { (both(club.points)) } td { (both(club.goals)) } td { (club.rounds) } td { (club.forfeits) }
            }
        }
    };
    let series = clubs.iter().take(PLOTTED).map(|club| course(rounds, &club.name)).collect();
    let plot = Plot { x_title: "Round".to_owned(), y_title: "Points so far".to_owned(), series, ..Plot::default() };
    html! {
        p { (clubs.len()) " entries, " (rounds.len()) @if rounds.len() == 1 { " round" } @else { " rounds" } }
        h2 { "Standings" }
        (table(&["Entry", "Points", "Goals", "Rounds", "Forfeits"], &rows))
        p { small { "Points and goals are for and against, summed over the rounds." } }
        (layout.absent())
        @if let Some(last) = rounds.last() {
            h2 { "Points over the rounds" @if clubs.len() > PLOTTED { ": the first " (PLOTTED) } }
            (plot.markup())
            h2 { "The latest round" }
            (places(layout, INDEX, last))
            h2 { "All rounds" }
            nav aria-label="Rounds" { @for round in rounds { a href=(href(INDEX, &round_page(round))) { (round.number) } } }
        }
        (layout.conditions())
    }
}

fn course(rounds: &[Round], name: &str) -> Series {
    let mut sum = 0;
    let point = |round: &Round| {
        sum += round.places.iter().find(|place| place.name == name).map_or(0, |place| place.points[0]);
        (round.number as f64, sum as f64)
    };
    let points = [(0.0, 0.0)].into_iter().chain(rounds.iter().map(point)).collect();
    Series { name: name.to_owned(), points, errors: Vec::new() }
}

/// A round's table, for the page `from`.
fn places(layout: &Layout<'_>, from: &str, round: &Round) -> Markup {
    let rows = html! {
        @for place in &round.places {
            tr { th scope="row" { small { (place.rank) } " " (layout.entry_link(from, &place.name)) } (cells(place)) }
        }
    };
    html! {
        (table(&[&["Entry"][..], &PLACE_HEADS].concat(), &rows))
        p { small {
            "A line-up is keeper, sweeper, defence, midfield and attack. Played "
            (round.time.strftime("%Y-%m-%d %H:%M UTC."))
        } }
    }
}

/// The rounds of the entry with these versions, newest first.
fn career(rounds: &[Round], versions: &[&Version]) -> Markup {
    let rows = html! {
        @for (round, place) in newest_first(rounds) {
            @if let Some(version) = versions.iter().find(|version| version.id == place.version) {
                tr { (round_cell(round)) td { "v" (version.number) } td { (place.rank) } (cells(place)) }
            }
        }
    };
    table(&[&["Round", "Version", "Place"][..], &PLACE_HEADS].concat(), &rows)
}

fn forfeits(layout: &Layout<'_>, rounds: &[Round]) -> Markup {
    let rows = html! {
        @for (round, place) in newest_first(rounds) {
            @if let Some(cause) = &place.forfeit {
                tr { (round_cell(round)) td { (layout.entry_link("forfeits.html", &place.name)) } td.words { (cause) } }
            }
        }
    };
    if rows.0.is_empty() {
        html! { p { "Nobody has forfeited a round." } }
    } else {
        table(&["Round", "Entry", ""], &rows)
    }
}

fn newest_first(rounds: &[Round]) -> impl Iterator<Item = (&Round, &Place)> {
    rounds.iter().rev().flat_map(|round| round.places.iter().map(move |place| (round, place)))
}

fn cells(place: &Place) -> Markup {
    html! {
        @match &place.forfeit {
            Some(cause) => td.words.forfeit { "Forfeit: " (cause) },
            None => td { (Vec::from_iter(place.lineup.iter().flatten().map(u32::to_string)).join("-")) },
        }
        td { (both(place.points)) }
        td { (both(place.goals)) }
    }
}

fn round_cell(round: &Round) -> Markup {
    html! { th scope="row" { a href=(round_page(round)) { (round.number) } } }
}

fn round_page(round: &Round) -> String {
    format!("round-{}.html", round.number)
}

/// For and against.
fn both([own, others]: [u64; 2]) -> String {
    format!("{} : {}", count(own), count(others))
}
