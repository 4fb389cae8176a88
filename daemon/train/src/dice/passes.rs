//! One net and its pruning net in fractions: the forward and the backward pass of many examples at once. Each matrix has a
//! row for each example.

use spielwerk_engine::puff::{
    Chances,
    net::{GATES, HIDDEN, INPUTS, Inputs, LEAK, ONE, OUTPUTS, UNIT_SCALE, possible_outputs},
};
use spielwerk_games::{cpu::vectorised, puff::Position};

use super::{
    parameters::{FIRST, OUTPUT, PRUNING_FIRST, PRUNING_OUTPUT, SECOND, THIRD_LAYER},
    record::Example,
};
use crate::{basis::Layer, layers::logistic, matrix::Matrix, sparse::SparseMatrix};

/// The engine rounds each input's share of a first layer down, and so loses this much on average. The share of a whole
/// input needs no rounding, since the weights have so few bits.
const ROUNDING: f32 = 0.45 / UNIT_SCALE;

/// The loss is half the squared error in points, which is what plays are chosen by, plus this much of the cross-entropy.
/// That keeps each chance right on its own, as a match needs it.
pub(super) const ENTROPY: f32 = 0.15;

/// The net's outputs, and with a gradient the backward pass of their loss.
pub(super) fn net(values: &[f32], examples: &[&Example], gammons: bool, gradient: Option<&mut [f32]>) -> Matrix {
    let (inputs, mut sums) = first_layer(FIRST, values, examples, Inputs::of);
    let first = gated(&sums);
    let second = SECOND.forward_all(values, &first).map(leaky);
    let third = THIRD_LAYER.forward_all(values, &second).map(leaky);
    let outputs = OUTPUT.forward_all(values, &third).map(logistic);
    let Some(gradient) = gradient else { return outputs };

    let mut slopes = outputs.clone();
    for (slopes, example) in slopes.rows_mut().zip(examples) {
        let outputs: [f32; OUTPUTS] = std::array::from_fn(|at| slopes[at]);
        let (error, levers) = error_in_points(outputs, example, gammons);
        for (((slope, output), lever), (part, whole)) in slopes.iter_mut().zip(outputs).zip(levers).zip(shares(example))
        {
            *slope = error * lever * output * (1.0 - output) + ENTROPY * (output * whole - part);
        }
    }
    let slopes = through(&third, LEAK, OUTPUT.backward_all(values, &third, &slopes, gradient));
    let slopes = through(&second, LEAK, THIRD_LAYER.backward_all(values, &second, &slopes, gradient));
    through_gates(&mut sums, &SECOND.backward_all(values, &first, &slopes, gradient));
    inputs.transposed().add_product(&sums.values, &mut gradient[FIRST.range()]);
    outputs
}

/// The pruning net's errors in points, and the backward pass of half their squares.
pub(super) fn pruning_net(values: &[f32], examples: &[&Example], gammons: bool, gradient: &mut [f32]) -> Matrix {
    let (inputs, sums) = first_layer(PRUNING_FIRST, values, examples, Inputs::of_stones);
    let units = sums.map(|sum| if sum > 0.0 { sum } else { 0.0 });
    let mut errors = PRUNING_OUTPUT.forward_all(values, &units);
    errors.values.iter_mut().zip(examples).for_each(|(error, it)| *error -= it.target.points(gammons) as f32);
    let slopes = through(&units, 0.0, PRUNING_OUTPUT.backward_all(values, &units, &errors, gradient));
    inputs.transposed().add_product(&slopes.values, &mut gradient[PRUNING_FIRST.range()]);
    errors
}

/// By how many points the outputs miss the target, and the slope of that by each output.
pub(super) fn error_in_points(outputs: [f32; OUTPUTS], example: &Example, gammons: bool) -> (f32, [f32; OUTPUTS]) {
    let mut counts = possible_outputs(example.position.board()).map(|possible| f32::from(possible && gammons));
    counts[0] = 1.0;
    let [win, gammon, backgammon, lost_gammon, lost_backgammon] = std::array::from_fn(|at| outputs[at] * counts[at]);
    let (loss, won, lost) = (1.0 - win, 1.0 + gammon * (1.0 + backgammon), 1.0 + lost_gammon * (1.0 + lost_backgammon));
    let levers =
        [won + lost, win * (1.0 + backgammon), win * gammon, -loss * (1.0 + lost_backgammon), -loss * lost_gammon];
    (win * won - loss * lost - example.target.points(gammons) as f32, std::array::from_fn(|at| levers[at] * counts[at]))
}

