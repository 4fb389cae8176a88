//! One net in full precision, moved along its gradients by Adam.

use spielwerk_engine::puff::net::{HIDDEN, INPUTS, LAST, Layers, MAX_WEIGHT, NARROW, Net, THIRD, widest};
use spielwerk_games::Rng;

use super::{gradient, selfplay::Sample};

/// How much of each running mean a step replaces: the gradient's, its square's, and the weight's.
const MOMENTUM: f32 = 0.1;
const SPREAD: f32 = 0.002;
const AVERAGING: f32 = 0.01;
const DECAY: f32 = 0.01;
/// Added to each gradient, this keeps the means of idle weights from the slow numbers next to 0.
const FLOOR: f32 = 1e-12;

pub(super) struct Student {
    weights: Layers<f32>,
    /// The weights without the jitter of the last steps. These play.
    average: Layers<f32>,
    momentum: Layers<f32>,
    spread: Layers<f32>,
}

impl Student {
    pub(super) fn new(weights: Layers<f32>) -> Self {
        // From 0, the spread would make the first steps far too long.
        let mut spread = Layers::default();
        rows(&mut spread).for_each(|row| row.fill(1e-3));
        Self { average: weights.clone(), weights, momentum: Layers::default(), spread }
    }

    pub(super) fn random(rng: &mut Rng) -> Self {
        let mut weights = Layers::default();
        let mut scatter = |row: &mut [f32], most: f32| row.fill_with(|| most * (2.0 * rng.unit() - 1.0) as f32);
        for (at, row) in weights.wide.iter_mut().enumerate() {
            scatter(&mut row.0, if at < INPUTS { 0.12 } else { (3.0 / HIDDEN as f32).sqrt() });
        }
        weights.narrow[THIRD..][..NARROW].iter_mut().for_each(|row| scatter(row, 0.35));
        weights.narrow[LAST..][..NARROW].iter_mut().for_each(|row| scatter(row, 0.2));
        weights.sieve.iter_mut().for_each(|row| scatter(&mut row.0, 0.15));
        Self::new(weights)
    }

    pub(super) fn net(&self) -> Net {
        let mut net = Net::default();
        net.quantise(&self.average);
        net
    }

    /// Takes a step for each batch, and returns the sum of the squared errors of the chances to win.
    pub(super) fn study<'a>(
        &mut self,
        batches: impl Iterator<Item = &'a [&'a Sample]>,
        rate: f32,
        gammons: bool,
    ) -> f64 {
        let (mut net, mut gradient, mut loss) = (Net::default(), Layers::default(), 0.0);
        for batch in batches {
            widest(
                #[inline(always)]
                |vectors| {
                    net.quantise(&self.weights);
                    let columns = gradient::columns(&self.weights);
                    for sample in batch {
                        loss += f64::from(gradient::add(vectors, &net, &self.weights, &columns, sample, &mut gradient));
                    }
                    for Sample { position, target } in batch {
                        gradient::add_for_sieve(
                            vectors,
                            &net,
                            position,
                            target.points(gammons) as f32,
                            &mut gradient.sieve,
                        );
                    }
                    self.step(&mut gradient, rate);
                },
            );
        }
        loss
    }

    /// Uses the gradient up.
    #[inline(always)]
    fn step(&mut self, gradient: &mut Layers<f32>, rate: f32) {
        let means = rows(&mut self.average).zip(rows(&mut self.momentum)).zip(rows(&mut self.spread));
        for ((weights, gradient), ((average, momentum), spread)) in
            rows(&mut self.weights).zip(rows(gradient)).zip(means)
        {
            let means = average.iter_mut().zip(momentum).zip(spread);
            for ((weight, slope), ((average, momentum), spread)) in weights.iter_mut().zip(gradient).zip(means) {
                let slope = std::mem::take(slope) + FLOOR;
                *momentum += MOMENTUM * (slope - *momentum);
                *spread += SPREAD * (slope * slope - *spread);
                let step = *momentum / (spread.sqrt() + 1e-4) + DECAY * *weight;
                *weight = (*weight - rate * step).clamp(-MAX_WEIGHT, MAX_WEIGHT);
                *average += AVERAGING * (*weight - *average);
            }
        }
    }

    /// Every number that it holds, in a fixed order.
    pub(super) fn numbers(&self) -> impl Iterator<Item = f32> {
        [&self.weights, &self.average, &self.momentum, &self.spread].into_iter().flat_map(|layers| {
            layers
                .wide
                .iter()
                .flat_map(|row| &row.0)
                .chain(layers.sieve.iter().flat_map(|row| &row.0))
                .chain(layers.narrow.as_flattened())
                .copied()
        })
    }

    pub(super) fn numbers_mut(&mut self) -> impl Iterator<Item = &mut f32> {
        [&mut self.weights, &mut self.average, &mut self.momentum, &mut self.spread]
            .into_iter()
            .flat_map(rows)
            .flatten()
    }
}

#[inline(always)]
fn rows(layers: &mut Layers<f32>) -> impl Iterator<Item = &mut [f32]> {
    layers
        .wide
        .iter_mut()
        .map(|row| &mut row.0[..])
        .chain(layers.sieve.iter_mut().map(|row| &mut row.0[..]))
        .chain([layers.narrow.as_flattened_mut()])
}
