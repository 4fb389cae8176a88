//! A matrix that is mostly zeros, such as the inputs of a batch. Every sum is taken in a fixed order.

use spielwerk_games::cpu::vectorised;

use crate::layers::add_scaled;

/// So many sums of a product stay in registers.
const STRIP: usize = 64;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Strip([f32; STRIP]);

/// The numbers that are not 0, row after row.
pub(crate) struct SparseMatrix {
    columns: usize,
    /// Each with its column.
    entries: Vec<(u32, f32)>,
    /// Where each row's entries end.
    ends: Vec<usize>,
}

impl SparseMatrix {
    /// It has no rows yet.
    pub(crate) fn new(columns: usize) -> Self {
        Self { columns, entries: Vec::new(), ends: Vec::new() }
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, row: impl Iterator<Item = (usize, f32)>) {
        self.entries.extend(row.map(|(column, value)| (column as u32, value)));
        self.ends.push(self.entries.len());
    }

    #[inline(always)]
    fn rows(&self) -> impl Iterator<Item = &[(u32, f32)]> {
        self.ends.iter().scan(0, |start, &end| Some(&self.entries[std::mem::replace(start, end)..end]))
    }

    pub(crate) fn transposed(&self) -> Self {
        let mut ends = vec![0; self.columns];
        self.entries.iter().for_each(|&(column, _)| ends[column as usize] += 1);
        // For now each row is empty, and ends where it begins.
        ends.iter_mut().fold(0, |start, end| start + std::mem::replace(end, start));
        let mut entries = vec![(0, 0.0); self.entries.len()];
        for (at, row) in (0..).zip(self.rows()) {
            for &(column, value) in row {
                entries[ends[column as usize]] = (at, value);
                ends[column as usize] += 1;
            }
        }
        Self { columns: self.ends.len(), entries, ends }
    }

    /// Adds its product with a full matrix to the sums. The columns of both are a multiple of 64.
    pub(crate) fn add_product(&self, other: &[f32], sums: &mut [f32]) {
        let (width, mut panel) = (other.len() / self.columns / STRIP, Vec::new());
        let (other, sums) = (other.as_chunks::<STRIP>().0, sums.as_chunks_mut::<STRIP>().0);
        vectorised(
            #[inline(always)]
            || {
                for first in 0..width {
                    // Side by side, the strips do not push each other out of the cache.
                    panel.clear();
                    panel.extend(other[first..].iter().step_by(width).copied().map(Strip));
                    for (row, sums) in self.rows().zip(sums[first..].iter_mut().step_by(width)) {
                        let mut running = *sums;
                        for &(column, value) in row {
                            add_scaled(&mut running, &panel[column as usize].0, value);
                        }
                        *sums = running;
                    }
                }
            },
        );
    }
}

#[cfg(test)]
mod tests {
    use spielwerk_games::Rng;

    use super::*;
    use crate::matrix::Matrix;

    #[test]
    fn it_multiplies_as_a_full_matrix_does_and_so_does_its_transpose() {
        let mut rng = Rng::new(1, 0);
        let mut random =
            |rows, columns| Matrix::new(&Vec::from_iter((0..rows * columns).map(|_| rng.below(3) as f32)), columns);
        let (full, mut sparse) = (random(5, 9), SparseMatrix::new(9));
        full.rows().for_each(|row| sparse.push(row.iter().copied().enumerate().filter(|entry| entry.1 != 0.0)));
        for (sparse, full, other) in
            [(&sparse, &full, random(9, 128)), (&sparse.transposed(), &full.transposed(), random(5, 64))]
        {
            let product = full.times(&other).map(|product| product + 1.0);
            let mut sums = vec![1.0; product.values.len()];
            sparse.add_product(&other.values, &mut sums);
            assert_eq!(sums, product.values);
        }
    }
}
