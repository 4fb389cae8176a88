//! What the daemon says of itself.

use std::sync::Arc;

use spielwerk_engine::{BotKind, MAX_DEPTH, registry};
use spielwerk_games::{MAX_MOVES, MAX_PLIES, record::MAX_NESTING};
use spielwerk_protocol::{BotInfo, GameInfo, Greeting, OptionInfo, Request, VERSION, make};
use spielwerk_resources::{bounds::MAX_TIME_MS, wire};

use super::{
    evo,
    go::{MAX_MULTIPV, MAX_ROLLOUT},
    perft::MAX_PERFT_DEPTH,
};
use crate::{
    daemon::{Daemon, MAX_LINE_BYTES, MAX_LINE_BYTES_BEFORE_TOKEN, MAX_QUEUED_BYTES, MAX_UNSENT_BYTES},
    records::MAX_RECORDS,
};

pub(crate) fn hello(daemon: &Daemon) -> Greeting {
    let limits: [(&str, u64); _] = [
        ("line_bytes", MAX_LINE_BYTES as u64),
        ("line_bytes_before_token", MAX_LINE_BYTES_BEFORE_TOKEN as u64),
        ("queued_bytes", MAX_QUEUED_BYTES as u64),
        ("unsent_bytes", MAX_UNSENT_BYTES as u64),
        ("input_bytes", u64::from(daemon.caps.max_input) << 20),
        ("connections", daemon.caps.max_connections.into()),
        ("threads", daemon.caps.max_threads.into()),
        ("hash_mib", daemon.caps.max_hash.into()),
        ("moves", MAX_MOVES as u64),
        ("plies", MAX_PLIES as u64),
        ("records", MAX_RECORDS as u64),
        ("variation_nesting", MAX_NESTING as u64),
        ("depth", MAX_DEPTH.into()),
        ("rollout", MAX_ROLLOUT),
        ("multipv", MAX_MULTIPV as u64),
        ("time_ms", MAX_TIME_MS),
        ("perft_depth", MAX_PERFT_DEPTH.into()),
    ];
    #[cfg(not(target_family = "wasm"))]
    let limits = limits.into_iter().chain(super::matches::LIMITS);
    let is_offered = |command: &&&str| cfg!(not(target_family = "wasm")) || **command != "match";
    let names = daemon.resources.names();
    let bots = names.iter().flat_map(|name| daemon.resources.named(name).map(|kinds| bot(name, &kinds)));
    make!(Greeting {
        name: "spielwerk".to_owned(),
        version: env!("CARGO_PKG_VERSION").to_owned(),
        protocol: VERSION,
        games: registry::games().map(game).collect(),
        bots: bots.collect(),
        commands: Request::NAMES.iter().filter(is_offered).map(ToString::to_string).collect(),
        limits: limits.into_iter().chain(evo::LIMITS).map(|(name, limit)| (name.to_owned(), limit)).collect(),
    })
}

fn game(registry::Entry { family, .. }: &registry::Entry) -> GameInfo {
    make!(GameInfo {
        name: family.name.to_owned(),
        about: family.about.to_owned(),
        rules: (family.rules)().iter().map(wire::option).collect(),
        formats: family.formats.iter().map(|format| format.name.to_owned()).collect(),
    })
}

/// An option that is the same in several games is listed once.
fn bot(name: &str, kinds: &[(&str, Arc<BotKind>)]) -> BotInfo {
    let mut info = make!(BotInfo { name: name.to_owned() });
    let mut options: Vec<(OptionInfo, Vec<String>)> = Vec::new();
    for &(game, ref kind) in kinds {
        info.games.push(game.to_owned());
        info.about.insert(game.to_owned(), kind.about.to_string());
        info.units.insert(game.to_owned(), kind.unit.to_string());
        for option in kind.options.iter().map(wire::option) {
            match options.iter_mut().find(|(listed, _)| *listed == option) {
                Some((_, games)) => games.push(game.to_owned()),
                None => options.push((option, vec![game.to_owned()])),
            }
        }
    }
    for (mut option, games) in options {
        option.games = Some(games);
        info.options.push(option);
    }
    info
}
