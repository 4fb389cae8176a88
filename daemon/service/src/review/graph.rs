//! The graphs of a review's page, as SVG.

use maud::{Markup, html};
use spielwerk_protocol::{Color, MoveVerdict};

use super::{trend::Trend, words};

const WIDTH: f64 = 900.0;
const HEIGHT: f64 = 220.0;
/// The room for the labels at the left, and for a dot at the other edges.
const LEFT: f64 = 56.0;
const EDGE: f64 = 12.0;
/// Without dice the graph ends at a lead of so many units.
const LEAD: f64 = 3.0;

/// Where the point of this index stands, at a height from 0 to 1.
fn place(index: usize, count: usize, height: f64) -> (f64, f64) {
    let x = LEFT + (WIDTH - LEFT - EDGE) * (index as f64 + 0.5) / count as f64;
    (x.round(), (EDGE + (HEIGHT - 2.0 * EDGE) * (1.0 - height)).round())
}

fn path(points: impl Iterator<Item = (f64, f64)>) -> String {
    points.map(|(x, y)| format!("{x},{y} ")).collect()
}

/// `labels` are those of the bottom, the middle and the top.
fn frame(title: &str, labels: [String; 3], content: &Markup) -> Markup {
    html! {
        div.scroll { svg.graph viewBox={ "0 0 " (WIDTH) " " (HEIGHT) } role="img" aria-label=(title) {
            @for (label, height) in labels.iter().zip([0.0, 0.5, 1.0]) {
                @let y = place(0, 1, height).1;
                line.grid x1=(LEFT) x2=(WIDTH - EDGE) y1=(y) y2=(y) {}
                text x=(LEFT - 8.0) y=(y + 4.0) text-anchor="end" { (label) }
            }
            (content)
        } }
        p.caption { (title) }
    }
}

/// White's standing after each move. A marked move is a dot that links to `#ANCHOR-PLY`.
pub(super) fn evaluation(moves: &[MoveVerdict], white: &str, anchor: &str) -> Markup {
    let height = |verdict: &MoveVerdict| {
        let chance = verdict.match_chance.or(verdict.probabilities.as_ref().map(|chances| chances.win));
        let own = chance.unwrap_or(0.5 + verdict.score.clamp(-LEAD, LEAD) / (2.0 * LEAD));
        if verdict.side == Color::White { own } else { 1.0 - own }
    };
    let points: Vec<(f64, f64)> = moves.iter().enumerate().map(|(at, it)| place(at, moves.len(), height(it))).collect();
    let (Some(first), Some((start, _)), Some((end, _))) = (moves.first(), points.first(), points.last()) else {
        return html! {};
    };
    let (title, labels) = match (first.match_chance, &first.probabilities) {
        (Some(_), _) => (format!("The chance that {white} wins the match"), ["0 %", "50 %", "100 %"]),
        (None, Some(_)) => (format!("The chance that {white} wins the game"), ["0 %", "50 %", "100 %"]),
        (None, None) => (format!("The score of {white}, who has White"), ["-3", "0", "+3"]),
    };
    let middle = place(0, 1, 0.5).1;
    let content = html! {
        polygon.area points=(path([(*start, middle)].into_iter().chain(points.iter().copied()).chain([(*end, middle)]))) {}
        polyline.curve points=(path(points.iter().copied())) {}
        @for (verdict, (x, y)) in moves.iter().zip(&points).filter(|(verdict, _)| !verdict.mark.is_empty()) {
            a href={ "#" (anchor) "-" (verdict.ply) } {
                circle class=[words::kind_of_mark(&verdict.mark)] cx=(x) cy=(y) r="6" {
                    title { (verdict.played) (verdict.mark) " " (words::criticism(verdict)) }
                }
            }
        }
    };
    frame(&title, labels.map(str::to_owned), &content)
}

/// Each file's rating as a dot, and the running rating as a line.
pub(super) fn trend(Trend { files, .. }: &Trend) -> Markup {
    let ratings: Vec<f64> = files.iter().map(|point| point.performance.rating.unwrap_or_default()).collect();
    let top = 10.0 * (ratings.iter().copied().fold(1.0, f64::max) / 10.0).ceil();
    let at = |index: usize, rating: f64| place(index, files.len(), rating / top);
    let content = html! {
        polyline.curve points=(path(files.iter().enumerate().map(|(index, point)| at(index, point.running_rating)))) {}
        @for (index, (point, rating)) in files.iter().zip(&ratings).enumerate() {
            @let (x, y) = at(index, *rating);
            circle.file cx=(x) cy=(y) r="4" { title { (point.file) " " (point.date) ": " (format!("{rating:.1}")) } }
        }
    };
    let title = "The rating in each file, oldest first, and over the last ten. Lower is better.";
    frame(title, [0.0, top / 2.0, top].map(|rating| rating.to_string()), &content)
}
