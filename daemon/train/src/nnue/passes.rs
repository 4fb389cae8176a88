//! The NNUE in fractions: the forward and the backward pass of one example.

use spielwerk_engine::nnue::{Architecture, Encoded, HIDDEN};

use crate::layers::{Dense, Sparse, logistic};

/// Its first row holds the biases, and so belongs to an input that is always on.
const FEATURE_TRANSFORMER: Sparse = Sparse { start: 0 };

/// What the forward pass leaves for the backward one.
#[derive(Default)]
pub(crate) struct Activations {
    inputs: Vec<(usize, f32)>,
    output_bucket: usize,
    accumulator: Vec<f32>,
    products: Vec<f32>,
    hidden: [f32; HIDDEN],
    product_slopes: Vec<f32>,
}

/// An output bucket's hidden layer and its output.
#[inline(always)]
pub(super) fn layers(architecture: Architecture, bucket: usize) -> [Dense; 2] {
    let start = architecture.transformer_size() + bucket * architecture.bucket_size();
    let hidden = Dense::at(start, architecture.width / 2, HIDDEN);
    [hidden, Dense::at(hidden.end(), HIDDEN, 1)]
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
    /// The mover's expected result.
    #[inline(always)]
    pub(super) fn forward(
        &mut self,
        architecture: Architecture,
        values: &[f32],
        features: impl Iterator<Item = u16>,
        encoded: Encoded,
    ) -> f32 {
        self.inputs.clear();
        self.inputs.push((0, 1.0));
        self.inputs.extend(features.map(|feature| (1 + usize::from(feature), 1.0)));
        self.accumulator.clear();
        self.accumulator.resize(architecture.width, 0.0);
        FEATURE_TRANSFORMER.forward(values, &self.inputs, &mut self.accumulator);

        let (lower, upper) = self.accumulator.split_at(architecture.width / 2);
        self.products.resize(lower.len(), 0.0);
        for ((product, lower), upper) in self.products.iter_mut().zip(lower).zip(upper) {
            *product = clipped(*lower) * clipped(*upper);
        }

        self.output_bucket = encoded.output_bucket.into();
        let [hidden, output] = layers(architecture, self.output_bucket);
        self.hidden = hidden.forward(values, &self.products).map(clipped);
        let [odds] = output.forward(values, &self.hidden);
        logistic(encoded.material + odds)
    }

    /// Adds the gradient of the last example, given the loss's slope at the log-odds.
    #[inline(always)]
    pub(super) fn backward(&mut self, architecture: Architecture, values: &[f32], slope: f32, gradient: &mut [f32]) {
        let ([hidden, output], mut slopes) = (layers(architecture, self.output_bucket), [0.0; HIDDEN]);
        output.backward(values, &self.hidden, &[slope], gradient, &mut slopes);
        for (slope, &unit) in slopes.iter_mut().zip(&self.hidden) {
            *slope = through_clip(unit, *slope);
        }
        self.product_slopes.resize(self.products.len(), 0.0);
        hidden.backward(values, &self.products, &slopes, gradient, &mut self.product_slopes);

        // The accumulator gives way to its slopes.
        let (lower, upper) = self.accumulator.split_at_mut(architecture.width / 2);
        for ((slope, lower), upper) in self.product_slopes.iter().zip(lower).zip(upper) {
            (*lower, *upper) =
                (through_clip(*lower, slope * clipped(*upper)), through_clip(*upper, slope * clipped(*lower)));
        }
        FEATURE_TRANSFORMER.backward(&self.inputs, &self.accumulator, gradient);
    }
}
