//! The bot under test. Each kind is put behind a pipe or a socket, so that all are tested alike.

use std::path::Path;

use anyhow::Result;

use crate::{
    bots::Bots,
    cli::{bad_input, bot_files::BotFiles},
    external::{Endpoint, Program, Setup},
    matches::{Source, Spec},
    os,
    plugin::{self, HostEvaluation},
    settings::text_of,
};

pub(super) fn setup(Spec { source, name, limits, token, mut options }: Spec, files: &BotFiles) -> Result<Setup> {
    if limits != Default::default() {
        return Err(bad_input("the check sets its own limits; leave out depth, nodes, movetime and tc"));
    }
    let name = name.unwrap_or_else(|| source.to_string());
    let mut bot = options.shift_remove("bot").map(|bot| text_of(&bot));
    let hosted = |library: &Path| Endpoint::Program(plugin::program(library, HostEvaluation::Lent, &options));
    let endpoint = match source {
        Source::Plugin(library) => hosted(&library),
        Source::Exec(program) => Endpoint::Program(program),
        Source::Tcp(address) => Endpoint::Tcp(address),
        Source::Ugi(_) | Source::Hub(_) | Source::Gnubg(_) => {
            return Err(bad_input(
                "the check takes NAME, plugin:, exec: and tcp: bots, not ugi:, hub: or gnubg: ones. Try such a bot \
                with `spielwerk match GAME --bot SPEC --bot random --games 2`, which names each of its faults",
            ));
        }
        Source::Named(path) if path.contains('/') => {
            return Err(bad_input(format!("write plugin:{path} for a library, or exec:{path} for a program")));
        }
        Source::Named(name) => {
            let bots = Bots::installed();
            bots.named(&name)?;
            match bots.library(&name) {
                Some(library) => hosted(library),
                None => {
                    bot = Some(name);
                    let serve = [os::own_executable().into_os_string(), "serve".into()];
                    Endpoint::Program(Program::new(serve.into_iter().chain(files.flags_for_built_in_bots())))
                }
            }
        }
    };
    Ok(Setup { name, endpoint, token, bot, options, patience: plugin::patience() })
}
