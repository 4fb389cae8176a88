//! The NNUE in fractions: the forward and the backward pass of one example.

use spielwerk_engine::nnue::{Architecture, Encoded, HIDDEN};

use crate::{
    basis::Layer,
    layers::{Dense, Sparse, add_scaled, dot, logistic},
};

/// No move counts as more than e to this power times less likely than another, which keeps subnormal numbers away.
const MAX_SHORTFALL: f32 = 15.0;

/// What the forward pass leaves for the backward one. The accumulators and their products come in parts: one for each
/// perspective, and then the policy's.
#[derive(Default)]
pub(crate) struct Activations {
    /// For each perspective. A transformer's first row holds the biases, and so belongs to an input that is always on.
    inputs: [Vec<(usize, f32)>; 2],
    output_bucket: usize,
    accumulators: Vec<f32>,
    products: Vec<f32>,
    product_slopes: Vec<f32>,
    hidden: [f32; HIDDEN],
    priors: Vec<f32>,
}

/// An output bucket's hidden layer and its output.
#[inline(always)]
pub(super) fn layers(architecture: Architecture, bucket: usize) -> [Dense; 2] {
    let start = architecture.buckets().start + bucket * architecture.bucket_size();
    let hidden = Dense::at(start, architecture.products(), HIDDEN);
    [hidden, Dense::at(hidden.end(), HIDDEN, 1)]
}

#[inline(always)]
pub(super) fn policy_head(architecture: Architecture) -> Layer {
    Layer { start: architecture.policy_head().start, rows: architecture.moves, columns: architecture.width / 2 }
}

/// The transformer that fills a part of the accumulators, and the perspective that it takes.
#[inline(always)]
fn source(architecture: Architecture, part: usize) -> (Sparse, usize) {
    let (index, perspective) = (part / architecture.perspectives, part % architecture.perspectives);
    (Sparse { start: architecture.transformer(index).start }, perspective)
}

#[inline(always)]
fn clipped(value: f32) -> f32 {
    value.clamp(0.0, 1.0)
}

/// The slope that passes back through [`clipped`].
#[inline(always)]
fn through_clip(value: f32, slope: f32) -> f32 {
    if (value > 0.0) & (value < 1.0) { slope } else { 0.0 }
}

impl Activations {
    /// Begins an example. `opposites` has each feature's in the second perspective.
    #[inline(always)]
    pub(super) fn see(
        &mut self,
        architecture: Architecture,
        features: impl Iterator<Item = u16> + Clone,
        opposites: &[u16],
    ) {
        for (perspective, inputs) in self.inputs.iter_mut().enumerate().take(architecture.perspectives) {
            let seen = |feature: u16| if perspective == 0 { feature } else { opposites[usize::from(feature)] };
            inputs.clear();
            inputs.push((0, 1.0));
            inputs.extend(features.clone().map(|feature| (1 + usize::from(seen(feature)), 1.0)));
        }
        self.accumulators.clear();
        self.accumulators.resize((architecture.perspectives + 1) * architecture.width, 0.0);
        self.products.resize(self.accumulators.len() / 2, 0.0);
        self.product_slopes.resize(self.products.len(), 0.0);
    }

    /// The mover's expected result.
    #[inline(always)]
    pub(super) fn forward(&mut self, architecture: Architecture, values: &[f32], encoded: Encoded) -> f32 {
        for part in 0..architecture.perspectives {
            self.part_forward(architecture, values, part);
        }

        self.output_bucket = encoded.output_bucket.into();
        let [hidden, output] = layers(architecture, self.output_bucket);
        self.hidden = hidden.forward(values, &self.products[..hidden.inputs]).map(clipped);
        let [odds] = output.forward(values, &self.hidden);
        logistic(encoded.material + odds)
    }

    /// Adds the gradient of the last example's value, given the loss's slope at the log-odds.
    #[inline(always)]
    pub(super) fn backward(&mut self, architecture: Architecture, values: &[f32], slope: f32, gradient: &mut [f32]) {
        let ([hidden, output], mut slopes) = (layers(architecture, self.output_bucket), [0.0; HIDDEN]);
        output.backward(values, &self.hidden, &[slope], gradient, &mut slopes);
        for (slope, &unit) in slopes.iter_mut().zip(&self.hidden) {
            *slope = through_clip(unit, *slope);
        }
        let (products, product_slopes) = (&self.products[..hidden.inputs], &mut self.product_slopes[..hidden.inputs]);
        hidden.backward(values, products, &slopes, gradient, product_slopes);
        for part in 0..architecture.perspectives {
            self.part_backward(architecture, part, gradient);
        }
    }

    /// For each of the last example's moves, the probability that it is the best.
    #[inline(always)]
    pub(super) fn priors(&mut self, architecture: Architecture, values: &[f32], moves: &[u16]) -> &[f32] {
        self.part_forward(architecture, values, architecture.perspectives);
        let (Layer { start, columns, .. }, products) =
            (policy_head(architecture), &self.products[architecture.products()..]);
        self.priors.clear();
        for &kind in moves {
            self.priors.push(dot(products, &values[start + usize::from(kind) * columns..]));
        }
        let most = self.priors.iter().copied().fold(f32::MIN, f32::max);
        self.priors.iter_mut().for_each(|prior| *prior = libm::expf((*prior - most).max(-MAX_SHORTFALL)));
        let sum: f32 = self.priors.iter().sum();
        self.priors.iter_mut().for_each(|prior| *prior /= sum);
        &self.priors
    }

    /// Adds the gradient of the last priors' cross-entropy. The first move is the best.
    #[inline(always)]
    pub(super) fn policy_backward(
        &mut self,
        architecture: Architecture,
        values: &[f32],
        moves: &[u16],
        gradient: &mut [f32],
    ) {
        let (Layer { start, columns, .. }, first) = (policy_head(architecture), architecture.products());
        self.product_slopes[first..].fill(0.0);
        for (place, (&kind, prior)) in moves.iter().zip(&self.priors).enumerate() {
            let (row, slope) = (start + usize::from(kind) * columns, prior - f32::from(place == 0));
            add_scaled(&mut gradient[row..], &self.products[first..], slope);
            add_scaled(&mut self.product_slopes[first..], &values[row..], slope);
        }
        self.part_backward(architecture, architecture.perspectives, gradient);
    }

    #[inline(always)]
    fn part_forward(&mut self, architecture: Architecture, values: &[f32], part: usize) {
        let (width, (transformer, perspective)) = (architecture.width, source(architecture, part));
        let accumulator = &mut self.accumulators[part * width..][..width];
        transformer.forward(values, &self.inputs[perspective], accumulator);
        let (lower, upper) = accumulator.split_at(width / 2);
        for ((product, lower), upper) in self.products[part * width / 2..].iter_mut().zip(lower).zip(upper) {
            *product = clipped(*lower) * clipped(*upper);
        }
    }

    #[inline(always)]
    fn part_backward(&mut self, architecture: Architecture, part: usize, gradient: &mut [f32]) {
        let (width, (transformer, perspective)) = (architecture.width, source(architecture, part));
        // The accumulator gives way to its slopes.
        let accumulator = &mut self.accumulators[part * width..][..width];
        let (lower, upper) = accumulator.split_at_mut(width / 2);
        for ((slope, lower), upper) in self.product_slopes[part * width / 2..].iter().zip(lower).zip(upper) {
            (*lower, *upper) =
                (through_clip(*lower, slope * clipped(*upper)), through_clip(*upper, slope * clipped(*lower)));
        }
        transformer.backward(&self.inputs[perspective], accumulator, gradient);
    }
}
