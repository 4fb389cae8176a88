//! A first layer, which follows the inputs from one position to the next.

use arrayvec::ArrayVec;

use super::{
    inputs::{Inputs, ONE},
    layers::{INPUTS, Row, UNIT_SCALE, WEIGHT_SCALE},
    simd::Vectors,
};

/// The sums for the inputs that it saw last. They do not depend on the way there.
pub(in crate::puff) struct Accumulator<const N: usize> {
    inputs: Inputs,
    pub(super) sums: Row<i16, N>,
}

impl<const N: usize> Default for Accumulator<N> {
    fn default() -> Self {
        Self { inputs: Inputs::NONE, sums: Row([0; N]) }
    }
}

/// An input that has changed, with its values as factors.
#[derive(Clone, Copy)]
struct Change {
    at: u16,
    old: i16,
    new: i16,
}

impl<const N: usize> Accumulator<N> {
    /// `TILE` sums at a time stay in registers while every change is applied to them.
    #[inline(always)]
    pub(super) fn update<const TILE: usize>(&mut self, vectors: Vectors, rows: &[Row<i16, N>], inputs: &Inputs) {
        const { assert!(N.is_multiple_of(TILE) && UNIT_SCALE * 256.0 == WEIGHT_SCALE * ONE as f32) };
        let mut changes = ArrayVec::<Change, INPUTS>::new();
        for at in inputs.changed_from(&self.inputs, vectors) {
            let (old, new) = (i16::from(self.inputs.0[at]) << 8, i16::from(inputs.0[at]) << 8);
            #[cfg(target_feature = "simd128")]
            if spielwerk_games::cpu::has_simd128() {
                // Its registers hold too few sums for tiles to pay.
                vectors.exchange(&mut self.sums.0, &rows[at].0, old, new);
                continue;
            }
            changes.push(Change { at: at as u16, old, new });
        }
        for (tile, sums) in self.sums.0.as_chunks_mut::<TILE>().0.iter_mut().enumerate() {
            let mut running = *sums;
            for &Change { at, old, new } in &changes {
                vectors.exchange(&mut running, &rows[usize::from(at)].0.as_chunks().0[tile], old, new);
            }
            *sums = running;
        }
        for (old, new) in self.inputs.0.as_chunks_mut::<32>().0.iter_mut().zip(inputs.0.as_chunks().0) {
            *old = *new;
        }
    }
}
