//! Fitting a net to examples, by Adam with weight decay.

use spielwerk_engine::net::{HEAD_UNITS, MAX_HEAD_WEIGHT, Parameters, Shape};
use spielwerk_games::{Rng, cpu::accelerated};

use super::{
    examples::{Examples, Label},
    gradient::Pass,
};

const BATCH: usize = 2048;
const MOMENTUM: f32 = 0.9;
const MEMORY: f32 = 0.99;
const DECAY: f32 = 0.1;
/// The steps over which the rate rises, while Adam learns the gradient's size.
const WARM_UP: f32 = 20.0;

pub(super) struct Schedule {
    /// How many are drawn.
    pub(super) examples: usize,
    /// It falls from here to 0.
    pub(super) rate: f32,
}

/// Small random weights, with every unit in the range where it can learn.
pub(super) fn untrained(shape: Shape, rng: &mut Rng) -> Parameters {
    let mut values: Vec<f32> = (0..shape.size()).map(|_| 0.1 * (rng.unit() as f32 - 0.5)).collect();
    values[..shape.sums].fill(0.3);
    for head in values[shape.heads_start()..].chunks_mut(shape.head_size()) {
        let (weights, rest) = head.split_at_mut(HEAD_UNITS * shape.sums / 2);
        weights.iter_mut().for_each(|weight| *weight *= 3.0);
        rest[..HEAD_UNITS].fill(0.5);
        // Equal and opposite, so that the net begins by adding next to nothing.
        rest[HEAD_UNITS..].iter_mut().zip([0.5, -0.5].iter().cycle()).for_each(|(weight, size)| *weight = *size);
        rest[2 * HEAD_UNITS] = 0.0;
    }
    Parameters { shape, values }
}

/// The mean squared error of the expected result.
pub(super) fn loss(parameters: &Parameters, examples: &Examples) -> f64 {
    let (mut pass, mut total) = (Pass::new(parameters.shape), 0.0);
    accelerated(
        #[inline(always)]
        || {
            for index in 0..examples.len() {
                let (inputs, label) = examples.get(index);
                let error = f64::from(pass.forward(parameters, inputs, label) - label.target);
                total += error * error;
            }
        },
    );
    total / examples.len().max(1) as f64
}

pub(super) fn fit(parameters: &mut Parameters, window: &[&Examples], mirror: &[u16], plan: Schedule, rng: &mut Rng) {
    let (mut pass, mut adam) = (Pass::new(parameters.shape), Adam::new(parameters.values.len()));
    let (steps, mut inputs) = (plan.examples.div_ceil(BATCH), Vec::new());
    let window: Vec<&Examples> = window.iter().copied().filter(|examples| examples.len() > 0).collect();
    for step in 0..steps {
        // Drawn in one go, so that the cache misses overlap.
        inputs.clear();
        let batch: Vec<(&[u16], Label)> = (0..BATCH)
            .map(|_| {
                let examples = window[rng.below(window.len())];
                examples.get(rng.below(examples.len()))
            })
            .collect();
        for (number, (drawn, _)) in batch.iter().enumerate() {
            inputs.extend(drawn.iter().map(|&input| if number % 2 == 0 { input } else { mirror[usize::from(input)] }));
        }
        let rate = plan.rate * (1.0 - step as f32 / steps as f32) * ((step + 1) as f32 / WARM_UP).min(1.0);
        accelerated(
            #[inline(always)]
            || {
                let mut rest = &inputs[..];
                for &(drawn, label) in &batch {
                    let own = rest.split_off(..drawn.len()).expect("they were laid end to end");
                    let expected = pass.forward(parameters, own, label);
                    let slope = (expected - label.target) * (expected * (1.0 - expected) + 0.02);
                    pass.backward(&parameters.values, own, label, slope, &mut adam.gradient);
                }
                adam.step(&mut parameters.values, rate);
            },
        );
        let shape = parameters.shape;
        for head in parameters.values[shape.heads_start()..].chunks_mut(shape.head_size()) {
            for weight in &mut head[..HEAD_UNITS * shape.sums / 2] {
                *weight = weight.clamp(-MAX_HEAD_WEIGHT, MAX_HEAD_WEIGHT);
            }
        }
    }
}

struct Adam {
    gradient: Vec<f32>,
    means: Vec<f32>,
    squares: Vec<f32>,
    /// The share of `squares` that is still its initial 0.
    unfilled: f32,
}

impl Adam {
    fn new(size: usize) -> Self {
        Self { gradient: vec![0.0; size], means: vec![0.0; size], squares: vec![0.0; size], unfilled: 1.0 }
    }

    /// Uses up the gradient.
    #[inline(always)]
    fn step(&mut self, values: &mut [f32], rate: f32) {
        // Far below any gradient, and far above the subnormal numbers, which are slow.
        const FLOOR: f32 = 1e-12;
        self.unfilled *= MEMORY;
        let (stride, kept) = (rate * (1.0 - self.unfilled).sqrt(), 1.0 - rate * DECAY);
        let moments = self.means.iter_mut().zip(&mut self.squares);
        for ((value, slope), (mean, square)) in values.iter_mut().zip(&mut self.gradient).zip(moments) {
            let slope = std::mem::take(slope) + FLOOR;
            *mean = MOMENTUM * *mean + (1.0 - MOMENTUM) * slope;
            *square = MEMORY * *square + (1.0 - MEMORY) * slope * slope;
            *value = kept * *value - stride * *mean / (square.sqrt() + 1e-3);
        }
    }
}
