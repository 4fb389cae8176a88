//! The optimiser: Adam with decoupled weight decay, and a running average of the weights.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use spielwerk_games::cpu::accelerated;

/// The weights that one thread updates at a time.
const SHARE: usize = 8192;
const BETA1: f32 = 0.9;
/// The steps over which the learning rate rises, while the size of the gradient is still unknown.
const WARM_UP: f32 = 20.0;
/// Added to each gradient, this keeps the moments of idle weights from the subnormal numbers, which are slow.
const FLOOR: f32 = 1e-12;

#[derive(Clone, Copy)]
pub(crate) struct Hyperparameters {
    pub(crate) beta2: f32,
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
    pub(crate) steps: u64,
}

impl Adam {
    pub(crate) fn new(values: Vec<f32>) -> Self {
        let zeros = vec![0.0; values.len()];
        Self { average: values.clone(), values, first_moments: zeros.clone(), second_moments: zeros, steps: 0 }
    }

    pub(crate) fn is_sound(&self, size: usize) -> bool {
        [&self.values, &self.average, &self.first_moments, &self.second_moments]
            .iter()
            .all(|numbers| numbers.len() == size && numbers.iter().all(|number| number.is_finite()))
    }

    /// Steps down the sum of these gradients, which are added in their order whatever the threads.
    pub(crate) fn step(&mut self, gradients: &[Vec<f32>], rate: f32, settings: Hyperparameters) {
        let Hyperparameters { beta2, epsilon, weight_decay, averaging } = settings;
        self.steps += 1;
        let rate = rate * (self.steps as f32 / WARM_UP).min(1.0);
        let (stride, kept) = (rate * (1.0 - libm::powf(beta2, self.steps as f32)).sqrt(), 1.0 - rate * weight_decay);
        let shares = (
            self.values.par_chunks_mut(SHARE),
            self.average.par_chunks_mut(SHARE),
            self.first_moments.par_chunks_mut(SHARE),
            self.second_moments.par_chunks_mut(SHARE),
        );
        shares.into_par_iter().enumerate().for_each(|(number, (values, average, firsts, seconds))| {
            accelerated(
                #[inline(always)]
                || {
                    let mut slopes = [FLOOR; SHARE];
                    for gradient in gradients {
                        for (sum, slope) in slopes.iter_mut().zip(&gradient[number * SHARE..]) {
                            *sum += slope;
                        }
                    }
                    let (weights, moments) = (values.iter_mut().zip(average), firsts.iter_mut().zip(seconds));
                    for (((value, average), (first, second)), slope) in weights.zip(moments).zip(&slopes) {
                        *first = BETA1 * *first + (1.0 - BETA1) * slope;
                        *second = beta2 * *second + (1.0 - beta2) * slope * slope;
                        *value = kept * *value - stride * *first / (second.sqrt() + epsilon);
                        *average = (1.0 - averaging) * *average + averaging * *value;
                    }
                },
            );
        });
    }
}
