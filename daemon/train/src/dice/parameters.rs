//! The order of the nets' weights in the trainer's flat vector.

use spielwerk_engine::puff::net::{HIDDEN, INPUTS, LAST, Layers, NARROW, NETS, Nets, OUTPUTS, PRUNING, THIRD, WIDE};

use crate::{basis::Layer, layers::Dense};

pub(super) const FIRST: Layer = Layer { start: 0, rows: INPUTS, columns: WIDE };
pub(super) const SECOND: Dense = Dense::at(INPUTS * WIDE, HIDDEN, NARROW);
pub(super) const THIRD_LAYER: Dense = Dense::at(SECOND.end(), NARROW, NARROW);
pub(super) const OUTPUT: Dense = Dense::at(THIRD_LAYER.end(), NARROW, OUTPUTS);
pub(super) const PRUNING_FIRST: Layer = Layer { start: OUTPUT.end(), rows: INPUTS, columns: PRUNING };
pub(super) const PRUNING_OUTPUT: Dense =
    Dense { has_biases: false, ..Dense::at(PRUNING_FIRST.start + INPUTS * PRUNING, PRUNING, 1) };
/// The weights of one net and its pruning net.
pub(super) const NET_SIZE: usize = PRUNING_OUTPUT.end();

pub(super) fn layers() -> Vec<Layer> {
    let of_one = [FIRST, SECOND.matrix(), THIRD_LAYER.matrix(), OUTPUT.matrix(), PRUNING_FIRST];
    (0..NETS).flat_map(|net| of_one.map(|layer| Layer { start: net * NET_SIZE + layer.start, ..layer })).collect()
}

/// Visits each weight that is used, with its place among one net's.
fn each_weight(Layers { first, second, narrow, pruning }: &mut Layers<f32>, mut visit: impl FnMut(usize, &mut f32)) {
    let wide = first.iter_mut().flat_map(|row| &mut row.0).chain(second.iter_mut().flat_map(|row| &mut row.0));
    (FIRST.start..).zip(wide).for_each(|(at, weight)| visit(at, weight));
    (SECOND.biases()..).zip(&mut narrow[0]).for_each(|(at, bias)| visit(at, bias));
    // The engine has a row for each input of these layers, and the trainer one for each output.
    for (layer, first_row) in [(THIRD_LAYER, THIRD), (OUTPUT, LAST)] {
        for (input, row) in narrow[first_row..][..=NARROW].iter_mut().enumerate() {
            for (output, weight) in row[..layer.outputs].iter_mut().enumerate() {
                visit(
                    if input < NARROW { layer.start + output * NARROW + input } else { layer.biases() + output },
                    weight,
                );
            }
        }
    }
    (PRUNING_FIRST.start..)
        .zip(pruning.iter_mut().flat_map(|row| &mut row.0))
        .for_each(|(at, weight)| visit(at, weight));
}

pub(super) fn flatten(nets: [Layers<f32>; NETS]) -> Vec<f32> {
    let mut values = vec![0.0; NETS * NET_SIZE];
    for (mut net, values) in nets.into_iter().zip(values.chunks_mut(NET_SIZE)) {
        each_weight(&mut net, |at, weight| values[at] = *weight);
    }
    values
}

pub(super) fn unflatten(values: &[f32]) -> [Layers<f32>; NETS] {
    std::array::from_fn(|index| {
        let (values, mut net) = (&values[index * NET_SIZE..], Layers::default());
        each_weight(&mut net, |at, weight| *weight = values[at]);
        net
    })
}

/// A checkpoint of version 1 has, for each of its two nets, four numbers for each weight, each kind in the engine's order: the
/// weights, their average, and Adam's two moments.
pub(super) fn read_first_checkpoint(payload: &[u8]) -> Option<[Vec<f32>; 4]> {
    let (mut numbers, mut kinds) = (payload.as_chunks().0.iter(), <[[Layers<f32>; 2]; 4]>::default());
    for net in 0..2 {
        for (rows, narrow) in kinds.iter_mut().map(|nets| nets[net].rows_mut(0)) {
            for number in rows.flatten().chain(narrow) {
                *number = f32::from_le_bytes(*numbers.next()?);
            }
        }
    }
    numbers.next().is_none().then(|| kinds.map(Nets::from_two).map(flatten))
}
