//! The net in fractions: its answer to one example, and how each weight should change.
//!
//! Every sum is taken in a fixed order, so the result is the same with and without SIMD.

use spielwerk_engine::net::{HEAD_UNITS, Parameters, Shape};

use super::examples::{Label, logistic};

const LANES: usize = 16;

/// What the way forward leaves for the way back.
pub(super) struct Pass {
    shape: Shape,
    sums: Vec<f32>,
    products: Vec<f32>,
    units: [f32; HEAD_UNITS],
    product_slopes: Vec<f32>,
}

#[inline(always)]
fn add_scaled(sums: &mut [f32], terms: &[f32], factor: f32) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += term * factor;
    }
}

#[inline(always)]
fn dot(left: &[f32], right: &[f32]) -> f32 {
    let mut lanes = [0.0; LANES];
    for (left, right) in left.as_chunks::<LANES>().0.iter().zip(right.as_chunks::<LANES>().0) {
        for lane in 0..LANES {
            lanes[lane] += left[lane] * right[lane];
        }
    }
    lanes.iter().sum()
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

impl Pass {
    pub(super) fn new(shape: Shape) -> Self {
        let (sums, products) = (vec![0.0; shape.sums], vec![0.0; shape.sums / 2]);
        Self { shape, sums, product_slopes: products.clone(), products, units: [0.0; HEAD_UNITS] }
    }

    /// Where a head's weights for the products begin, then its biases, then the output's weights.
    #[inline(always)]
    fn head(&self, label: Label) -> [usize; 3] {
        let weights = self.shape.heads_start() + usize::from(label.head) * self.shape.head_size();
        let biases = weights + HEAD_UNITS * self.products.len();
        [weights, biases, biases + HEAD_UNITS]
    }

    /// The mover's expected result.
    #[inline(always)]
    pub(super) fn forward(&mut self, Parameters { values, .. }: &Parameters, inputs: &[u16], label: Label) -> f32 {
        let (width, [weights, biases, output]) = (self.sums.len(), self.head(label));
        self.sums.copy_from_slice(&values[..width]);
        for &input in inputs {
            add_scaled(&mut self.sums, &values[(1 + usize::from(input)) * width..], 1.0);
        }
        let (lower, upper) = self.sums.split_at(width / 2);
        for ((product, lower), upper) in self.products.iter_mut().zip(lower).zip(upper) {
            *product = clipped(*lower) * clipped(*upper);
        }
        let mut odds = label.material + values[output + HEAD_UNITS];
        for unit in 0..HEAD_UNITS {
            self.units[unit] = values[biases + unit] + dot(&self.products, &values[weights + unit * width / 2..]);
            odds += clipped(self.units[unit]) * values[output + unit];
        }
        logistic(odds)
    }

    /// Adds the gradient of the last example, given the loss's slope at the log-odds.
    #[inline(always)]
    pub(super) fn backward(&mut self, values: &[f32], inputs: &[u16], label: Label, slope: f32, gradient: &mut [f32]) {
        let (width, [weights, biases, output]) = (self.sums.len(), self.head(label));
        gradient[output + HEAD_UNITS] += slope;
        self.product_slopes.fill(0.0);
        for (unit, &value) in self.units.iter().enumerate() {
            gradient[output + unit] += slope * clipped(value);
            let (slope, row) = (through_clip(value, slope * values[output + unit]), weights + unit * width / 2);
            if slope != 0.0 {
                gradient[biases + unit] += slope;
                add_scaled(&mut gradient[row..], &self.products, slope);
                add_scaled(&mut self.product_slopes, &values[row..], slope);
            }
        }
        // The sums give way to their slopes.
        let (lower, upper) = self.sums.split_at_mut(width / 2);
        for ((slope, lower), upper) in self.product_slopes.iter().zip(lower).zip(upper) {
            (*lower, *upper) =
                (through_clip(*lower, slope * clipped(*upper)), through_clip(*upper, slope * clipped(*lower)));
        }
        add_scaled(gradient, &self.sums, 1.0);
        for &input in inputs {
            add_scaled(&mut gradient[(1 + usize::from(input)) * width..], &self.sums, 1.0);
        }
    }
}

#[cfg(test)]
mod tests {
    use spielwerk_engine::{
        Weights,
        net::{self, Encoded},
        registry,
    };
    use spielwerk_games::{Rng, Table, options::Settings};

    use super::*;
    use crate::{net::fitting::untrained, selfplay};

    type Example = (Box<dyn Table>, Vec<u16>, Label);

    /// A random net, and the quiet positions of a random game with their inputs.
    fn sample(game: &str) -> (Parameters, Vec<Example>) {
        let mut table = (registry::game(game).unwrap().family.open)(&Settings::new(), None).unwrap();
        let (encoder, mut rng, mut positions) = (net::encoder(&*table).unwrap(), Rng::new(1, 0), Vec::new());
        while table.outcome().is_none() {
            let (index, mut inputs) = (table.random_move(&mut rng), Vec::new());
            if let Some(Encoded { head, material }) = encoder.encode(&*table, index, &mut inputs) {
                let mut label = Label::default();
                (label.head, label.material) = (head as u16, material);
                positions.push((table.duplicate(), inputs, label));
            }
            table.play(index).unwrap();
        }
        assert!(positions.len() > 5);
        (untrained(encoder.shape(), &mut rng), positions)
    }

    fn odds(parameters: &Parameters, inputs: &[u16], mut label: Label) -> f32 {
        label.material = 0.0;
        let expected = Pass::new(parameters.shape).forward(parameters, inputs, label);
        (expected / (1.0 - expected)).ln()
    }

    #[test]
    fn the_engine_plays_the_net_that_is_trained() {
        for game in ["checkers", "duell"] {
            let (mut parameters, positions) = sample(game);
            let (start, shape) = (&*positions[0].0, parameters.shape);
            // Louder outputs, so that a mix-up cannot hide in the rounding.
            for head in parameters.values[shape.heads_start()..].chunks_mut(shape.head_size()) {
                head.iter_mut().rev().take(HEAD_UNITS + 1).for_each(|weight| *weight *= 4.0);
            }
            let (layout, payload) = (shape.layout(), parameters.payload());
            let weights = Weights { game: game.to_owned(), rules: start.rules(), layout, payload };
            let rounded = Parameters::from_weights(shape, &weights).unwrap();
            let mut bot =
                selfplay::create((&registry::trained(&weights, &Default::default()).unwrap(), &Settings::new()), start)
                    .unwrap();
            let (odds_per_unit, mut loudest) = (net::encoder(start).unwrap().odds_per_unit(), 0f32);
            for (table, inputs, label) in &positions {
                let evaluation = bot.evaluate(&**table).unwrap();
                // In a chase of kings, the hand-written terms take over.
                if !evaluation.terms.contains_key("net") {
                    continue;
                }
                let played = evaluation.score as f32 * odds_per_unit - label.material;
                assert!((played - odds(&rounded, inputs, *label)).abs() < 0.08, "{game}: {played}");
                loudest = loudest.max(played.abs());
            }
            assert!(loudest > 0.4, "{game}: {loudest}");
        }
    }

    #[test]
    fn the_gradient_is_the_slope_of_the_output() {
        let (parameters, positions) = sample("checkers");
        let ((_, inputs, label), mut pass) = (&positions[3], Pass::new(parameters.shape));
        let mut gradient = vec![0.0; parameters.values.len()];
        pass.forward(&parameters, inputs, *label);
        pass.backward(&parameters.values, inputs, *label, 1.0, &mut gradient);
        let (mut rng, mut largest) = (Rng::new(2, 0), 0f32);
        for _ in 0..10 {
            let step: Vec<f32> = gradient.iter().map(|_| 2e-4 * (rng.unit() as f32 - 0.5)).collect();
            let odds_at = |sign: f32| {
                let values = parameters.values.iter().zip(&step).map(|(value, step)| value + sign * step).collect();
                odds(&Parameters { values, ..parameters }, inputs, *label)
            };
            let expected: f32 = gradient.iter().zip(&step).map(|(slope, step)| 2.0 * slope * step).sum();
            assert!((odds_at(1.0) - odds_at(-1.0) - expected).abs() < 3e-5, "{expected}");
            largest = largest.max(expected.abs());
        }
        assert!(largest > 3e-4, "{largest}");
    }
}
