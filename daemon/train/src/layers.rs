//! The layers that every model is made of, forward and backward. Each is a place in one flat vector of weights, and a
//! gradient has the same order.
//!
//! Every sum is taken in a fixed order, so the result is the same with and without SIMD.

use std::{array, hint::black_box};

use crate::{basis::Layer, matrix::Matrix};

const LANES: usize = 16;
/// So many outputs of a first layer stay in registers while its inputs pass. Its outputs are a multiple of this.
const TILE: usize = 64;

/// A first layer, of whose inputs only a few are not 0. It has a row of weights for each input.
#[derive(Clone, Copy)]
pub(crate) struct Sparse {
    pub(crate) start: usize,
}

impl Sparse {
    /// Adds each input's row, times its value, to the outputs.
    #[inline(always)]
    pub(crate) fn forward(self, values: &[f32], inputs: &[(usize, f32)], outputs: &mut [f32]) {
        let width = outputs.len();
        for (first, outputs) in (self.start..).step_by(TILE).zip(outputs.as_chunks_mut::<TILE>().0) {
            let mut sums = *outputs;
            for &(input, value) in inputs {
                add_scaled(&mut sums, &values[first + input * width..][..TILE], value);
            }
            *outputs = sums;
        }
    }

    /// Adds to the gradient, given the loss's slopes at the outputs.
    #[inline(always)]
    pub(crate) fn backward(self, inputs: &[(usize, f32)], slopes: &[f32], gradient: &mut [f32]) {
        for (first, &tile) in (self.start..).step_by(TILE).zip(slopes.as_chunks::<TILE>().0) {
            for &(input, value) in inputs {
                add_scaled(&mut gradient[first + input * slopes.len()..][..TILE], &tile, value);
            }
        }
    }
}

/// A fully connected layer: a row of weights for each output, and then the biases. Its inputs are a multiple of 16.
#[derive(Clone, Copy)]
pub(crate) struct Dense {
    pub(crate) start: usize,
    pub(crate) inputs: usize,
    pub(crate) outputs: usize,
    pub(crate) has_biases: bool,
}

impl Dense {
    pub(crate) const fn at(start: usize, inputs: usize, outputs: usize) -> Self {
        Self { start, inputs, outputs, has_biases: true }
    }

    pub(crate) const fn matrix(self) -> Layer {
        Layer { start: self.start, rows: self.outputs, columns: self.inputs }
    }

    pub(crate) const fn biases(self) -> usize {
        self.start + self.inputs * self.outputs
    }

    pub(crate) const fn end(self) -> usize {
        self.biases() + if self.has_biases { self.outputs } else { 0 }
    }

    #[inline(always)]
    pub(crate) fn forward<const N: usize>(self, values: &[f32], inputs: &[f32]) -> [f32; N] {
        debug_assert!(N == self.outputs && inputs.len() == self.inputs && inputs.len().is_multiple_of(LANES));
        let mut outputs = [0.0; N];
        for (at, output) in outputs.iter_mut().enumerate() {
            let bias = if self.has_biases { values[self.biases() + at] } else { 0.0 };
            *output = bias + dot(inputs, &values[self.start + at * self.inputs..]);
        }
        outputs
    }

    /// Adds to the gradient, given the loss's slopes at the outputs, and writes the slopes at the inputs.
    #[inline(always)]
    pub(crate) fn backward(
        self,
        values: &[f32],
        inputs: &[f32],
        slopes: &[f32],
        gradient: &mut [f32],
        input_slopes: &mut [f32],
    ) {
        input_slopes.fill(0.0);
        for (at, &slope) in slopes.iter().enumerate() {
            if slope != 0.0 {
                let row = self.start + at * self.inputs;
                add_scaled(&mut gradient[row..], inputs, slope);
                add_scaled(input_slopes, &values[row..], slope);
                if self.has_biases {
                    gradient[self.biases() + at] += slope;
                }
            }
        }
    }

    /// [`forward`](Self::forward) for each row of the inputs.
    pub(crate) fn forward_all(self, values: &[f32], inputs: &Matrix) -> Matrix {
        let mut outputs = inputs.times(&self.weights(values).transposed());
        outputs.rows_mut().for_each(|outputs| add_scaled(outputs, &values[self.biases()..self.end()], 1.0));
        outputs
    }

    /// [`backward`](Self::backward) for each row of the inputs. It gives the slopes at them.
    pub(crate) fn backward_all(self, values: &[f32], inputs: &Matrix, slopes: &Matrix, gradient: &mut [f32]) -> Matrix {
        add_scaled(&mut gradient[self.start..], &slopes.transposed().times(inputs).values, 1.0);
        slopes.rows().for_each(|slopes| add_scaled(&mut gradient[self.biases()..self.end()], slopes, 1.0));
        slopes.times(&self.weights(values))
    }

    fn weights(self, values: &[f32]) -> Matrix {
        Matrix::new(&values[self.matrix().range()], self.inputs)
    }
}

pub(crate) fn logistic(odds: f32) -> f32 {
    1.0 / (1.0 + libm::expf(-odds))
}

#[inline(always)]
pub(crate) fn add_scaled(sums: &mut [f32], terms: &[f32], factor: f32) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += term * factor;
    }
}

#[inline(always)]
pub(crate) fn dot(left: &[f32], right: &[f32]) -> f32 {
    let (mut lanes, (chunks, rest)) = ([0.0; LANES], left.as_chunks::<LANES>());
    for (left, right) in chunks.iter().zip(right.as_chunks::<LANES>().0) {
        for lane in 0..LANES {
            lanes[lane] += left[lane] * right[lane];
        }
    }
    // Seeing the sum of the lanes, the compiler would give up the vectors above.
    let lanes = black_box(lanes);
    let halves: [f32; 8] = black_box(array::from_fn(|lane| lanes[lane] + lanes[8 + lane]));
    let [a, b, c, d] = black_box(array::from_fn(|lane| halves[lane] + halves[4 + lane]));
    rest.iter().zip(&right[left.len() - rest.len()..]).fold((a + c) + (b + d), |sum, (left, right)| sum + left * right)
}
