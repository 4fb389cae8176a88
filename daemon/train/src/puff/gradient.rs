//! Backpropagation of the cross-entropy between a net's odds and a sample's chances.

use std::{array::from_fn, hint::black_box};

use spielwerk_engine::puff::{
    Chances,
    net::{
        Accumulator, HIDDEN, INPUTS, Inputs, LAST, LEAK, Layers, NARROW, Narrow, Net, ONE, OUTPUTS, Row, SIEVE, THIRD,
        UNIT_SCALE, Vectors, WEIGHT_SCALE,
    },
    possible_outputs,
};
use spielwerk_games::puff::Position;

use super::selfplay::Sample;

/// Adds the sample's gradient, and returns the squared error of its chance to win.
///
/// The forward pass is that of the quantised `net`, so the weights learn to make up for its rounding.
#[inline(always)]
pub(super) fn add(
    vectors: Vectors,
    net: &Net,
    weights: &Layers<f32>,
    columns: &[Columns; 2],
    sample: &Sample,
    gradient: &mut Layers<f32>,
) -> f32 {
    let (inputs, mut accumulator) = (Inputs::of(&sample.position), Accumulator::default());
    let activity = net.run(vectors, &mut accumulator, &inputs);

    // Each output is the share of a part in a whole.
    let (Chances { wins, losses }, possible) = (sample.target, possible_outputs(sample.position.board()));
    let shares =
        [(wins[0], 1.0), (wins[1], wins[0]), (wins[2], wins[1]), (losses[1], losses[0]), (losses[2], losses[1])];
    let mut errors = [0.0; NARROW];
    for output in (0..OUTPUTS).filter(|&output| possible[output]) {
        let whole = shares[output].1.clamp(0.0, 1.0);
        errors[output] = activity.odds[output] * whole as f32 - shares[output].0.clamp(0.0, whole) as f32;
    }
    let third = back(&columns[1], &activity.third, &errors, &mut gradient.narrow[LAST..]);
    let second = back(&columns[0], &activity.second, &third, &mut gradient.narrow[THIRD..]);
    add_scaled(&mut gradient.narrow[0], &second, 1.0);

    let (mut units, mut first) = (Row([0.0; HIDDEN]), Row([0.0; HIDDEN]));
    for (unit, &sum) in units.0.iter_mut().zip(&accumulator.sums.0) {
        *unit = f32::from(sum.max(0)) / UNIT_SCALE;
    }
    for (row, &error) in gradient.wide[INPUTS..].iter_mut().zip(&second) {
        add_scaled(&mut row.0, &units.0, error);
    }
    for (row, &error) in weights.wide[INPUTS..].iter().zip(&second) {
        add_scaled(&mut first.0, &row.0, error);
    }
    for (error, &unit) in first.0.iter_mut().zip(&units.0) {
        *error = if unit > 0.0 { *error } else { 0.0 };
    }
    for at in inputs.active(vectors) {
        add_scaled(&mut gradient.wide[at].0, &first.0, f32::from(inputs.0[at]) / f32::from(ONE));
    }
    errors[0] * errors[0]
}

/// Adds the gradient of the sieve's squared error in points.
#[inline(always)]
pub(super) fn add_for_sieve(
    vectors: Vectors,
    net: &Net,
    position: &Position,
    points: f32,
    gradient: &mut [Row<f32, SIEVE>],
) {
    let (inputs, mut accumulator) = (Inputs::of_stones(position), Accumulator::default());
    let error = net.guess(vectors, &mut accumulator, &inputs) - points;
    let (mut units, mut errors) = ([0.0; SIEVE], [0.0; SIEVE]);
    for (at, &sum) in accumulator.sums.0.iter().enumerate() {
        units[at] = f32::from(sum.max(0)) / UNIT_SCALE;
        errors[at] = error * f32::from(net.layers().sieve[INPUTS].0[at] * i16::from(sum > 0)) / WEIGHT_SCALE;
    }
    add_scaled(&mut gradient[INPUTS].0, &units, error);
    for at in inputs.active(vectors) {
        add_scaled(&mut gradient[at].0, &errors, f32::from(inputs.0[at]) / f32::from(ONE));
    }
}

/// A narrow layer's weights with a row for each unit after it.
pub(super) type Columns = [Narrow; NARROW];

/// Those of the third layer and the outputs.
pub(super) fn columns(weights: &Layers<f32>) -> [Columns; 2] {
    [THIRD, LAST].map(|layer| from_fn(|after| from_fn(|before| weights.narrow[layer + before][after])))
}

/// Adds a narrow layer's gradient, and returns the errors of the units before it.
#[inline(always)]
fn back(columns: &Columns, units: &Narrow, errors: &Narrow, gradient: &mut [Narrow]) -> Narrow {
    add_scaled(&mut gradient[NARROW], errors, 1.0);
    let mut before = [0.0; NARROW];
    for at in 0..NARROW {
        // Left to itself, the compiler vectorises across the rows, with slow gathers.
        add_scaled(black_box(&mut gradient[at]), errors, units[at]);
        add_scaled(&mut before, &columns[at], errors[at]);
    }
    for (error, &unit) in before.iter_mut().zip(units) {
        *error *= if unit > 0.0 { 1.0 } else { LEAK };
    }
    before
}

#[inline(always)]
fn add_scaled<const N: usize>(sums: &mut [f32; N], terms: &[f32; N], factor: f32) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += factor * term;
    }
}
