//! Fitting a model to examples, on every thread of the current pool and with the same result on any number.

use std::ops::Range;

use rayon::prelude::*;
use spielwerk_games::Rng;

use crate::{adam::Adam, layers::add_scaled, model::Model};

/// A batch is cut into slices of this many examples. Each has a gradient of its own, so threads can share them.
const SLICE: usize = 512;
/// The weights whose slopes one thread adds up at a time.
const SHARE: usize = 8192;
/// Added to each gradient, this keeps the moments of idle weights from the subnormal numbers, which are slow.
const FLOOR: f32 = 1e-12;

/// A number for each weight, from the start of a cache line on, so that no vector straddles two.
struct Aligned {
    buffer: Vec<f32>,
    range: Range<usize>,
}

impl Aligned {
    fn new(size: usize) -> Self {
        let buffer = vec![0.0f32; size + 16];
        let first = buffer.as_ptr().align_offset(64).min(16);
        Self { buffer, range: first..first + size }
    }

    fn numbers(&mut self) -> &mut [f32] {
        &mut self.buffer[self.range.clone()]
    }
}

/// Draws `count` examples, each once before any twice, while the learning rate goes from one of `rates` to the other.
/// `progress` hears the share of them that is done.
pub(crate) fn fit<M: Model>(
    model: &M,
    adam: &mut Adam,
    mut examples: Vec<&M::Example>,
    count: usize,
    rates: [f32; 2],
    rng: &mut Rng,
    progress: &dyn Fn(f32),
) {
    let steps = if examples.is_empty() { 0 } else { count.div_ceil(M::BATCH) };
    let size = count.div_ceil(steps.max(1));
    let (mut values, mut sum) = (Aligned::new(adam.values.len()), vec![0.0; adam.values.len()]);
    let net_size = sum.len() / M::NETS;
    let mut buffers = Vec::from_iter((1..size.div_ceil(SLICE) + M::NETS).map(|_| Aligned::new(net_size)));
    let (values, mut gradients) = (values.numbers(), Vec::from_iter(buffers.iter_mut().map(Aligned::numbers)));
    let (layers, mut drawn) = (model.layers(), 0);
    for step in 0..steps {
        // A Fisher-Yates shuffle, which goes only as far as it is needed.
        let mut draw = |_| {
            let (at, left) = (drawn % examples.len(), examples.len() - drawn % examples.len());
            examples.swap(at, at + rng.below(left));
            drawn += 1;
            examples[at]
        };
        let examples_by_net = by_net::<M>((0..size).map(&mut draw));
        let slices = slices(&examples_by_net);
        values.copy_from_slice(&adam.values);
        gradients.par_iter_mut().zip(&slices).for_each(|(gradient, &(net, slice))| {
            gradient.fill(0.0);
            model.pass(&values[net * net_size..], slice, Some(gradient));
        });
        for (net, sum) in sum.chunks_mut(net_size).enumerate() {
            sum.par_chunks_mut(SHARE).enumerate().for_each(|(share, sum)| {
                sum.fill(FLOOR);
                for (gradient, _) in gradients.iter().zip(&slices).filter(|(_, slice)| slice.0 == net) {
                    add_scaled(sum, &gradient[share * SHARE..], 1.0);
                }
            });
        }
        let done = step as f32 / steps as f32;
        adam.step(&mut sum, &layers, between(rates, done), M::ADAM);
        model.bound(&mut adam.values);
        progress(done);
    }
}

/// The mean squared error of the expected result.
pub(crate) fn loss<M: Model>(model: &M, values: &[f32], examples: &[&M::Example]) -> f64 {
    let (examples_by_net, net_size) = (by_net::<M>(examples.iter().copied()), values.len() / M::NETS);
    let totals =
        slices(&examples_by_net).into_par_iter().map(|(net, slice)| model.pass(&values[net * net_size..], slice, None));
    totals.collect::<Vec<f64>>().iter().sum::<f64>() / examples.len().max(1) as f64
}

fn by_net<'a, M: Model>(examples: impl Iterator<Item = &'a M::Example>) -> Vec<Vec<&'a M::Example>> {
    let mut lists = vec![Vec::new(); M::NETS];
    // Drawn first and read afterwards, the examples come from memory side by side.
    Vec::from_iter(examples).into_iter().for_each(|example| lists[M::net_for(example)].push(example));
    lists
}

/// Each with the number of its net.
fn slices<T>(by_net: &[Vec<T>]) -> Vec<(usize, &[T])> {
    by_net.iter().enumerate().flat_map(|(net, list)| list.chunks(SLICE).map(move |slice| (net, slice))).collect()
}

pub(crate) fn between([first, last]: [f32; 2], share: f32) -> f32 {
    first + (last - first) * share
}

/// Checks a model's backward pass against small steps of its weights, given the loss that the gradient is of.
#[cfg(test)]
pub(crate) fn assert_gradient<M: Model>(model: &M, values: &[f32], example: &M::Example, loss: impl Fn(&[f32]) -> f64) {
    let mut gradient = vec![0.0; values.len()];
    model.pass(values, &[example], Some(&mut gradient));
    let mut rng = Rng::new(2, 0);
    for _ in 0..10 {
        // Uphill in a random half of the weights, so that a wrong part cannot hide behind the others.
        let step: Vec<f32> = gradient.iter().map(|slope| 2e-5 * slope.signum() * rng.below(2) as f32).collect();
        let at = |sign: f32| loss(&Vec::from_iter(values.iter().zip(&step).map(|(value, step)| value + sign * step)));
        let expected: f64 = gradient.iter().zip(&step).map(|(slope, step)| f64::from(2.0 * slope * step)).sum();
        let found = at(1.0) - at(-1.0);
        assert!(expected > 0.0 && (found / expected - 1.0).abs() < 0.02, "{found}, not {expected}");
    }
}
