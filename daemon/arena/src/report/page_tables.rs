//! The tables and figures that a match's report and a league's site have in common.

use maud::{Markup, html};
use spielwerk_protocol::Thinking;

use crate::statistics::Rating;

/// Wins, draws and losses.
pub(crate) type Record = [u64; 3];

/// A table that scrolls sideways on a narrow screen.
pub(crate) fn table(heads: &[&str], rows: &Markup) -> Markup {
    html! {
        .scroll tabindex="0" { table { thead { tr { @for head in heads { th scope="col" { (head) } } } } tbody { (rows) } } }
    }
}

/// `cell` gives a row's record against a column, and where its games are listed.
pub(crate) fn crosstable(names: &[&str], cell: impl Fn(usize, usize) -> (Record, String)) -> Markup {
    let is_small = names.len() <= 6;
    html! {
        .scroll.cross tabindex="0" { table {
            thead { tr {
                td {}
                @for (place, name) in (1..).zip(names) { th scope="col" title=(name) { @if is_small { (name) } @else { (place) } } }
            } }
            @for (row, name) in names.iter().enumerate() {
                tr {
                    th scope="row" title=(name) { @if !is_small { small { (row + 1) } " " } (name) }
                    @for (record, link) in (0..names.len()).map(|column| cell(row, column)) {
                        @let [wins, draws, losses] = record;
                        @let counts = format!("+{wins} ={draws} −{losses}");
                        @match share(record) {
                            None => td {},
                            Some(share) => td style=(format!("--share:{share:.2}")) {
                                @if is_small { a href=(link) { (percent(record)) small { (counts) } } }
                                @else { a href=(link) title=(counts) { (format!("{:.0}", 100.0 * share)) } }
                            },
                        }
                    }
                }
            }
        } }
        p { small { "The row's score against the column, in per cent. A cell leads to its games." } }
    }
}

/// What each bot spent. The first column has this head, and the bots' names.
pub(crate) fn thinking(head: &str, bots: &[Thinking]) -> Markup {
    let heads = [head, "Moves", "Mean time", "Longest", "Depth", "Nodes a second", "CPU time", "Peak memory"];
    let rows = html! {
        @for bot in bots {
            tr {
                th scope="row" { (bot.name) }
                td { (count(bot.moves)) }
                @for time in [bot.mean_time, bot.longest_time] { td { (or_dash((bot.moves > 0).then(|| duration(time)))) } }
                td { (or_dash(bot.mean_depth.map(|depth| format!("{depth:.1}")))) }
                td { (or_dash(bot.nodes_per_second.map(count))) }
                td { (or_dash(bot.cpu_time.map(duration))) }
                td { (or_dash(bot.peak_memory.map(|bytes| format!("{:.1} MiB", bytes as f64 / 1_048_576.0)))) }
            }
        }
    };
    table(&heads, &rows)
}

pub(crate) fn elo(Rating { elo, error }: Rating) -> Markup {
    html! { (format!("{:+} ", elo.round() as i64).replace('-', "−")) small { (format!("± {error:.0}")) } }
}

/// A rating's interval as a bar, on a scale that holds `all`.
pub(crate) fn interval(rating: Rating, all: &[Rating]) -> Markup {
    let least = all.iter().map(|other| other.elo - other.error).fold(-1.0, f64::min);
    let most = all.iter().map(|other| other.elo + other.error).fold(1.0, f64::max);
    let [left, width] = [rating.elo - rating.error - least, 2.0 * rating.error].map(|elo| 100.0 * elo / (most - least));
    html! { td.interval { i style=(format!("margin-left:{left:.1}%;width:{width:.1}%")) {} } }
}

pub(crate) fn percent(record: Record) -> String {
    or_dash(share(record).map(|share| format!("{:.1} %", 100.0 * share)))
}

/// With commas between the thousands.
pub(crate) fn count(number: u64) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", count(number / 1000), number % 1000) }
}

fn share([wins, draws, losses]: Record) -> Option<f64> {
    let games = wins + draws + losses;
    (games > 0).then(|| (wins as f64 + draws as f64 / 2.0) / games as f64)
}

fn duration(milliseconds: f64) -> String {
    match milliseconds {
        ..1.0 => format!("{:.0} µs", 1000.0 * milliseconds),
        1.0..1000.0 => format!("{milliseconds:.1} ms"),
        1000.0..3_600_000.0 => format!("{:.1} s", milliseconds / 1000.0),
        _ => format!("{:.1} h", milliseconds / 3_600_000.0),
    }
}

fn or_dash(text: Option<String>) -> String {
    text.unwrap_or_else(|| "–".to_owned())
}
