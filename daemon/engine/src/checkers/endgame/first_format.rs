//! Table files of version 1. They hold only distances to mate, with each material deflated as a whole.

use miniz_oxide::inflate::decompress_to_vec_with_limit;

use super::index::{Geometry, Material, pieces_of_level};

/// The distances of each material by its number, given the bytes that each takes of the payload.
pub(super) fn inflate(geometry: &Geometry, pieces: u32, lengths: &[usize], mut payload: &[u8]) -> Option<Vec<Vec<u8>>> {
    let (mut values, mut lengths) = (vec![Vec::new(); Material::NUMBERS], lengths.iter());
    for material in Material::all(pieces_of_level(pieces)) {
        let (deflated, size) = (payload.split_off(..*lengths.next()?)?, geometry.size(material));
        values[material.number()] = decompress_to_vec_with_limit(deflated, size).ok().filter(|it| it.len() == size)?;
    }
    Some(values)
}
