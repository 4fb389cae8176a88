//! The optimiser: Adam in each layer's own [`Basis`], with decoupled weight decay and a running average of the weights.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use spielwerk_games::cpu::vectorised;

use crate::basis::{Basis, Layer};

const BETA1: f32 = 0.9;
const BETA2: f32 = 0.99;
/// The steps over which the learning rate rises, while the size of the gradient is still unknown.
const WARM_UP: f32 = 20.0;

#[derive(Clone, Copy)]
pub(crate) struct Hyperparameters {
    /// For a gradient that is summed over a batch.
    pub(crate) epsilon: f32,
    pub(crate) weight_decay: f32,
    /// How much of the average a step replaces.
    pub(crate) averaging: f32,
}

/// A model's weights and all that is needed to go on fitting them.
#[derive(Serialize, Deserialize)]
pub(crate) struct Adam {
    pub(crate) values: Vec<f32>,
    /// The weights without the jitter of the last steps. These play.
    pub(crate) average: Vec<f32>,
    pub(crate) first_moments: Vec<f32>,
    pub(crate) second_moments: Vec<f32>,
    /// One for each layer, from the first step on.
    pub(crate) bases: Vec<Basis>,
    pub(crate) steps: u64,
}

impl Adam {
    pub(crate) fn new(values: Vec<f32>) -> Self {
        let (zeros, average) = (vec![0.0; values.len()], values.clone());
        Self { values, average, first_moments: zeros.clone(), second_moments: zeros, bases: Vec::new(), steps: 0 }
    }

    pub(crate) fn is_sound(&self, size: usize, layers: &[Layer]) -> bool {
        let is_whole = |numbers: &&Vec<f32>| numbers.len() == size && numbers.iter().all(|number| number.is_finite());
        [&self.values, &self.average, &self.first_moments, &self.second_moments].iter().all(is_whole)
            && [0, layers.len()].contains(&self.bases.len())
            && self.bases.iter().zip(layers).all(|(basis, &layer)| basis.fits(layer))
    }

    /// Steps down the gradient, and uses it up. The layers are in the order of their weights.
    pub(crate) fn step(&mut self, gradient: &mut [f32], layers: &[Layer], rate: f32, settings: Hyperparameters) {
        let Hyperparameters { epsilon, weight_decay, averaging } = settings;
        if self.bases.is_empty() {
            self.bases.extend(layers.iter().copied().map(Basis::new));
        }
        self.steps += 1;
        let rate = rate * (self.steps as f32 / WARM_UP).min(1.0);
        let (stride, kept) = (rate * (1.0 - libm::powf(BETA2, self.steps as f32)).sqrt(), 1.0 - rate * weight_decay);

        let moments = (parts(&mut self.first_moments, layers), parts(&mut self.second_moments, layers));
        (&mut self.bases, layers, parts(gradient, layers), moments).into_par_iter().for_each(
            |(basis, &layer, slopes, (firsts, seconds))| {
                basis.follow(self.steps, layer, slopes, [firsts, seconds]);
                basis.enter(layer, slopes);
            },
        );
        vectorised(
            #[inline(always)]
            || {
                let moments = self.first_moments.iter_mut().zip(&mut self.second_moments);
                for (slope, (first, second)) in gradient.iter_mut().zip(moments) {
                    *first = BETA1 * *first + (1.0 - BETA1) * *slope;
                    *second = BETA2 * *second + (1.0 - BETA2) * *slope * *slope;
                    *slope = stride * *first / (second.sqrt() + epsilon);
                }
            },
        );
        (&self.bases, layers, parts(gradient, layers))
            .into_par_iter()
            .for_each(|(basis, &layer, changes)| basis.leave(layer, changes));
        for ((value, average), change) in self.values.iter_mut().zip(&mut self.average).zip(gradient) {
            *value = kept * *value - *change;
            *average = (1.0 - averaging) * *average + averaging * *value;
        }
    }
}

/// Each layer's share of the numbers.
fn parts<'a>(mut numbers: &'a mut [f32], layers: &[Layer]) -> Vec<&'a mut [f32]> {
    let size = numbers.len();
    let mut part = |layer: &Layer| {
        let skipped = layer.start - (size - numbers.len());
        let taken = numbers.split_off_mut(..skipped + layer.range().len()).expect("the layers lie among the weights");
        &mut taken[skipped..]
    };
    layers.iter().map(&mut part).collect()
}
