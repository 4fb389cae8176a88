//! The arena, wired to this daemon's games and bots. The `match` job and `spielwerk match` both go through here.

pub(crate) mod folder;
mod host;
pub(crate) mod nats;
mod plan;
mod player;
mod seat;
mod source;
mod spec;
mod summary;

use std::io::{self, Read};

use host::MatchHost;
pub(crate) use plan::Prepared;
pub(crate) use seat::Seat;
use sha2::{Digest, Sha256};
pub(crate) use source::Source;
pub(crate) use spec::Spec;
use spielwerk_arena as arena;
use spielwerk_protocol::{Error, ErrorCode};
pub(crate) use summary::summary;

use crate::wire;

pub(crate) const MAX_BOTS: usize = 64;
pub(crate) const MAX_CONCURRENCY: u64 = 1024;
pub(crate) const MAX_GAMES: u64 = 1_000_000_000;
pub(crate) const MAX_OPENINGS: usize = 100_000;

pub(crate) fn check_bot_count(count: usize) -> Result<(), Error> {
    match count {
        2..=MAX_BOTS => Ok(()),
        _ => Err(wire::bad_request("bots", format!("a match has 2 to {MAX_BOTS} bots, not {count}"))),
    }
}

pub(crate) fn failure(error: arena::Error) -> Error {
    let code = match error {
        arena::Error::Rules(error) => return wire::game_error(error),
        arena::Error::NeverStarted(_) => ErrorCode::BotFailed,
        arena::Error::BadJournal(_) => ErrorCode::BadFile,
        arena::Error::Failed(_) => ErrorCode::Internal,
    };
    Error::new(code, error.to_string())
}

fn digest(mut input: impl Read) -> io::Result<String> {
    let mut hasher = Sha256::new();
    io::copy(&mut input, &mut hasher)?;
    Ok(format!("{:x}", hasher.finalize())[..32].to_owned())
}
