//! The plot of a run: its loss and its strength, generation by generation.

use crate::checkpoint::Generation;

const OPENING: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" class="spielwerk-training" "#;
/// The edges of each panel's area for data.
const LEFT: f64 = 70.0;
const RIGHT: f64 = 690.0;
const HEIGHT: f64 = 170.0;

/// A generation, a value, and half of the value's 95 % interval.
type Point = (f64, f64, f64);

pub(crate) fn is_ours(file: &[u8]) -> bool {
    file.starts_with(OPENING.as_bytes())
}

pub(crate) fn svg(game: &str, generations: &[Generation]) -> String {
    let loss: Vec<Point> = generations.iter().map(|done| (done.generation.into(), done.loss, 0.0)).collect();
    let (mut strength, mut sum, mut variance) = (vec![(0.0, 0.0, 0.0)], 0.0, 0.0);
    for Generation { generation, against_previous: margin, .. } in generations {
        (sum, variance) = (sum + margin.points_per_game, variance + margin.standard_error.powi(2));
        strength.push(((*generation).into(), sum, 1.96 * f64::sqrt(variance)));
    }
    let panels = [
        panel("Loss: the mean squared error on new games", &loss, 70.0, "#b45309"),
        panel(
            "Strength: points a game gained over each last generation, summed, with a 95 % band",
            &strength,
            310.0,
            "#1d4ed8",
        ),
    ];
    format!(
        r##"{OPENING}viewBox="0 0 720 530" font-family="sans-serif" font-size="12" fill="#222">
<rect width="720" height="530" fill="#fff"/>
<text x="{LEFT}" y="28" font-size="17" font-weight="bold">Training {game}</text>
{}<text x="380" y="520" text-anchor="middle">generation</text>
</svg>
"##,
        panels.concat()
    )
}

fn panel(title: &str, points: &[Point], top: f64, colour: &str) -> String {
    let last = points.last().map_or(1.0, |point| point.0);
    let (low, high) = points.iter().fold((0.0, 1e-6), |(low, high): (f64, f64), (_, value, error)| {
        (low.min(value - error), high.max(value + error))
    });
    let step = round_step((high - low) / 5.0);
    let (first_line, last_line) = ((low / step).floor() as i32, (high / step).ceil() as i32);
    let x = |generation: f64| LEFT + (RIGHT - LEFT) * generation / last;
    let y = |value: f64| top + HEIGHT * (f64::from(last_line) - value / step) / f64::from(last_line - first_line);

    let mut lines = vec![format!(r#"<text x="{LEFT}" y="{}" font-size="13">{title}</text>"#, top - 12.0)];
    let digits = (-step.log10().floor()).max(0.0) as usize;
    for value in (first_line..=last_line).map(|line| f64::from(line) * step) {
        lines.push(format!(r##"<path d="M{LEFT} {:.1}H{RIGHT}" stroke="#ddd"/>"##, y(value)));
        lines.push(format!(r#"<text x="62" y="{:.1}" text-anchor="end">{value:.digits$}</text>"#, y(value) + 4.0));
    }
    for generation in (0..=last as u32).step_by(round_step(last / 10.0).max(1.0) as usize) {
        let (x, y) = (x(generation.into()), top + HEIGHT + 18.0);
        lines.push(format!(r#"<text x="{x:.1}" y="{y}" text-anchor="middle">{generation}</text>"#));
    }
    let curve =
        |way: f64| points.iter().map(move |(at, value, error)| format!("{:.1},{:.1} ", x(*at), y(value + way * error)));
    let (band, line): (String, String) = (curve(1.0).chain(curve(-1.0).rev()).collect(), curve(0.0).collect());
    lines.push(format!(r#"<polygon points="{band}" fill="{colour}" opacity="0.15"/>"#));
    lines.push(format!(r#"<polyline points="{line}" fill="none" stroke="{colour}" stroke-width="2"/>"#));
    let end = points.last().map_or(0.0, |point| point.1);
    lines.push(format!(r#"<circle cx="{RIGHT}" cy="{:.1}" r="3" fill="{colour}"/>"#, y(end)));
    lines.join("\n") + "\n"
}

/// The least of 1, 2, 5, 10 and so on, or of their tenths, that is at least this large.
fn round_step(least: f64) -> f64 {
    let power = 10f64.powf(least.log10().floor());
    [1.0, 2.0, 5.0].into_iter().map(|factor| factor * power).find(|&step| step >= least).unwrap_or(10.0 * power)
}
