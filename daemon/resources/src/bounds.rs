//! A request's counts, times and seeds, checked against their limits.

use std::time::Duration;

use spielwerk_protocol::{Error, ErrorCode, Millis};

use crate::wire::bad_request;

/// A little over a year.
pub const MAX_TIME_MS: u64 = 1 << 35;

pub fn within(field: &str, value: u64, most: u64) -> Result<u64, Error> {
    match value {
        0 => Err(bad_request(field, format!("`{field}` must be 1 or more"))),
        _ if value > most => Err(Error::new(ErrorCode::TooLarge, format!("`{field}` may be {most} at most")).at(field)),
        _ => Ok(value),
    }
}

pub fn duration(field: &str, Millis(time): Millis) -> Result<Duration, Error> {
    if time < 0.0 {
        return Err(bad_request(field, format!("`{field}` cannot be negative")));
    }
    within(field, (time as u64).max(1), MAX_TIME_MS)?;
    Ok(Duration::from_secs_f64(time / 1000.0))
}

/// A seed from the system, below 2^53.
pub fn fresh_seed() -> u64 {
    use rand::TryRng;
    rand::rngs::SysRng.try_next_u64().expect("the system has a source of random numbers") >> 11
}

/// A request's `seed`, or a fresh one.
pub fn seed(given: Option<u64>) -> Result<u64, Error> {
    let seed = given.unwrap_or_else(fresh_seed);
    if seed < 1 << 53 { Ok(seed) } else { Err(bad_request("seed", "a seed must be below 2^53")) }
}
