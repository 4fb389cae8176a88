//! A feature transformer, and the accumulators that it fills.

use super::{
    NO_FEATURE, Tallies,
    features::{ACCUMULATORS, FeatureSet, Position},
};

/// As many numbers as the accumulator has, on whole cache lines.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row<const WIDTH: usize>([i16; WIDTH]);

pub(super) struct Transformer<const WIDTH: usize> {
    biases: Row<WIDTH>,
    /// A row for each feature.
    rows: Vec<Row<WIDTH>>,
}

/// A transformer's output for the position that it last saw. The next one is as a rule a few moves from it, so only their
/// difference is added, and nodes that are never evaluated cost nothing.
#[derive(Clone, Copy)]
pub(crate) struct Accumulator<S, const WIDTH: usize> {
    values: Row<WIDTH>,
    seen: (S, Tallies),
}

/// A position, and how a net sees it.
pub(super) struct View<'a, F: FeatureSet> {
    pub(super) features: &'a F,
    pub(super) position: &'a Position<F>,
    /// With the first one's feature, if the net knows tallies.
    pub(super) tallies: Option<(Tallies, usize)>,
}

impl<F: FeatureSet> View<'_, F> {
    #[inline(always)]
    fn update(&self, seen: &mut (F::Seen, Tallies), mut swap: impl FnMut(usize, usize)) {
        #[expect(clippy::redundant_closure, reason = "a call through `&mut` might not be inlined")]
        self.features.update(
            &mut seen.0,
            self.position,
            #[inline(always)]
            |off, on| swap(off, on),
        );
        if let Some((tallies, first)) = self.tallies {
            seen.1.update(tallies, first, swap);
        }
    }
}

impl<const WIDTH: usize> Transformer<WIDTH> {
    pub(super) fn new(numbers: &[i16]) -> Self {
        let mut rows = Vec::from_iter(numbers.as_chunks().0.iter().copied().map(Row));
        let biases = rows.remove(0);
        rows[NO_FEATURE] = Row([0; WIDTH]);
        Self { biases, rows }
    }

    pub(super) fn knows_any_from(&self, feature: usize) -> bool {
        self.rows[feature..].iter().any(|row| row.0 != [0; WIDTH])
    }

    /// They begin at the empty board.
    pub(super) fn accumulators<S: Copy + Default>(&self) -> [Accumulator<S, WIDTH>; ACCUMULATORS] {
        [Accumulator { values: self.biases, seen: Default::default() }; ACCUMULATORS]
    }

    /// Brings the position's accumulator up to date, and hands its numbers on.
    #[inline(always)]
    pub(super) fn accumulate<F: FeatureSet, T>(
        &self,
        accumulators: &mut [Accumulator<F::Seen, WIDTH>; ACCUMULATORS],
        view: &View<'_, F>,
        then: impl FnOnce(&[i16; WIDTH]) -> T,
    ) -> T {
        let Accumulator { values, seen } = &mut accumulators[view.features.accumulator(view.position) % ACCUMULATORS];
        let rows = &self.rows[..];
        #[cfg(target_feature = "simd128")]
        if spielwerk_games::cpu::has_simd128() {
            // A copy would not fit into the registers.
            view.update(
                seen,
                #[inline(always)]
                |off, on| super::simd128::swap(&mut values.0, &rows[off].0, &rows[on].0),
            );
            return then(&values.0);
        }
        let mut copy = values.0;
        view.update(
            seen,
            #[inline(always)]
            |off, on| {
                for ((value, off), on) in copy.iter_mut().zip(&rows[off].0).zip(&rows[on].0) {
                    *value = value.wrapping_sub(*off).wrapping_add(*on);
                }
            },
        );
        values.0 = copy;
        then(&copy)
    }
}
