//! A match's course as a picture: the log-likelihood ratio if there is a test, and else the ratings.

use maud::{Markup, html};

use crate::tally::{Sample, Tally};

const WIDTH: f64 = 900.0;
const HEIGHT: f64 = 320.0;
const LEFT: f64 = 56.0;
const RIGHT: f64 = WIDTH - 30.0;
const TOP: f64 = 12.0;
const BOTTOM: f64 = HEIGHT - 28.0;

pub(super) fn color(bot: usize) -> &'static str {
    ["#2f74c0", "#e0832b", "#2f9e6e", "#c8483c", "#8a63c7", "#c9a227", "#d269a8", "#7b8794"][bot % 8]
}

pub(super) fn plot(tally: &Tally) -> Markup {
    let last = tally.sample();
    let samples: Vec<&Sample> =
        tally.samples().iter().filter(|sample| sample.pairs < last.pairs).chain([&last]).collect();
    let curve = |value: &dyn Fn(&Sample) -> f64| {
        samples.iter().map(|sample| (2.0 * sample.pairs as f64, value(sample))).collect()
    };
    let bounds: Vec<f64> = tally.sprt().iter().flat_map(|sprt| [sprt.lower, sprt.upper]).collect();
    let curves: Vec<Vec<(f64, f64)>> = match (last.llr, last.ratings.len()) {
        (Some(_), _) => vec![curve(&|sample| sample.llr.unwrap_or(0.0))],
        (None, bots) => (0..bots).map(|bot| curve(&|sample| sample.ratings[bot].elo)).collect(),
    };

    // The first few games swing wildly, and would flatten the rest.
    let settled = curves.iter().flat_map(|curve| &curve[curve.len() / 10..]).map(|&(_, value)| value);
    let (least, most) = settled
        .chain(bounds.iter().copied())
        .fold((-1.0, 1.0), |(least, most), value| (value.min(least), value.max(most)));
    let (least, most, games) =
        (least - 0.08 * (most - least), most + 0.08 * (most - least), (2 * last.pairs).max(2) as f64);
    let x = |game: f64| (LEFT + (RIGHT - LEFT) * game / games).round();
    let y = |value: f64| (BOTTOM - (BOTTOM - TOP) * (value.clamp(least, most) - least) / (most - least)).round();
    html! {
        svg viewBox={ "0 0 " (WIDTH) " " (HEIGHT) } role="img" aria-label="The course of the match" {
            @for value in ticks(least, most) {
                line.grid x1=(LEFT) x2=(RIGHT) y1=(y(value)) y2=(y(value)) {}
                text x=(LEFT - 8.0) y=(y(value) + 4.0) text-anchor="end" { (value) }
            }
            @for game in ticks(0.0, games) { text x=(x(game)) y=(HEIGHT - 6.0) text-anchor="middle" { (game) } }
            @for &bound in &bounds { line.bound x1=(LEFT) x2=(RIGHT) y1=(y(bound)) y2=(y(bound)) {} }
            @for (bot, curve) in curves.iter().enumerate() {
                @let points: Vec<String> = curve.iter().map(|&(game, value)| format!("{},{}", x(game), y(value))).collect();
                polyline points=(points.join(" ")) fill="none" stroke=(color(bot)) stroke-width="2" stroke-linejoin="round" {
                    title { (tally.plan().bots[bot].name()) }
                }
            }
        }
    }
}

/// Up to eight round whole numbers in the range.
fn ticks(least: f64, most: f64) -> impl Iterator<Item = f64> {
    let mut steps = (0..19).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10f64.powi(power)));
    let step = steps.find(|step| (most - least) / step <= 8.0).unwrap_or(most - least);
    ((least / step).ceil() as i64..=(most / step).floor() as i64).map(move |count| count as f64 * step)
}
