//! The two plain-text reports.

use unicode_width::UnicodeWidthStr;

use super::content::Report;

const WIDTH: usize = 100;
const NAME_WIDTH: usize = 50;

/// `NAME.AUS`.
pub(super) fn printed(report: &Report) -> String {
    let (words, rows) = (report.words, &report.table.rows);
    let rank_width = words.rank.len().max(rows.len().to_string().len() + 1);
    let start = |rank: &str, name: &str| {
        format!("{rank:>rank_width$} {name}{}", " ".repeat(NAME_WIDTH.saturating_sub(name.width())))
    };
    let mut lines = vec![start(words.rank, words.club)];
    lines.extend(rows.iter().map(|row| start(&format!("{}.", row.rank), &row.name)));

    let mut columns = Vec::new();
    if report.tournament.show_lineups() {
        let lineups =
            rows.iter().filter_map(|row| row.lineup).map(|lineup| <[u32; 5]>::from(lineup).map(|n| n.to_string()));
        columns.push(aligned(words.lineup, &lineups.collect::<Vec<_>>(), "-"));
    }
    columns.extend(report.pair_columns().iter().map(|(heading, pairs)| aligned(heading, pairs, ":")));

    let used = rank_width + 1 + NAME_WIDTH + columns.iter().map(|column| column[0].len()).sum::<usize>();
    let spare = WIDTH.saturating_sub(used).max(columns.len());
    for (index, column) in columns.iter().enumerate() {
        let gap = " ".repeat((spare + index) / columns.len());
        lines.iter_mut().zip(column).for_each(|(line, cell)| line.extend([&gap, cell].map(String::as_str)));
    }
    let rule = "-".repeat(used + spare);
    lines.insert(1, rule.clone());
    lines.push(rule);
    lines.extend(report.provenance());
    format!("{}\n{}\n\n{}\n", report.title, report.facts().join(", "), lines.join("\n"))
}

/// A heading and its cells, all of one width, with the cells' separators below each other.
fn aligned<const PARTS: usize>(heading: &str, cells: &[[String; PARTS]], separator: &str) -> Vec<String> {
    let widths: [usize; PARTS] =
        std::array::from_fn(|part| cells.iter().map(|cell| cell[part].len()).max().unwrap_or(0));
    let joined = cells.iter().map(|cell| {
        cell.iter().zip(widths).map(|(part, width)| format!("{part:>width$}")).collect::<Vec<_>>().join(separator)
    });
    let width = heading.len().max(widths.iter().sum::<usize>() + PARTS - 1);
    [heading.to_owned()].into_iter().chain(joined).map(|cell| format!("{cell:>width$}")).collect()
}

/// `NAME.TAB`. For and against have a column each, because a spreadsheet takes `12:10` for a time of day.
pub(super) fn tabbed(report: &Report) -> String {
    let (words, pair_columns) = (report.words, report.pair_columns());
    let mut headings = vec![words.rank.to_owned(), words.club.to_owned()];
    headings.extend(report.tournament.show_lineups().then(|| words.lineup.to_owned()));
    for (heading, _) in &pair_columns {
        headings.extend(words.for_and_against.map(|side| format!("{heading} {side}")));
    }
    let mut text = headings.join("\t") + "\n";
    for (index, row) in report.table.rows.iter().enumerate() {
        let mut cells = vec![row.rank.to_string(), inert(&row.name)];
        cells.extend(row.lineup.map(|lineup| lineup.to_string()));
        cells.extend(pair_columns.iter().flat_map(|(_, pairs)| pairs[index].clone()));
        text += &(cells.join("\t") + "\n");
    }
    text
}

/// An opening quote needs the apostrophe as well: an import would strip it, and could bare a formula behind it.
fn inert(name: &str) -> String {
    let risky = name.starts_with(['=', '+', '-', '@', '"', '＝', '＋', '－', '＠']);
    format!("{}{name}", if risky { "'" } else { "" })
}
