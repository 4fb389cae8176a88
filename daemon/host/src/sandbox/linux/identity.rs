//! Who a bot runs as.

use std::{
    fs::{self, File},
    io::{self, Write},
};

use rustix::{
    fs::{Mode, OFlags, fchown, openat},
    process::{DumpableBehavior, Gid, Uid, getegid, geteuid, set_dumpable_behavior},
    stdio,
    thread::{self, CapabilitySet, CapabilitySets, UnshareFlags},
};

use super::calls::{self, about};

const NOBODY: u32 = 65534;

pub(super) struct Identity {
    /// Root builds a sandbox by its own right, and any other user within a user namespace.
    is_root: bool,
    /// The system's `/proc`, since the sandbox's cannot be written to.
    processes: File,
}

impl Identity {
    /// Gains the right to build a sandbox.
    pub(super) fn assume() -> io::Result<Self> {
        let identity = Self { is_root: geteuid().is_root() && knows_nobody()?, processes: File::open("/proc")? };
        if !identity.is_root {
            identity.enter_user_namespace()?;
        }
        Ok(identity)
    }

    /// Gives up every right. In a user namespace of its own, the bot's processes are counted apart from all others.
    pub(super) fn renounce(self) -> io::Result<()> {
        // Root's processes are never capped.
        if self.is_root {
            let (user, group) = (Uid::from_raw(NOBODY), Gid::from_raw(NOBODY));
            // These are pipes, and scripts open them again as `/dev/stderr`.
            for stream in [stdio::stdin(), stdio::stdout(), stdio::stderr()] {
                fchown(stream, Some(user), Some(group))?;
            }
            thread::set_thread_groups(&[])?;
            thread::set_thread_res_gid(group, group, group)?;
            thread::set_thread_res_uid(user, user, user)?;
            // The change has left its files in `/proc` with root.
            set_dumpable_behavior(DumpableBehavior::Dumpable)?;
        }
        self.enter_user_namespace()?;
        let none = CapabilitySet::empty();
        Ok(thread::set_capabilities(None, CapabilitySets { effective: none, permitted: none, inheritable: none })?)
    }

    /// In it, this user is called `nobody`.
    fn enter_user_namespace(&self) -> io::Result<()> {
        let [user, group] = [geteuid().as_raw(), getegid().as_raw()].map(|id| format!("{NOBODY} {id} 1"));
        calls::unshare(UnshareFlags::NEWUSER).map_err(about("cannot make a user namespace"))?;
        [("setgroups", "deny"), ("uid_map", &user), ("gid_map", &group)].into_iter().try_for_each(|(name, text)| {
            let file = openat(&self.processes, format!("self/{name}"), OFlags::WRONLY, Mode::empty());
            File::from(file.map_err(about(name))?).write_all(text.as_bytes()).map_err(about(name))
        })
    }
}

/// In some containers root is the only user, and is an ordinary user outside.
fn knows_nobody() -> io::Result<bool> {
    let numbers =
        Vec::from_iter(fs::read_to_string("/proc/self/uid_map")?.split_whitespace().flat_map(str::parse::<u64>));
    Ok(numbers.chunks_exact(3).any(|range| (range[0]..range[0] + range[2]).contains(&NOBODY.into())))
}
