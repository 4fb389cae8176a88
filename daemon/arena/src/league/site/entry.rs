//! What an entry's page has in every kind of league, and its logs.

use maud::{Markup, html};
use spielwerk_protocol::Error;

use super::layout::{Layout, Pages, absence, log_page};
use crate::{
    league::store::{Season, Version},
    report::page_tables::table,
};

/// A page for each log, if the organiser publishes them.
pub(super) fn logs(layout: &Layout<'_>, season: &Season) -> Result<Pages, Error> {
    let mut pages = Pages::new();
    for version in layout.entries.values().flatten() {
        let Some(log) = season.published_log(version)? else { continue };
        let name = log_page(version.id);
        let content = html! { p { "Back to " (layout.entry_link(&name, &version.entry)) } pre { (log) } };
        pages.extend([layout.plain(&name, &format!("The log of {} v{}", version.entry, version.number), content)]);
    }
    Ok(pages)
}

/// Says so if the entry does not play.
pub(super) fn notice(versions: &[&Version]) -> Markup {
    html! { @if let Some(reason) = absence(versions) { p.verdict.failed { strong { "Left out: " } (reason) } } }
}

/// The versions, newest first. `cells` gives those under the `heads`.
pub(super) fn versions(
    versions: &[&Version],
    logs: &Pages,
    heads: &[&str],
    cells: impl Fn(&Version) -> Markup,
) -> Markup {
    let rows = html! {
        @for version in versions.iter().rev() {
            tr {
                th scope="row" { "v" (version.number) @if version.is_current { " " small { "current" } } }
                (cells(version))
                td { (version.arrived.strftime("%Y-%m-%d %H:%M")) }
                td { (version.kind) }
                td { code title=(version.digest) { (String::from_iter(version.digest.chars().take(8))) } }
                td.words[version.problem.is_some()] {
                    @if let Some(problem) = &version.problem { (problem) " " }
                    @if logs.contains_key(&log_page(version.id)) { a href=(log_page(version.id)) { "Log" } }
                }
            }
        }
    };
    html! { h2 { "Versions" } (table(&[&["Version"], heads, &["Arrived (UTC)", "Kind", "Build", ""]].concat(), &rows)) }
}
