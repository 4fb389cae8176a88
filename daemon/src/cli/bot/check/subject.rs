//! The bot under test. Each kind is put behind a pipe or a socket, so that all are tested alike.

use anyhow::Result;
use spielwerk_engine::Control;
use spielwerk_host::{external::Setup, os, plugin::HostEvaluation, sandbox};
use spielwerk_resources::{BotSpec, Location, Program, Sandbox};

use crate::{
    cli::{output, resources::ResourceArgs},
    complaint::bad_input,
};

/// Also gives where the bot turns out to be, which tells its protocol.
pub(super) fn setup(mut spec: BotSpec, files: &ResourceArgs) -> Result<(Location, Setup)> {
    let (resources, host) = files.load_with_host()?;
    if spec.limits != Default::default() {
        return Err(bad_input("the check sets its own limits; leave out depth, nodes, movetime and tc"));
    }
    spec.name = spec.name.or(Some(spec.location.to_string()));
    spec = resources.locate(spec);
    match &spec.location {
        Location::Named(path) if path.contains(std::path::is_separator) => {
            return Err(bad_input(format!("write plugin:{path} for a library, or exec:{path} for a program")));
        }
        Location::Named(name) if resources.is_built_in(&spec) => {
            spec.options.insert("bot".to_owned(), name.clone().into());
            let serve = [os::own_executable().into_os_string(), "serve".into()];
            spec.location = Location::Exec(Program::new(serve.into_iter().chain(files.flags_for_built_in_bots())));
        }
        Location::Named(name) => drop(resources.named(name)?),
        Location::Entry(_) => {
            let confined =
                sandbox::check().inspect_err(|why| output::note(format_args!("no league's limits apply: {why}")));
            (spec.sandbox, spec.host_eval) = (confined.ok().map(|()| Sandbox::default()), Some(false));
        }
        _ => {}
    }
    let (location, setup) = host.prepare(&spec, HostEvaluation::Lent, &Control::default())?;
    Ok((location, Setup { patience: host.allowance.patience(), ..setup }))
}
