//! A position as shapes at places, so that a replay stores each shape once and, for each move, only what has changed.

use std::{
    collections::BTreeMap,
    hash::{DefaultHasher, Hash, Hasher},
};

use crate::svg::Svg;

/// A shape, by its index, with its top left corner at a point. The board and its lettering lie at the origin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Sprite {
    pub shape: usize,
    pub at: (usize, usize),
}

/// The picture of one position after another under the same rules. It keeps the shapes of the earlier ones.
#[derive(Default)]
pub struct Picture {
    size: (usize, usize),
    shapes: Vec<String>,
    /// The shapes' indices by the hashes of their keys.
    known: BTreeMap<u64, usize>,
    sprites: Vec<Sprite>,
}

impl Picture {
    /// The width and the height.
    pub fn size(&self) -> (usize, usize) {
        self.size
    }

    /// The SVG markup of every shape so far, in the order of first use.
    pub fn shapes(&self) -> &[String] {
        &self.shapes
    }

    /// The latest position. The board comes first, and the other sprites do not cover each other.
    pub fn sprites(&self) -> &[Sprite] {
        &self.sprites
    }

    /// The latest position as an SVG file.
    pub fn svg(&self) -> String {
        let (width, height) = self.size;
        let sprite = |&Sprite { shape, at: (x, y) }: &Sprite| {
            format!(r#"<g transform="translate({x} {y})">{}</g>"#, self.shapes[shape])
        };
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" height="{height}" font-family="sans-serif" text-anchor="middle">{}</svg>"#,
            String::from_iter(self.sprites.iter().map(sprite))
        )
    }

    /// Begins a position with the empty board.
    pub(crate) fn begin(&mut self, size: (usize, usize), draw_board: impl FnOnce(&mut Svg)) {
        self.size = size;
        self.sprites.clear();
        self.place("board", [(0, 0)], draw_board);
    }

    /// Puts a shape at each of the points. `draw` is called only for a new `key`, which must decide all that it draws.
    pub(crate) fn place(
        &mut self,
        key: impl Hash,
        points: impl IntoIterator<Item = (usize, usize)>,
        draw: impl FnOnce(&mut Svg),
    ) {
        let mut points = points.into_iter().peekable();
        if points.peek().is_none() {
            return;
        }
        let mut hasher = DefaultHasher::new();
        key.hash(&mut hasher);
        let shape = *self.known.entry(hasher.finish()).or_insert_with(|| {
            let mut svg = Svg::default();
            draw(&mut svg);
            self.shapes.push(svg.finish());
            self.shapes.len() - 1
        });
        self.sprites.extend(points.map(|at| Sprite { shape, at }));
    }
}
