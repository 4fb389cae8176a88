//! Positions as inputs, each with the share of a win that the rest of its game suggests.

use spielwerk_engine::net::{Encoded, Encoder};
use spielwerk_games::{Error, Table};

use super::games::{Ply, Record};

/// How much of a target comes from the plies after it rather than from its own search: the lambda of TD(lambda).
const HINDSIGHT: f32 = 0.75;
/// A win that is one ply further off is worth this much of a nearer one, so that the net learns to make progress.
const DISCOUNT: f32 = 0.998;

#[derive(Default)]
pub(super) struct Examples {
    inputs: Vec<u16>,
    labels: Vec<Label>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Label {
    first_input: u32,
    input_count: u16,
    pub(super) head: u16,
    pub(super) material: f32,
    /// The mover's expected result, from 0 to 1.
    pub(super) target: f32,
}

impl Examples {
    pub(super) fn new(encoder: &dyn Encoder, start: &dyn Table, records: &[Record]) -> Result<Self, Error> {
        let mut examples = Self::default();
        for Record(plies) in records {
            let mut table = start.duplicate();
            for (ply, target) in plies.iter().zip(targets(plies, encoder.odds_per_unit())) {
                let (index, first) = (usize::from(ply.index), examples.inputs.len());
                if index >= table.move_count() {
                    return Err(Error::Refused("it holds a game with an illegal move".to_owned()));
                }
                if ply.score.is_some()
                    && let Ok(first_input) = u32::try_from(first)
                    && let Some(Encoded { head, material }) = encoder.encode(&*table, index, &mut examples.inputs)
                {
                    let input_count = (examples.inputs.len() - first) as u16;
                    examples.labels.push(Label { first_input, input_count, head: head as u16, material, target });
                }
                table.play(index)?;
            }
        }
        examples.inputs.shrink_to_fit();
        Ok(examples)
    }

    pub(super) fn len(&self) -> usize {
        self.labels.len()
    }

    #[inline(always)]
    pub(super) fn get(&self, index: usize) -> (&[u16], Label) {
        let label = self.labels[index];
        (&self.inputs[label.first_input as usize..][..label.input_count.into()], label)
    }
}

pub(super) fn logistic(odds: f32) -> f32 {
    1.0 / (1.0 + libm::expf(-odds))
}

/// The last search stands in for the result, since most games are broken off.
fn targets(plies: &[Ply], odds_per_unit: f32) -> Vec<f32> {
    let mut targets = vec![0.5; plies.len()];
    let mut later: Option<f32> = None;
    for (target, ply) in targets.iter_mut().zip(plies).rev() {
        let own = ply.score.map(|score| logistic(f32::from(score) / 100.0 * odds_per_unit));
        let seen = later.map(|theirs| 0.5 + DISCOUNT * (0.5 - theirs));
        later = match (own, seen) {
            (Some(own), Some(seen)) => Some(own + HINDSIGHT * (seen - own)),
            _ => own.or(seen),
        };
        *target = later.unwrap_or(0.5);
    }
    targets
}
