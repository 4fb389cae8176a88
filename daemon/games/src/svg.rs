//! The few shapes that board pictures are made of.

use std::fmt::Display;

#[derive(Default)]
pub(crate) struct Svg(String);

impl Svg {
    /// Any element, written out. It must hold no user's text.
    pub(crate) fn element(&mut self, markup: impl Display) {
        self.0 += &markup.to_string();
    }

    pub(crate) fn rect(&mut self, (x, y): (usize, usize), (width, height): (usize, usize), fill: &str) {
        self.element(format_args!(r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{fill}"/>"#));
    }

    pub(crate) fn circle(&mut self, (x, y): (usize, usize), radius: usize, fill: &str, stroke: &str) {
        self.element(format_args!(
            r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}" stroke="{stroke}" stroke-width="2"/>"#
        ));
    }

    /// A number or a letter, centred on the point.
    pub(crate) fn label(&mut self, (x, y): (usize, usize), size: usize, fill: &str, label: impl Display) {
        self.element(format_args!(
            r#"<text x="{x}" y="{y}" dy=".35em" font-size="{size}" fill="{fill}">{label}</text>"#
        ));
    }

    pub(crate) fn finish(self) -> String {
        self.0
    }
}
