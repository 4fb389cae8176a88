//! The system calls that have no safe wrapper. The launcher has one thread, and so has each process that it forks.

use std::{
    collections::BTreeMap,
    env,
    fmt::Display,
    io,
    os::fd::{AsRawFd, OwnedFd},
};

use rustix::{process::Pid, thread::UnshareFlags};

/// Names the step in its error.
pub(super) fn about<E: Into<io::Error>>(step: impl Display) -> impl FnOnce(E) -> io::Error {
    move |error| io::Error::other(format!("{step}: {}", error.into()))
}

/// The child's id in the parent, and `None` in the child.
pub(super) fn fork() -> io::Result<Option<Pid>> {
    // SAFETY: with one thread, the child has all of the state and none of it is locked.
    checked(unsafe { libc::fork() }.into()).map(|child| Pid::from_raw(child as i32)).map_err(about("fork"))
}

pub(super) fn unshare(flags: UnshareFlags) -> io::Result<()> {
    assert!(!flags.contains(UnshareFlags::FILES));
    // SAFETY: only unsharing the open files would be unsound.
    Ok(unsafe { rustix::thread::unshare_unsafe(flags) }?)
}

/// Makes a detached tree of mounts read-only and takes the power from its set-user-id programs.
pub(super) fn make_read_only(tree: &OwnedFd) -> io::Result<()> {
    let attr_set = libc::MOUNT_ATTR_RDONLY | libc::MOUNT_ATTR_NOSUID;
    let change = libc::mount_attr { attr_set, attr_clr: 0, propagation: 0, userns_fd: 0 };
    let (tree, flags) = (tree.as_raw_fd(), libc::AT_EMPTY_PATH | libc::AT_RECURSIVE);
    // SAFETY: the kernel only reads the path and the change, whose size it is told.
    checked(unsafe { libc::syscall(libc::SYS_mount_setattr, tree, c"".as_ptr(), flags, &change, size_of_val(&change)) })
        .map(drop)
}

/// Closes all but the standard streams, since whoever started us may have left anything open.
pub(super) fn close_inherited_files() -> io::Result<()> {
    // SAFETY: the caller has dropped every file of its own.
    checked(unsafe { libc::syscall(libc::SYS_close_range, 3, u32::MAX, 0) }).map(drop).map_err(about("close_range"))
}

pub(super) fn replace_environment(variables: &BTreeMap<String, String>) {
    // SAFETY: no other thread reads the environment.
    unsafe {
        libc::clearenv();
        variables.iter().for_each(|(name, value)| env::set_var(name, value));
    }
}

fn checked(result: libc::c_long) -> io::Result<libc::c_long> {
    if result < 0 { Err(io::Error::last_os_error()) } else { Ok(result) }
}
