//! The basis in which Adam takes a layer's steps, by the method SOAP (Vyas and others, 2024).
//!
//! Adam scales each weight's step on its own, and so is slow where inputs or units rise and fall together. Along the
//! principal axes of the layer's gradients they do not.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::matrix::Matrix;

/// A longer side of a layer keeps its own axes, since turning it would cost more than it gains.
const MAX_SIDE: usize = 512;
/// The steps between two gradients that enter the covariances, and between two new sets of axes.
const OBSERVED: u64 = 4;
const REFRESHED: u64 = 32;
/// How much of a covariance is kept at each observation.
const MEMORY: f32 = 0.97;
/// As a share of the trace, it keeps an axis on which no gradient has been seen from vanishing.
const DAMPING: f32 = 1e-6;
/// Smaller parts of an axis are dropped, or their products would be subnormal numbers, which are slow.
const NEGLIGIBLE: f32 = 1e-6;

/// Where a layer's matrix lies among a model's weights.
#[derive(Clone, Copy)]
pub(crate) struct Layer {
    pub(crate) start: usize,
    pub(crate) rows: usize,
    pub(crate) columns: usize,
}

impl Layer {
    pub(crate) fn range(self) -> Range<usize> {
        self.start..self.start + self.rows * self.columns
    }

    fn turned_sides(self) -> [Option<usize>; 2] {
        [self.rows, self.columns].map(|size| (size <= MAX_SIDE).then_some(size))
    }
}

/// The axes for a layer's rows, and those for its columns.
#[derive(Serialize, Deserialize)]
pub(crate) struct Basis([Option<Side>; 2]);

#[derive(Serialize, Deserialize)]
struct Side {
    covariance: Matrix,
    /// One in each row.
    axes: Matrix,
}

impl Basis {
    /// The weights' own axes.
    pub(crate) fn new(layer: Layer) -> Self {
        let side = |size| Side { covariance: Matrix::diagonal(size, 0.0), axes: Matrix::diagonal(size, 1.0) };
        Self(layer.turned_sides().map(|size| size.map(side)))
    }

    pub(crate) fn fits(&self, layer: Layer) -> bool {
        self.0.iter().zip(layer.turned_sides()).all(|pair| match pair {
            (Some(side), Some(size)) => side.covariance.is_square_of(size) && side.axes.is_square_of(size),
            (side, size) => side.is_none() && size.is_none(),
        })
    }

    /// Learns from the gradient of this step. Where the axes change, Adam's moments are carried over to the new ones.
    pub(crate) fn follow(&mut self, step: u64, layer: Layer, gradient: &[f32], [firsts, seconds]: [&mut [f32]; 2]) {
        if !step.is_multiple_of(OBSERVED) {
            return;
        }
        let gradient = Matrix::new(gradient, layer.columns);
        let both = [&gradient, &gradient.transposed()];
        for (at, side) in self.0.iter_mut().enumerate() {
            side.iter_mut().for_each(|side| side.observe(&both[at].times(both[1 - at])));
        }
        if step.is_multiple_of(REFRESHED) || step.is_power_of_two() {
            let changes = self.0.each_mut().map(|side| side.as_mut().map(Side::refresh));
            turn(changes.each_ref().map(Option::as_ref), layer, firsts);
            let squares = changes.map(|change| change.map(|change| change.map(|part| part * part)));
            turn(squares.each_ref().map(Option::as_ref), layer, seconds);
        }
    }

    /// Expresses a number for each weight in this basis.
    pub(crate) fn enter(&self, layer: Layer, numbers: &mut [f32]) {
        turn(self.axes(), layer, numbers);
    }

    /// Undoes [`enter`](Self::enter).
    pub(crate) fn leave(&self, layer: Layer, numbers: &mut [f32]) {
        let [left, right] = self.axes();
        multiply(left.map(Matrix::transposed).as_ref(), right, layer, numbers);
    }

    fn axes(&self) -> [Option<&Matrix>; 2] {
        self.0.each_ref().map(|side| side.as_ref().map(|side| &side.axes))
    }
}

impl Side {
    fn observe(&mut self, products: &Matrix) {
        for (sum, product) in self.covariance.values.iter_mut().zip(&products.values) {
            *sum = MEMORY * *sum + product;
        }
    }

    /// One round of power iteration. It gives the new axes in terms of the old.
    fn refresh(&mut self) -> Matrix {
        let (trace, old) = (self.covariance.trace().max(f32::MIN_POSITIVE), self.axes.transposed());
        let without_dust = |part: f32| if part.abs() < NEGLIGIBLE { 0.0 } else { part };
        let mut stretched = self.axes.times(&self.covariance.clone().map(|sum| sum / trace));
        stretched.values.iter_mut().zip(&self.axes.values).for_each(|(new, old)| *new += DAMPING * old);
        self.axes = stretched.orthonormalised().map(without_dust);
        self.axes.times(&old).map(without_dust)
    }
}

fn turn([left, right]: [Option<&Matrix>; 2], layer: Layer, numbers: &mut [f32]) {
    multiply(left, right.map(Matrix::transposed).as_ref(), layer, numbers);
}

fn multiply(left: Option<&Matrix>, right: Option<&Matrix>, layer: Layer, numbers: &mut [f32]) {
    let mut matrix = Matrix::new(numbers, layer.columns);
    if let Some(axes) = left {
        matrix = axes.times(&matrix);
    }
    if let Some(axes) = right {
        matrix = matrix.times(axes);
    }
    numbers.copy_from_slice(&matrix.values);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gradient_that_keeps_its_direction_comes_to_lie_on_one_axis() {
        let layer = Layer { start: 0, rows: 3, columns: 2 };
        let gradient = [1.0, 2.0, 2.0, 4.0, 2.0, 4.0];
        let (mut basis, mut firsts, mut seconds) = (Basis::new(layer), gradient, [1.0; 6]);
        (1..=8).for_each(|step| basis.follow(step, layer, &gradient, [&mut firsts, &mut seconds]));
        let mut turned = gradient;
        basis.enter(layer, &mut turned);
        let are_close = |one: [f32; 6], other: [f32; 6]| one.iter().zip(other).all(|(a, b)| (a - b).abs() < 1e-3);
        assert_eq!(turned.iter().filter(|part| part.abs() > 1e-3).count(), 1, "{turned:?}");
        assert!(are_close(firsts, turned) && are_close(seconds, [1.0; 6]), "{firsts:?} {seconds:?}");
        basis.leave(layer, &mut turned);
        assert!(are_close(turned, gradient), "{turned:?}");
    }
}
