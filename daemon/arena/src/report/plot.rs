//! A line chart with a legend and axis titles. It takes the width that it gets, and its text keeps its size.

use maud::{Markup, html};

const COLORS: [&str; 10] =
    ["#2f74c0", "#e0832b", "#2f9e6e", "#d0493c", "#8a63c7", "#b8960f", "#d269a8", "#7b8794", "#1aa3b8", "#96603a"];
/// What tells two series of one colour apart.
const DASHES: [&str; 4] = ["none", "8 4", "2 4", "10 4 2 4"];

#[derive(Clone, Debug, Default)]
pub struct Plot {
    pub x_title: String,
    pub y_title: String,
    pub series: Vec<Series>,
    /// Dashed horizontal lines, each with its name.
    pub levels: Vec<(String, f64)>,
    /// The share of each series, from its start, that may leave the picture. Early estimates swing wildly, and would
    /// flatten the rest.
    pub unsettled: f64,
}

#[derive(Clone, Debug, Default)]
pub struct Series {
    pub name: String,
    /// As (x, y), from left to right.
    pub points: Vec<(f64, f64)>,
    /// Half the height of a band around each point; empty for no band.
    pub errors: Vec<f64>,
}

impl Plot {
    /// A figure for a page made by [`document`](super::document).
    pub fn markup(&self) -> Markup {
        let xs = self.series.iter().flat_map(|series| &series.points).map(|&(x, _)| x);
        let settled = self.series.iter().flat_map(|series| {
            let skipped = (series.points.len() as f64 * self.unsettled) as usize;
            series.edge(-1.0).skip(skipped).chain(series.edge(1.0).skip(skipped)).map(|(_, y)| y)
        });
        let x = Axis::over(xs.chain([0.0, 1.0]), 0.0);
        let y = Axis::over(settled.chain(self.levels.iter().map(|&(_, level)| level)), 0.08);
        let (across, down) = (|value| format!("{:.2}%", x.percent(value)), |value| 100.0 - y.percent(value));
        let path = |points: &mut dyn Iterator<Item = (f64, f64)>| {
            let points = points.filter(|(x, y)| x.is_finite() && y.is_finite());
            String::from_iter(points.map(|point| format!("{:.2},{:.2} ", x.percent(point.0), down(point.1))))
        };
        html! {
            figure.plot {
                .y-title { (self.y_title) }
                svg role="img" aria-label={ (self.y_title) " over " (self.x_title) } {
                    @for (value, label) in y.ticks(7.0) {
                        @let height = format!("{:.2}%", down(value));
                        line.grid x2="100%" y1=(height) y2=(height) {}
                        text x="-8" y=(height) dy=".35em" text-anchor="end" { (label) }
                    }
                    @for (value, label) in x.ticks(6.0) {
                        text x=(across(value)) y="100%" dy="1.4em" text-anchor="middle" { (label) }
                    }
                    @for (name, level) in &self.levels {
                        @let height = format!("{:.2}%", down(*level));
                        line.level x2="100%" y1=(height) y2=(height) {}
                        text x="4" y=(height) dy="-.4em" { (name) }
                    }
                    svg viewBox="0 0 100 100" preserveAspectRatio="none" {
                        @for (index, series) in self.series.iter().enumerate() {
                            @let (color, dashes) = pen(index);
                            @if !series.errors.is_empty() {
                                polygon fill=(color) points=(path(&mut series.edge(1.0).chain(series.edge(-1.0).rev()))) {}
                            }
                            polyline stroke=(color) stroke-dasharray=(dashes) points=(path(&mut series.edge(0.0))) {
                                title { (series.name) }
                            }
                        }
                    }
                    @for (index, series) in self.series.iter().enumerate() {
                        @if let Some(&(last, value)) = series.points.last().filter(|(_, y)| y.is_finite()) {
                            circle cx=(across(last)) cy=(format!("{:.2}%", down(value))) r="3" fill=(pen(index).0) {}
                        }
                    }
                }
                .x-title { (self.x_title) }
                ul.legend {
                    @for (index, series) in self.series.iter().enumerate() {
                        @let (color, dashes) = pen(index);
                        li { svg { line x2="100%" y1="50%" y2="50%" stroke=(color) stroke-dasharray=(dashes) {} } (series.name) }
                    }
                }
            }
        }
    }
}

impl Series {
    /// The line itself for 0, and the band's lower and upper edges for -1 and 1.
    fn edge(&self, side: f64) -> impl DoubleEndedIterator<Item = (f64, f64)> {
        let error = |index| self.errors.get(index).copied().unwrap_or(0.0);
        self.points.iter().enumerate().map(move |(index, &(x, y))| (x, y + side * error(index)))
    }
}

fn pen(index: usize) -> (&'static str, &'static str) {
    (COLORS[index % COLORS.len()], DASHES[index / COLORS.len() % DASHES.len()])
}

struct Axis {
    least: f64,
    most: f64,
}

impl Axis {
    /// The range of the values, with a `margin` of that share at each end.
    fn over(values: impl Iterator<Item = f64>, margin: f64) -> Self {
        let ranges = values.filter(|value| value.is_finite()).map(|value| (value, value));
        let (least, most) = ranges.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
        let margin = if most - least > 1e-9 * most.abs().max(1.0) { margin * (most - least) } else { 1.0 };
        Self { least: least - margin, most: most + margin }
    }

    fn percent(&self, value: f64) -> f64 {
        100.0 * (value - self.least) / (self.most - self.least)
    }

    /// Round values in the range, with at most so many steps between them, and their labels.
    fn ticks(&self, steps: f64) -> impl Iterator<Item = (f64, String)> {
        let least_step = (self.most - self.least) / steps;
        let power = 10f64.powf(least_step.log10().floor());
        let step = power * [1.0, 2.0, 5.0].into_iter().find(|digit| digit * power >= least_step).unwrap_or(10.0);
        let (unit, suffix) = match step {
            1e6.. => (1e6, "M"),
            1e3.. => (1e3, "k"),
            _ => (1.0, ""),
        };
        let digits = (-step.log10()).ceil().max(0.0) as usize;
        let label = move |value: f64| match value {
            0.0 => "0".to_owned(),
            _ => format!("{:.digits$}{suffix}", value / unit).replace('-', "−"),
        };
        let counts = (self.least / step).ceil() as i64..=(self.most / step).floor() as i64;
        counts.map(move |count| count as f64 * step).map(move |value| (value, label(value)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_are_round_at_every_scale() {
        let labels = |least, most| Vec::from_iter(Axis { least, most }.ticks(5.0).map(|(_, label)| label)).join(" ");
        assert_eq!(labels(-0.013, 0.031), "−0.01 0 0.01 0.02 0.03");
        assert_eq!(labels(0.0, 70.0), "0 20 40 60");
        assert_eq!(labels(0.0, 900_000.0), "0 200k 400k 600k 800k");
    }

    #[test]
    fn flat_empty_and_broken_series_are_drawn() {
        for points in [vec![], vec![(0.0, 5.0)], vec![(0.0, 5.0), (9.0, 5.0)], vec![(1.0, f64::NAN)]] {
            let series = vec![Series { name: "<b>".to_owned(), points, errors: Vec::new() }];
            let drawn = Plot { series, ..Plot::default() }.markup().into_string();
            assert!(!drawn.contains("NaN") && !drawn.contains("inf") && drawn.contains("&lt;b&gt;"), "{drawn}");
        }
    }
}
