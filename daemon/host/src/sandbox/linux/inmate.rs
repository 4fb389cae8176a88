//! The process that gives up its rights and becomes the bot.

use std::{env, io, os::unix::process::CommandExt, process::Command};

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use super::{
    calls::{self, about},
    filter,
    identity::Identity,
};
use crate::{
    plugin::{HostEvaluation, child},
    sandbox::{
        cell::{Cell, Task},
        ending::Ending,
    },
};

/// The buffers of pipes and sockets are memory that no process is charged for.
const MAX_OPEN_FILES: u64 = 256;

pub(super) fn run(cell: &Cell, identity: Identity) -> io::Result<Ending> {
    identity.renounce()?;
    calls::close_inherited_files()?;
    calls::replace_environment(&cell.env);
    let processes = cell.limits.processes.into();
    for (resource, limit) in [(Resource::Nproc, processes), (Resource::Nofile, MAX_OPEN_FILES), (Resource::Core, 0)] {
        let limit = Some(getrlimit(resource).maximum.map_or(limit, |most| most.min(limit)));
        setrlimit(resource, Rlimit { current: limit, maximum: limit })?;
    }
    env::set_current_dir(&cell.folder).map_err(about(format_args!("cannot enter {}", cell.folder.display())))?;
    filter::install(matches!(cell.task, Task::Command(_))).map_err(io::Error::other).map_err(about("seccomp"))?;

    match &cell.task {
        Task::Command(command) => {
            let error = Command::new(&command[0]).args(&command[1..]).exec();
            eprintln!("cannot run {}, or the interpreter or loader that it names: {error}", command[0].display());
            return Ok(Ending::NotRunnable);
        }
        Task::Plugin { library, lends_evaluation: true } => child::serve(library, HostEvaluation::Lent)?,
        Task::Plugin { library, lends_evaluation: false } => child::serve(library, HostEvaluation::Denied)?,
        Task::Nothing => {}
    }
    Ok(Ending::Exit(0))
}
