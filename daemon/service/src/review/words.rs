//! A review's findings as people read them, in the terminal, in a record and on a page.

use std::collections::BTreeSet;

use spielwerk_games::text::printable;
use spielwerk_protocol::{CubeError, CubeTable, MoveVerdict, Outcome, Performance, Problem};

/// A score, or the proven result.
pub fn score(score: f64, mate_plies: Option<i32>) -> String {
    match mate_plies {
        Some(plies @ 1..) => format!("wins in {plies}"),
        Some(plies) => format!("loses in {}", -plies),
        None => format!("{:+.2}", (score * 100.0).round() / 100.0 + 0.0),
    }
}

/// The scores of the move that was played and of the best. With dice they are points, and have a third decimal.
pub fn scores(verdict: &MoveVerdict) -> [String; 2] {
    [(verdict.score, verdict.mate_plies), (verdict.best_score, verdict.best_mate_plies)].map(|(value, mate_plies)| {
        if verdict.probabilities.is_some() { format!("{value:+.3}") } else { score(value, mate_plies) }
    })
}

/// A line of moves. Those that hold spaces are parted by commas.
pub fn line(moves: &[String]) -> String {
    moves.join(if moves.iter().any(|text| text.contains(' ')) { ", " } else { " " })
}

pub fn outcome(outcome: &Outcome) -> String {
    let result = outcome.winner.map_or("Drawn".to_owned(), |winner| format!("{winner:?} wins"));
    let points = if outcome.points > 1 { format!(" {} points", outcome.points) } else { String::new() };
    format!("{result}{points} ({})", outcome.reason)
}

pub fn cube_table(table: &CubeTable) -> String {
    let CubeTable { no_double, take, drop, verdict, .. } = table;
    format!("no double {no_double:+.3}, double and take {take:+.3}, double and drop {drop:+.3} ({verdict})")
}

pub fn cube_error(kind: CubeError) -> &'static str {
    match kind {
        CubeError::MissedDouble => "missed double",
        CubeError::MissedCash => "missed cash",
        CubeError::EarlyDouble => "early double",
        CubeError::TooGood => "too good to double",
        CubeError::WrongTake => "wrong take",
        CubeError::WrongDrop => "wrong drop",
        CubeError::MissedBeaver => "missed beaver",
        CubeError::WrongBeaver => "wrong beaver",
        _ => "cube error",
    }
}

/// `None` for a mark that no review gives.
pub(super) fn kind_of_mark(mark: &str) -> Option<&'static str> {
    match mark {
        "??" => Some("blunder"),
        "?" => Some("mistake"),
        "?!" => Some("inaccuracy"),
        _ => None,
    }
}

/// What went wrong with a move that has a mark.
pub fn criticism(verdict: &MoveVerdict) -> String {
    let kind = kind_of_mark(&verdict.mark).unwrap_or_default();
    let [own, best] = scores(verdict);
    let cube_error = verdict.cube_error.map(|kind| format!(", {}", cube_error(kind))).unwrap_or_default();
    format!("{kind}{cube_error}: {own}, best {} {best}", verdict.bestmove)
}

pub fn solution(problem: &Problem) -> String {
    let score = score(problem.score, problem.mate_plies);
    match (&problem.cube, problem.side) {
        (Some(table), _) => format!("{}: {}", line(&problem.pv), cube_table(table)),
        (None, Some(side)) if problem.bestmove.is_some() => format!("{side:?} {score}: {}", line(&problem.pv)),
        (None, side) => format!("{:?} {score} before the throw", side.unwrap_or_default()),
    }
}

/// A table of the players, headings first. Up to four get a column each, and more a row each. Measures that apply to
/// nobody are left out.
pub fn summary(players: &[Performance]) -> Vec<Vec<String>> {
    let mut rows: Vec<Vec<String>> = Vec::new();
    let mut row = |label: &str, cell: &dyn Fn(&Performance) -> Option<String>| {
        let cells: Vec<Option<String>> = players.iter().map(cell).collect();
        if cells.iter().any(Option::is_some) {
            rows.push([label.to_owned()].into_iter().chain(cells.into_iter().map(Option::unwrap_or_default)).collect());
        }
    };
    let percent = |chance: f64| format!("{:+.1} %", 100.0 * chance);
    row("", &|it| Some(printable(&it.name)));
    row("Rating (lower is better)", &|it| it.rating.map(|rating| format!("{rating:.1}")));
    row("Grade", &|it| it.grade.clone());
    row("Decisions", &|it| Some(it.decisions.to_string()));
    row("Inaccuracies ?!", &|it| Some(it.inaccuracies.to_string()));
    row("Mistakes ?", &|it| Some(it.mistakes.to_string()));
    row("Blunders ??", &|it| Some(it.blunders.to_string()));
    row("Lost in play", &|it| it.play_cost.map(|cost| format!("{cost:.3}")));
    row("Lost with the cube", &|it| it.cube_cost.map(|cost| format!("{cost:.3}")));
    let kinds: BTreeSet<CubeError> =
        players.iter().flat_map(|it| it.cube_errors.iter().flatten()).map(|(kind, _)| *kind).collect();
    for kind in kinds {
        let errors =
            |it: &Performance| it.cube_errors.as_ref()?.get(&kind).map(|it| format!("{} for {:.3}", it.count, it.cost));
        row(&format!("  {}", cube_error(kind)), &errors);
    }
    row("Error rate", &|it| error_rate(it).map(|rate| format!("{rate:.1}")));
    row("Points", &|it| Some(format!("{:+}", it.points)));
    row("Luck in points", &|it| it.luck.map(|luck| format!("{luck:+.3}")));
    // The games of a match have their result without luck in the rows below.
    let has_matches = players.iter().any(|it| it.match_result.is_some());
    let label = if has_matches { "Points without luck, in money games" } else { "Points without luck" };
    row(label, &|it| it.adjusted_points.map(|points| format!("{points:+.3}")));
    row("Match chance lost by errors", &|it| it.match_cost.map(|cost| format!("{:.1} %", 100.0 * cost)));
    row("Match chance from luck", &|it| it.match_luck.map(percent));
    row("Match result", &|it| it.match_result.map(percent));
    row("Match result without luck", &|it| it.match_adjusted.map(percent));
    if players.len() <= 4 {
        return rows;
    }
    (0..=players.len()).map(|column| rows.iter().map(|row| row[column].clone()).collect()).collect()
}

/// With dice, all that was lost, in thousandths of a point for each play that had an alternative.
pub fn error_rate(player: &Performance) -> Option<f64> {
    player.plays.filter(|&plays| plays > 0).map(|plays| 1000.0 * player.cost / plays as f64)
}
