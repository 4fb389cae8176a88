//! The child's loop over its requests.

use std::{io, path::Path};

use serde_json::{Value, json};
use spielwerk_games::options::Options;
use spielwerk_protocol::{Empty, NamesPosition, Request, Settings};

use super::{
    channel::{self, Channel, Order},
    game::PluginGame,
    plugin::Plugin,
};
use crate::{external::Sequel, plugin::allowance::HostEvaluation};

/// Serves until its input ends. Any error ends the process too, as its parent would kill it anyway.
pub fn serve(library: &Path, evaluation: HostEvaluation) -> io::Result<()> {
    let mut channel = Channel::open()?;
    let (mut plugin, mut options, mut game) = (None, None, None::<PluginGame>);
    while let Some(request) = channel.next() {
        let plugin = *plugin.get_or_insert_with(|| Plugin::load(library).unwrap_or_else(|error| channel::fail(error)));
        let resolve = |given: &Settings| {
            Options::resolve(&plugin.manifest.options, given).unwrap_or_else(|error| channel::fail(error))
        };
        match (request, &mut game) {
            (Order::Request(Request::Hello(_)), _) => channel::finish(greeting(plugin)),
            (Order::Request(Request::SetOption(request)), _) if request.bot.is_none() => {
                options = Some(resolve(&request.options.unwrap_or_default()));
                channel::finish(Empty::default());
            }
            (Order::Request(Request::NewGame(request)), game) => {
                let options = options.get_or_insert_with(|| resolve(&Settings::new()));
                // The old bot's memory is freed before the new one takes its own.
                drop(game.take());
                *game = Some(PluginGame::new(plugin, request.place(), options, evaluation, &mut channel));
                channel::finish(Empty::default());
            }
            (Order::Request(Request::Go(request)), Some(game)) => channel::finish(game.go(&request, &mut channel)),
            (Order::Sequel(sequel), Some(game)) => channel::finish(game.go_on(&sequel, &mut channel)),
            (Order::Request(Request::Eval(request)), Some(game)) => {
                channel::finish(game.eval(request.place(), &mut channel))
            }
            (Order::Request(Request::Stop(_) | Request::PonderHit(_)), _) => channel::finish(Empty::default()),
            _ => {
                channel::fail("a plugin is one bot, and takes `hello`, `setoption`, `newgame`, and then `go` or `eval`")
            }
        }
    }
    Ok(())
}

fn greeting(plugin: &Plugin) -> Value {
    json!({
        "name": plugin.manifest.name,
        "version": plugin.manifest.version,
        "games": plugin.manifest.games,
        "manifest": plugin.manifest_json,
        "wants": [Sequel::WANT],
        "commands": ["hello", "setoption", "newgame", "go", "eval", "stop", "ponderhit"],
    })
}
