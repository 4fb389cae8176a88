//! One net and its pruning net in fractions: the forward and the backward pass of one example.

use spielwerk_engine::puff::{
    Chances,
    net::{HIDDEN, Inputs, LEAK, NARROW, ONE, OUTPUTS, PRUNING, UNIT_SCALE, possible_outputs},
};

use super::{
    parameters::{FIRST, OUTPUT, PRUNING_FIRST, PRUNING_OUTPUT, SECOND, THIRD_LAYER},
    record::Example,
};
use crate::layers::{Sparse, logistic};

/// The engine rounds each input's share of a first layer down, and so loses this much on average. The share of a whole
/// input needs no rounding, since the weights have so few bits.
const ROUNDING: f32 = 0.45 / UNIT_SCALE;

/// The inputs that are not 0.
pub(super) type Active = Vec<(usize, f32)>;

/// The net's outputs, and with a gradient the backward pass of their cross-entropy.
#[inline(always)]
pub(super) fn net(
    values: &[f32],
    example: &Example,
    active: &mut Active,
    gradient: Option<&mut [f32]>,
) -> [f32; OUTPUTS] {
    let first: [f32; HIDDEN] = first_layer(FIRST, values, &Inputs::of(&example.position), active);
    let second: [f32; NARROW] = SECOND.forward(values, &first).map(leaky);
    let third: [f32; NARROW] = THIRD_LAYER.forward(values, &second).map(leaky);
    let outputs = OUTPUT.forward(values, &third).map(logistic);
    let Some(gradient) = gradient else { return outputs };

    let mut slopes = [0.0; OUTPUTS];
    for ((slope, output), (part, whole)) in slopes.iter_mut().zip(outputs).zip(shares(example)) {
        *slope = output * whole - part;
    }
    let (mut third_slopes, mut second_slopes, mut first_slopes) = ([0.0; NARROW], [0.0; NARROW], [0.0; HIDDEN]);
    OUTPUT.backward(values, &third, &slopes, gradient, &mut third_slopes);
    through(&third, LEAK, &mut third_slopes);
    THIRD_LAYER.backward(values, &second, &third_slopes, gradient, &mut second_slopes);
    through(&second, LEAK, &mut second_slopes);
    SECOND.backward(values, &first, &second_slopes, gradient, &mut first_slopes);
    through(&first, 0.0, &mut first_slopes);
    FIRST.backward(active, &first_slopes, gradient);
    outputs
}

/// The pruning net's error in points, and the backward pass of half its square.
#[inline(always)]
pub(super) fn pruning_net(
    values: &[f32],
    example: &Example,
    gammons: bool,
    active: &mut Active,
    gradient: &mut [f32],
) -> f32 {
    let units: [f32; PRUNING] = first_layer(PRUNING_FIRST, values, &Inputs::of_stones(&example.position), active);
    let ([points], mut slopes) = (PRUNING_OUTPUT.forward(values, &units), [0.0; PRUNING]);
    let error = points - example.target.points(gammons) as f32;
    PRUNING_OUTPUT.backward(values, &units, &[error], gradient, &mut slopes);
    through(&units, 0.0, &mut slopes);
    PRUNING_FIRST.backward(active, &slopes, gradient);
    error
}

/// Each output should be the share of a part in a whole. One that cannot happen has neither.
#[inline(always)]
pub(super) fn shares(example: &Example) -> [(f32, f32); OUTPUTS] {
    let (Chances { wins, losses }, possible) = (example.target, possible_outputs(example.position.board()));
    let shares =
        [(wins[0], 1.0), (wins[1], wins[0]), (wins[2], wins[1]), (losses[1], losses[0]), (losses[2], losses[1])];
    std::array::from_fn(|output| {
        let (part, whole) = if possible[output] { shares[output] } else { (0.0, 0.0) };
        (part.min(whole) as f32, whole as f32)
    })
}

#[inline(always)]
fn first_layer<const N: usize>(layer: Sparse, values: &[f32], inputs: &Inputs, active: &mut Active) -> [f32; N] {
    // Without a branch on each input, which could not be predicted.
    active.resize(inputs.0.len(), (0, 0.0));
    let (mut count, mut rounded) = (0, 0);
    for (at, &input) in inputs.0.iter().enumerate() {
        active[count] = (at, f32::from(input) / f32::from(ONE));
        count += usize::from(input != 0);
        rounded += u16::from(input % ONE != 0);
    }
    active.truncate(count);
    let mut units = [-ROUNDING * f32::from(rounded); N];
    layer.forward(values, active, &mut units);
    for unit in &mut units {
        *unit = if *unit > 0.0 { *unit } else { 0.0 };
    }
    units
}

#[inline(always)]
fn leaky(sum: f32) -> f32 {
    if sum > 0.0 { sum } else { LEAK * sum }
}

/// Passes slopes back through units that have the slope `leak` below 0.
#[inline(always)]
fn through(units: &[f32], leak: f32, slopes: &mut [f32]) {
    for (slope, &unit) in slopes.iter_mut().zip(units) {
        *slope *= if unit > 0.0 { 1.0 } else { leak };
    }
}
