//! The files that a bot sees: an empty root, with what is shown mounted in it read-only.

use std::{
    env,
    ffi::CString,
    fs::{self, File},
    io,
    os::{fd::OwnedFd, unix::fs::symlink},
    path::{Path, PathBuf},
};

use rustix::{
    fs::{CWD, Mode},
    mount::{self, MountFlags, MountPropagationFlags, MoveMountFlags, OpenTreeFlags, UnmountFlags},
    process::{pivot_root, umask},
};

use super::calls::{self, about};
use crate::sandbox::cell::{Cell, SCRATCH, Task};

/// Any folder serves to put the new root on for a moment.
const SITE: &str = "/dev";
const MAX_SCRATCH_FILES: u32 = 50_000;
const PLAIN: MountFlags = MountFlags::NOSUID.union(MountFlags::NODEV);
#[rustfmt::skip]
const LINKS: [(&str, &str); 5] = [
    ("dev/shm", SCRATCH), ("dev/fd", "/proc/self/fd"),
    ("dev/stdin", "fd/0"), ("dev/stdout", "fd/1"), ("dev/stderr", "fd/2"),
];

/// Moves this process into the new root. Gives the `/proc` of the sandbox.
pub(super) fn enter(cell: &Cell) -> io::Result<OwnedFd> {
    umask(Mode::from_raw_mode(0o022));
    mount::mount_change("/", MountPropagationFlags::PRIVATE | MountPropagationFlags::REC).map_err(about("mount"))?;
    let (links, trees) = gather(cell)?;
    mount_new("tmpfs", SITE, PLAIN, "mode=755")?;
    env::set_current_dir(SITE)?;
    mount_new(
        "tmpfs",
        inside(SCRATCH.as_ref()),
        PLAIN,
        &format!("size={}m,nr_inodes={MAX_SCRATCH_FILES}", cell.limits.scratch),
    )?;
    // The kernel allows a new `/proc` only while the old one is in sight. The warden is not listed in it.
    mount_new("proc", "proc", PLAIN | MountFlags::NOEXEC | MountFlags::RDONLY, "hidepid=ptraceable")?;
    for (place, tree) in &trees {
        attach(tree, inside(place)).map_err(about(format_args!("cannot show {}", place.display())))?;
    }
    for (link, target) in links.into_iter().chain(LINKS.map(|(link, target)| (link.into(), target.into()))) {
        symlink(target, inside(&link))?;
    }
    fs::create_dir_all(inside(&cell.folder))?;

    pivot_root(".", ".").map_err(about("pivot_root"))?;
    mount::unmount(".", UnmountFlags::DETACH)?;
    env::set_current_dir("/")?;
    let is_shown = |path: &&PathBuf| cell.shown.keys().any(|shown| path.starts_with(shown) && *path != shown);
    cell.hidden.iter().filter(is_shown).try_for_each(|path| cover(path))?;
    mount::mount_remount("/", PLAIN | MountFlags::RDONLY, "")?;

    let processes = File::open("/proc")?.into();
    // A plugin runs in our executable, which `/proc/self/exe` would hand to it.
    if matches!(cell.task, Task::Plugin { .. }) {
        mount::unmount("/proc", UnmountFlags::DETACH)?;
    }
    Ok(processes)
}

type Gathered<'a> = (Vec<(PathBuf, PathBuf)>, Vec<(&'a Path, OwnedFd)>);

/// The links at the top, such as `/bin`, and a copy of the mounts of all else that is shown, outer ones first.
fn gather(cell: &Cell) -> io::Result<Gathered<'_>> {
    let (mut links, mut trees): Gathered<'_> = Default::default();
    for (place, source) in &cell.shown {
        let is_within = |outer: &Path| place.starts_with(outer);
        if links.iter().any(|(link, _)| is_within(link)) || trees.iter().any(|(outer, _)| is_within(outer)) {
            continue;
        }
        match fs::read_link(place) {
            Ok(target) if place == source && place.parent() == Some("/".as_ref()) => {
                links.push((place.clone(), target))
            }
            _ => {
                let flags =
                    OpenTreeFlags::OPEN_TREE_CLONE | OpenTreeFlags::OPEN_TREE_CLOEXEC | OpenTreeFlags::AT_RECURSIVE;
                let tree = mount::open_tree(CWD, source, flags).map_err(about(source.display()))?;
                calls::make_read_only(&tree).map_err(about("mount_setattr"))?;
                trees.push((place, tree));
            }
        }
    }
    Ok((links, trees))
}

/// The path from the new root, which is the working folder while it is built.
fn inside(path: &Path) -> &Path {
    path.strip_prefix("/").unwrap_or(path)
}

fn mount_new(kind: &str, place: impl AsRef<Path>, flags: MountFlags, options: &str) -> io::Result<()> {
    let (place, options) = (place.as_ref(), CString::new(options)?);
    fs::create_dir_all(place)?;
    mount::mount(kind, place, kind, flags, &*options).map_err(about(format_args!("cannot mount {kind}")))
}

fn attach(tree: &OwnedFd, place: &Path) -> io::Result<()> {
    if File::from(tree.try_clone()?).metadata()?.is_dir() {
        fs::create_dir_all(place)?;
    } else {
        place.parent().map(fs::create_dir_all).transpose()?;
        File::create(place)?;
    }
    Ok(mount::move_mount(tree, "", CWD, place, MoveMountFlags::MOVE_MOUNT_F_EMPTY_PATH)?)
}

fn cover(path: &Path) -> io::Result<()> {
    match path.metadata() {
        Ok(found) if found.is_dir() => mount_new("tmpfs", path, PLAIN | MountFlags::RDONLY, "mode=755"),
        Ok(_) => mount::mount_bind("/dev/null", path).map_err(about(path.display())),
        Err(_) => Ok(()),
    }
}