/// Each output should be the share of a part in a whole. One that cannot happen has neither.
pub(super) fn shares(example: &Example) -> [(f32, f32); OUTPUTS] {
    let (Chances { wins, losses }, possible) = (example.target, possible_outputs(example.position.board()));
    let shares =
        [(wins[0], 1.0), (wins[1], wins[0]), (wins[2], wins[1]), (losses[1], losses[0]), (losses[2], losses[1])];
    std::array::from_fn(|output| {
        let (part, whole) = if possible[output] { shares[output] } else { (0.0, 0.0) };
        (part.min(whole) as f32, whole as f32)
    })
}

/// The inputs and their sums.
fn first_layer(
    layer: Layer,
    values: &[f32],
    examples: &[&Example],
    inputs_of: impl Fn(&Position) -> Inputs,
) -> (SparseMatrix, Matrix) {
    let (mut all, mut sums) = (SparseMatrix::new(INPUTS), Matrix::zeros(examples.len(), layer.columns));
    vectorised(
        #[inline(always)]
        || {
            for (example, sums) in examples.iter().zip(sums.rows_mut()) {
                let inputs = inputs_of(&example.position);
                sums.fill(-ROUNDING * f32::from(inputs.0.iter().map(|input| u8::from(input % ONE != 0)).sum::<u8>()));
                // Without a branch on each input, which could not be predicted.
                let (mut places, mut count) = ([0u16; INPUTS.next_power_of_two()], 0);
                for (at, &input) in (0..).zip(&inputs.0) {
                    places[count % places.len()] = at;
                    count += usize::from(input != 0);
                }
                let entry = |&at: &u16| (at.into(), f32::from(inputs.0[usize::from(at)]) / f32::from(ONE));
                all.push(places[..count].iter().map(entry));
            }
        },
    );
    all.add_product(&values[layer.range()], &mut sums.values);
    (all, sums)
}

/// The first layer's units: each sum that is above 0, times 1 plus its gate.
fn gated(sums: &Matrix) -> Matrix {
    let mut units = Matrix::zeros(sums.rows().len(), HIDDEN);
    vectorised(
        #[inline(always)]
        || {
            for (units, (sums, gates)) in units.rows_mut().zip(sums.rows().map(|sums| sums.split_at(HIDDEN))) {
                for (units, sums) in units.chunks_exact_mut(GATES).zip(sums.chunks_exact(GATES)) {
                    for ((unit, &sum), gate) in units.iter_mut().zip(sums).zip(gates) {
                        *unit = if sum > 0.0 { sum * (1.0 + gate.clamp(-1.0, 1.0)) } else { 0.0 };
                    }
                }
            }
        },
    );
    units
}

/// Turns the first layer's sums into the slopes at them, given those at its units.
fn through_gates(sums: &mut Matrix, slopes: &Matrix) {
    vectorised(
        #[inline(always)]
        || {
            for ((sums, gates), slopes) in sums.rows_mut().map(|sums| sums.split_at_mut(HIDDEN)).zip(slopes.rows()) {
                let mut gate_slopes = [0.0; GATES];
                for (sums, slopes) in sums.chunks_exact_mut(GATES).zip(slopes.chunks_exact(GATES)) {
                    for (((sum, &slope), gate), total) in sums.iter_mut().zip(slopes).zip(&*gates).zip(&mut gate_slopes)
                    {
                        let slope = if *sum > 0.0 { slope } else { 0.0 };
                        *total += slope * *sum;
                        *sum = slope * (1.0 + gate.clamp(-1.0, 1.0));
                    }
                }
                for (gate, slope) in gates.iter_mut().zip(gate_slopes) {
                    *gate = if gate.abs() < 1.0 { slope } else { 0.0 };
                }
            }
        },
    );
}

fn leaky(sum: f32) -> f32 {
    if sum > 0.0 { sum } else { LEAK * sum }
}

/// Passes slopes back through units that have the slope `leak` below 0.
fn through(units: &Matrix, leak: f32, mut slopes: Matrix) -> Matrix {
    for (slope, &unit) in slopes.values.iter_mut().zip(&units.values) {
        *slope *= if unit > 0.0 { 1.0 } else { leak };
    }
    slopes
}
