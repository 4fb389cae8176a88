//! Who a bot runs as.

use std::{fs, io};

use rustix::{
    fs::fchown,
    process::{Gid, Uid, getegid, geteuid},
    stdio,
    thread::{self, CapabilitySet, CapabilitySets, UnshareFlags},
};

use super::calls::{self, about};

const NOBODY: u32 = 65534;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Identity {
    /// The user, who may build a sandbox within a user namespace.
    User,
    /// Root builds it by its own right. The bot is `nobody`, since root's processes are not capped.
    Root,
}

impl Identity {
    /// Gains the right to build a sandbox.
    pub(super) fn assume() -> io::Result<Self> {
        let (user, group) = (geteuid(), getegid());
        if user.is_root() && knows_nobody()? {
            return Ok(Self::Root);
        }
        calls::unshare(UnshareFlags::NEWUSER).map_err(about("cannot make a user namespace"))?;
        let same = |id| format!("{id} {id} 1");
        let maps = [("setgroups", "deny".into()), ("uid_map", same(user.as_raw())), ("gid_map", same(group.as_raw()))];
        for (file, text) in maps {
            fs::write(format!("/proc/self/{file}"), text).map_err(about(file))?;
        }
        Ok(Self::User)
    }

    /// Gives up every right. In a user namespace of its own, the bot's processes are counted apart from all others.
    pub(super) fn renounce(self) -> io::Result<()> {
        if self == Self::Root {
            let (user, group) = (Uid::from_raw(NOBODY), Gid::from_raw(NOBODY));
            // These are pipes, and scripts open them again as `/dev/stderr`.
            for stream in [stdio::stdin(), stdio::stdout(), stdio::stderr()] {
                fchown(stream, Some(user), Some(group))?;
            }
            thread::set_thread_groups(&[])?;
            thread::set_thread_res_gid(group, group, group)?;
            thread::set_thread_res_uid(user, user, user)?;
        }
        calls::unshare(UnshareFlags::NEWUSER).map_err(about("cannot make a user namespace"))?;
        let none = CapabilitySet::empty();
        Ok(thread::set_capabilities(None, CapabilitySets { effective: none, permitted: none, inheritable: none })?)
    }
}

/// In some containers root is the only user, and is an ordinary user outside.
fn knows_nobody() -> io::Result<bool> {
    let numbers =
        Vec::from_iter(fs::read_to_string("/proc/self/uid_map")?.split_whitespace().flat_map(str::parse::<u64>));
    Ok(numbers.chunks_exact(3).any(|range| (range[0]..range[0] + range[2]).contains(&NOBODY.into())))
}
