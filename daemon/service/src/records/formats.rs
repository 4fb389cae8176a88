//! What reading and writing share.

use spielwerk_games::{
    record::Format,
    text::{excerpt, suggest},
};
use spielwerk_protocol::{Error, ErrorCode};
use spielwerk_resources::wire::bad_request;

/// The most games of one request, bad ones included.
pub(crate) const MAX_RECORDS: usize = 100_000;

pub(crate) fn too_many_records() -> Error {
    Error::new(ErrorCode::TooLarge, format!("one request may hold {MAX_RECORDS} games at most"))
}

pub(super) fn named(
    formats: impl Iterator<Item = &'static Format> + Clone,
    name: &str,
) -> Result<&'static Format, Error> {
    formats.clone().find(|format| format.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
        let hint = suggest(name, formats.map(|format| format.name));
        bad_request("format", format!("there is no format `{}` for this game{hint}", excerpt(name)))
    })
}
