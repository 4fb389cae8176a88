//! `NAME.HTM`: one file with no scripts and nothing to fetch.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::content::Report;
use crate::Row;
use crate::goals::NEGLIGIBLE;
use crate::odds::Pairing;

const GRID_CLUBS: usize = 16;

pub(super) fn page(report: &Report) -> String {
    let words = report.words;
    let page = html! {
        (DOCTYPE)
        html lang=(words.code) {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (report.title) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                header {
                    @if report.title != words.tournament { p.kicker { (words.tournament) } }
                    h1 { (report.title) }
                    ul { @for fact in report.facts() { li { (fact) } } }
                }
                main {
                    (standings(report))
                    @if report.table.rows.len() > 1 { (grid(report)) }
                }
                footer { @for line in report.provenance() { p { (line) } } }
            }
        }
    };
    page.into_string() + "\n"
}

fn standings(report: &Report) -> Markup {
    let (words, pair_columns) = (report.words, report.pair_columns());
    let matches = report.table.rounds as f64 * report.tournament.clubs().len().saturating_sub(1) as f64;
    html! {
        section {
            h2 { (words.table) }
            div.scroll tabindex="0" { table.standings {
                thead { tr {
                    th.rank scope="col" { (words.rank) }
                    th.club scope="col" { (words.club) }
                    @if report.tournament.show_lineups() { th.lineup scope="col" title="T-A-V-M-S" { (words.lineup) } }
                    @for (heading, _) in &pair_columns { th scope="col" colspan="2" { (heading) } }
                    th.average scope="col" { (words.points_a_match) }
                } }
                tbody { @for (index, row) in report.table.rows.iter().enumerate() {
                    @let average = row.points[0] / matches.max(1.0);
                    tr.podium[row.rank <= 3 && matches > 0.0] {
                        td.rank { span { (row.rank) } }
                        th.club scope="row" { bdi { (row.name) } }
                        @if let Some(lineup) = row.lineup { td.lineup { (lineup) } }
                        @for (_, pairs) in &pair_columns {
                            td.for { (words.grouped(&pairs[index][0])) }
                            td.against { ": " (words.grouped(&pairs[index][1])) }
                        }
                        td.average {
                            (words.decimal(average, 3))
                            span.bar style={ "--share:" (format!("{:.1}", 50.0 * average)) "%" } {}
                        }
                    }
                } }
            } }
        }
    }
}

fn grid(report: &Report) -> Markup {
    let (words, rows) = (report.words, &report.table.rows);
    let leaders = &rows[..rows.len().min(GRID_CLUBS)];
    html! {
        section {
            h2 { (words.grid) }
            p.note { (words.grid_note) }
            div.scroll tabindex="0" { table.grid {
                thead { tr { td {} @for column in leaders { th scope="col" title=(column.name) { (column.rank) } } } }
                tbody { @for row in leaders { tr {
                    th.club scope="row" { span { (row.rank) } bdi { (row.name) } }
                    @for column in leaders {
                        @if row.club == column.club { td.same {} } @else { (duel(report, row, column)) }
                    }
                } } }
            } }
            p.scale { (words.scale[0]) span {} (words.scale[1]) }
        }
    }
}

fn duel(report: &Report, row: &Row, column: &Row) -> Markup {
    let (words, rules) = (report.words, report.tournament.rules());
    let sides = [row, column].map(|row| rules.side(report.tournament.clubs()[row.club].lineup));
    let odds = Pairing::default().set(rules, sides, NEGLIGIBLE).odds();
    let percent = 50.0 * odds.points()[0];
    let outcomes = words.outcomes.iter().zip([odds.win, odds.draw, odds.loss]);
    let outcomes: Vec<_> = outcomes.map(|(name, share)| format!("{name} {:.0} %", 100.0 * share)).collect();
    html! {
        td class=(if percent < 50.0 { "loses" } else { "wins" })
            style={ "--lead:" (format!("{:.2}", (percent - 50.0).abs() / 50.0)) }
            title={ (row.name) " – " (column.name) ": " (outcomes.join(", ")) } { (format!("{percent:.0}")) }
    }
}
