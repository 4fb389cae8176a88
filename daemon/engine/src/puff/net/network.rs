//! One net as it plays.

use std::hint::black_box;

use super::{
    accumulator::Accumulator,
    inputs::Inputs,
    layers::{GATES, HIDDEN, LAST, LEAK, Layers, NARROW, Narrow, Pair, Row, THIRD, UNIT_SCALE, WEIGHT_SCALE, WIDE},
    simd::Vectors,
};

pub(in crate::puff) struct Net {
    pub(super) layers: Layers<i16>,
    pairs: Box<[Pair; HIDDEN / 2]>,
}

impl Net {
    pub(super) fn new(layers: Layers<i16>) -> Self {
        let mut pairs = Box::new([Pair([[0; 2]; NARROW]); HIDDEN / 2]);
        for (after, row) in layers.second.iter().enumerate() {
            pairs.iter_mut().zip(row.0.as_chunks().0).for_each(|(pair, weights)| pair.0[after] = *weights);
        }
        Self { layers, pairs }
    }

    /// The nearest net to these weights.
    pub(super) fn quantised(Layers { first, second, narrow, pruning }: &Layers<f32>) -> Self {
        Self::new(Layers {
            first: rounded(first),
            second: rounded(second),
            narrow: narrow.clone(),
            pruning: rounded(pruning),
        })
    }

    pub(super) fn to_floats(&self) -> Layers<f32> {
        let Layers { first, second, narrow, pruning } = &self.layers;
        Layers { first: floats(first), second: floats(second), narrow: narrow.clone(), pruning: floats(pruning) }
    }

    /// The outputs, and what fills the vector. The accumulator must be new, or have been used with this net alone.
    #[inline(always)]
    pub(in crate::puff) fn run(
        &self,
        vectors: Vectors,
        accumulator: &mut Accumulator<WIDE>,
        inputs: &Inputs,
    ) -> [f32; 8] {
        let Layers { first, narrow, .. } = &self.layers;
        accumulator.update::<{ WIDE / 4 }>(vectors, first, inputs);
        let mut second = narrow[0];
        for (sum, dot) in second.iter_mut().zip(vectors.second_layer(&self.pairs, &gated(&accumulator.sums))) {
            *sum += dot as f32 / (UNIT_SCALE * WEIGHT_SCALE);
        }
        let third = leaky(weighted(&narrow[THIRD..LAST], &leaky(second)));
        // Knowing that some of the lanes go unused, the compiler would work out the others one by one.
        black_box(logistic(black_box(weighted(&narrow[LAST..], &third))))
    }
}

/// The units, each times 1 plus its gate. Those below 0 stay there.
#[inline(always)]
fn gated(sums: &Row<i16, WIDE>) -> Row<i16, HIDDEN> {
    const UNIT: i16 = UNIT_SCALE as i16;
    let (mut units, mut halves) = (Row([0; HIDDEN]), [0; GATES]);
    for (half, &gate) in halves.iter_mut().zip(&sums.0[HIDDEN..]) {
        *half = gate.clamp(-UNIT, UNIT - 1) << (15 - UNIT.ilog2());
    }
    for (units, sums) in units.0.as_chunks_mut::<GATES>().0.iter_mut().zip(sums.0.as_chunks::<GATES>().0) {
        for ((unit, &sum), &half) in units.iter_mut().zip(sums).zip(&halves) {
            let share = ((i32::from(sum) * i32::from(half)) >> 16) as i16;
            *unit = sum.saturating_add(share << 1);
        }
    }
    units
}

fn rounded<const N: usize>(rows: &[Row<f32, N>]) -> Vec<Row<i16, N>> {
    // The lowest bits would be lost in the sums anyway, and without them a page has less to download.
    const DROPPED_BITS: u32 = 3;
    // Adding this leaves the rounded number in a float's low bits. Unlike a cast, that is vectorised.
    const ROUNDER: f32 = (3 << (22 + DROPPED_BITS)) as f32;
    let whole = |weight: f32| ((weight * WEIGHT_SCALE + ROUNDER).to_bits() as i16) << DROPPED_BITS;
    rows.iter().map(|row| Row(row.0.map(whole))).collect()
}

fn floats<const N: usize>(rows: &[Row<i16, N>]) -> Vec<Row<f32, N>> {
    rows.iter().map(|row| Row(row.0.map(|weight| f32::from(weight) / WEIGHT_SCALE))).collect()
}

#[inline(always)]
fn leaky(mut sums: Narrow) -> Narrow {
    for sum in &mut sums {
        *sum = if *sum > 0.0 { *sum } else { LEAK * *sum };
    }
    sums
}

/// The first `N` sums of a narrow layer.
#[inline(always)]
fn weighted<const N: usize>(layer: &[Narrow], units: &Narrow) -> [f32; N] {
    // Two chains of additions do not wait for each other.
    let (mut even, mut odd) = ([0.0; N], [0.0; N]);
    even.copy_from_slice(&layer[NARROW][..N]);
    for (rows, units) in layer.as_chunks::<2>().0.iter().zip(units.as_chunks::<2>().0) {
        for at in 0..N {
            even[at] += rows[0][at] * units[0];
        }
        for at in 0..N {
            odd[at] += rows[1][at] * units[1];
        }
    }
    for at in 0..N {
        even[at] += odd[at];
    }
    even
}

/// With e^x as the 64th power of a short series, which is the same everywhere and vectorises.
#[inline(always)]
fn logistic(mut logits: [f32; 8]) -> [f32; 8] {
    for logit in &mut logits {
        // Beyond this the result would round to certainty, and plays could no longer be told apart.
        let small = logit.clamp(-15.0, 15.0) / -64.0;
        let mut power = 1.0 + small + 0.5 * small * small;
        for _ in 0..6 {
            power *= power;
        }
        *logit = 1.0 / (1.0 + power);
    }
    logits
}
