//! The sandbox on Linux: namespaces for what a bot sees, seccomp for what it may ask of the kernel.

#[allow(unsafe_code)]
mod calls;
mod filter;
mod identity;
mod inmate;
mod memory;
mod root;
mod warden;

use std::{
    fs::File,
    io::{self, Read},
    os::unix::process::ExitStatusExt,
    process::ExitStatus,
};

use rustix::{
    process::{Pid, PidfdFlags, WaitOptions, getppid, pidfd_open, setpgid, waitpid},
    stdio,
    thread::UnshareFlags,
};

use self::{calls::about, identity::Identity, warden::Warden};
use super::{cell::Cell, ending::Ending};

/// Returns in each of the three processes, with how that one is to end.
pub(super) fn launch(cell: &Cell) -> io::Result<Ending> {
    let owner = Pid::from_raw(cell.owner as i32).ok_or(io::ErrorKind::InvalidInput)?;
    let owner_ends = pidfd_open(owner, PidfdFlags::empty()).map_err(about("pidfd_open"))?;
    if getppid() != Some(owner) {
        return Err(io::Error::other("its owner has ended"));
    }
    let (identity, nothing) = (Identity::assume()?, File::options().read(true).write(true).open("/dev/null")?);
    let own = UnshareFlags::NEWNS | UnshareFlags::NEWPID | UnshareFlags::NEWNET;
    calls::unshare(own | UnshareFlags::NEWIPC | UnshareFlags::NEWUTS).map_err(about("unshare"))?;

    // The bot inherits the launcher's process group, and waits until the other two have left it. Each waits for the
    // end of a pipe.
    let ((mut warden_has_left, warden_stays), (mut both_have_left, one_stays)) = (io::pipe()?, io::pipe()?);
    if let Some(warden) = calls::fork()? {
        drop(warden_stays);
        release_input_and_output(&nothing)?;
        warden_has_left.read_to_end(&mut Vec::new())?;
        let _the_warden_has_failed = setpgid(None, Some(warden));
        drop(one_stays);
        let (_, status) = waitpid(Some(warden), WaitOptions::empty())?.ok_or(io::ErrorKind::NotFound)?;
        return Ok(Ending::of(ExitStatus::from_raw(status.as_raw())));
    }

    let (processes, (errors, error_sink)) = (root::enter(cell)?, io::pipe()?);
    if let Some(bot) = calls::fork()? {
        release_input_and_output(&nothing)?;
        setpgid(None, None)?;
        drop((warden_stays, one_stays, error_sink, identity));
        return Warden { bot, owner_ends, processes, errors, memory: cell.limits.memory }.watch();
    }

    drop((warden_stays, one_stays, warden_has_left, owner_ends, processes, errors, nothing));
    both_have_left.read_to_end(&mut Vec::new())?;
    stdio::dup2_stderr(&error_sink)?;
    drop((both_have_left, error_sink));
    inmate::run(cell, identity)
}

/// Leaves the bot the only holder of its pipes, so that their other ends see it go.
fn release_input_and_output(nothing: &File) -> io::Result<()> {
    stdio::dup2_stdin(nothing)?;
    Ok(stdio::dup2_stdout(nothing)?)
}
