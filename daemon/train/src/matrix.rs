//! The little linear algebra that the optimiser and the passes of a batch need. Every sum is taken in a fixed order.

use std::slice::{ChunksExact, ChunksExactMut};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use spielwerk_games::cpu::vectorised;

use crate::layers::{add_scaled, dot};

/// A tile of a product, which stays in registers.
const TILE_ROWS: usize = 3;
const TILE_COLUMNS: usize = 32;

/// Numbers, row after row.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Matrix {
    columns: usize,
    pub(crate) values: Vec<f32>,
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Strip([f32; TILE_COLUMNS]);

impl Matrix {
    pub(crate) fn new(values: &[f32], columns: usize) -> Self {
        Self { columns, values: values.to_vec() }
    }

    pub(crate) fn zeros(rows: usize, columns: usize) -> Self {
        Self { columns, values: vec![0.0; rows * columns] }
    }

    pub(crate) fn rows(&self) -> ChunksExact<'_, f32> {
        self.values.chunks_exact(self.columns)
    }

    pub(crate) fn rows_mut(&mut self) -> ChunksExactMut<'_, f32> {
        self.values.chunks_exact_mut(self.columns)
    }

    pub(crate) fn diagonal(size: usize, value: f32) -> Self {
        let mut values = vec![0.0; size * size];
        values.iter_mut().step_by(size + 1).for_each(|entry| *entry = value);
        Self { columns: size, values }
    }

    pub(crate) fn is_square_of(&self, size: usize) -> bool {
        self.columns == size && self.values.len() == size * size && self.values.iter().all(|value| value.is_finite())
    }

    pub(crate) fn trace(&self) -> f32 {
        self.values.iter().step_by(self.columns + 1).sum()
    }

    pub(crate) fn map(mut self, change: impl Fn(f32) -> f32) -> Self {
        self.values.iter_mut().for_each(|value| *value = change(*value));
        self
    }

    pub(crate) fn transposed(&self) -> Self {
        let (rows, mut values) = (self.values.len() / self.columns, vec![0.0; self.values.len()]);
        for (band, lines) in self.values.chunks(16 * self.columns).enumerate() {
            for (column, line) in values.chunks_mut(rows).enumerate() {
                for (entry, row) in line[16 * band..].iter_mut().zip(lines.chunks(self.columns)) {
                    *entry = row[column];
                }
            }
        }
        Self { columns: rows, values }
    }

    pub(crate) fn times(&self, other: &Self) -> Self {
        let (inner, columns) = (self.columns, other.columns);
        let mut panels = vec![Strip([0.0; TILE_COLUMNS]); inner * columns.div_ceil(TILE_COLUMNS)];
        for (at, row) in other.values.chunks(columns).enumerate() {
            for (panel, part) in panels.chunks_mut(inner).zip(row.chunks(TILE_COLUMNS)) {
                copy_strip(&mut panel[at].0[..part.len()], part);
            }
        }
        let mut values = vec![0.0; self.values.len() / inner * columns];
        let bands = values.par_chunks_mut(TILE_ROWS * columns).zip(self.values.par_chunks(TILE_ROWS * inner));
        bands.with_min_len(8).for_each(|(products, rows)| {
            // The last band may be short of rows.
            let rows = std::array::from_fn(|row| &rows[(row * inner).min(rows.len() - inner)..][..inner]);
            for (first, panel) in (0..).step_by(TILE_COLUMNS).zip(panels.chunks(inner)) {
                let tile = vectorised(
                    #[inline(always)]
                    || tile(rows, panel),
                );
                let width = TILE_COLUMNS.min(columns - first);
                for (products, sums) in products.chunks_mut(columns).zip(&tile) {
                    copy_strip(&mut products[first..][..width], &sums[..width]);
                }
            }
        });
        Self { columns, values }
    }

    /// Gram-Schmidt, from the longest row to the shortest. Each row keeps its place, and all must be independent.
    pub(crate) fn orthonormalised(self) -> Self {
        let mut rows = Vec::from_iter(self.values.chunks(self.columns).map(<[f32]>::to_vec).enumerate());
        rows.sort_by_cached_key(|(_, row)| std::cmp::Reverse(dot(row, row).to_bits()));
        vectorised(
            #[inline(always)]
            || {
                for at in 0..rows.len() {
                    let (done, [(_, row), ..]) = rows.split_at_mut(at) else { break };
                    // The second time removes what rounding has left of the first.
                    for (_, other) in done.iter().chain(&*done) {
                        let overlap = dot(row, other);
                        add_scaled(row, other, -overlap);
                    }
                    let length = dot(row, row).sqrt();
                    row.iter_mut().for_each(|value| *value /= length);
                }
            },
        );
        rows.sort_by_key(|&(place, _)| place);
        Self { values: rows.into_iter().flat_map(|(_, row)| row).collect(), ..self }
    }
}

/// A whole strip is copied without a call.
#[inline(always)]
fn copy_strip(to: &mut [f32], from: &[f32]) {
    match (to.first_chunk_mut::<TILE_COLUMNS>(), from.first_chunk()) {
        (Some(to), Some(from)) => *to = *from,
        _ => to.copy_from_slice(from),
    }
}

#[inline(always)]
fn tile([a, b, c]: [&[f32]; TILE_ROWS], panel: &[Strip]) -> [[f32; TILE_COLUMNS]; TILE_ROWS] {
    let [mut first, mut second, mut third] = [[0.0; TILE_COLUMNS]; TILE_ROWS];
    for (((strip, &a), &b), &c) in panel.iter().zip(a).zip(b).zip(c) {
        add_scaled(&mut first, &strip.0, a);
        add_scaled(&mut second, &strip.0, b);
        add_scaled(&mut third, &strip.0, c);
    }
    [first, second, third]
}

#[cfg(test)]
mod tests {
    use spielwerk_games::Rng;

    use super::*;

    fn random(rows: usize, columns: usize) -> Matrix {
        let mut rng = Rng::new(1, columns as u64);
        Matrix { columns, values: (0..rows * columns).map(|_| rng.below(9) as f32 - 4.0).collect() }
    }

    #[test]
    fn a_product_has_the_sums_of_rows_times_columns() {
        let (left, right) = (random(20, 7), random(7, 45));
        let columns = right.transposed();
        let sums = left.values.chunks(7).flat_map(|row| columns.values.chunks(7).map(|column| dot(row, column)));
        assert_eq!(left.times(&right).values, Vec::from_iter(sums));
    }

    #[test]
    fn orthonormal_rows_are_their_own_inverse() {
        let axes = random(37, 37).orthonormalised();
        let (product, identity) = (axes.times(&axes.transposed()), Matrix::diagonal(37, 1.0));
        assert!(product.values.iter().zip(identity.values).all(|(found, wanted)| (found - wanted).abs() < 1e-5));
    }
}
