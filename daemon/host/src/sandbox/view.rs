//! What every sandbox shows of the system.

use std::{
    env,
    path::{Component, Path, PathBuf},
};

pub(super) const PATH: &str = "/usr/local/bin:/usr/bin:/bin";
pub(super) const ENGINE: &str = "spielwerk";

/// Not all of `/usr`, since people keep their own things in places such as `/usr/src` and `/usr/local/cargo`.
const PREFIXES: [&str; 3] = ["/", "/usr", "/usr/local"];
const FOLDERS: [&str; 7] = ["bin", "lib", "lib32", "lib64", "libexec", "include", "share"];
/// How the names begin of what programs need from `/etc` to start.
const SETTINGS: [&str; 3] = ["ld.so.", "alternatives", "java"];
/// `/dev/zero` is left out, since mapping it gives memory that no process is charged for.
const DEVICES: [&str; 4] = ["/dev/null", "/dev/full", "/dev/random", "/dev/urandom"];

pub(super) fn system() -> Vec<PathBuf> {
    let folders = PREFIXES.iter().flat_map(|prefix| FOLDERS.map(|folder| Path::new(prefix).join(folder)));
    let settings = Path::new("/etc").read_dir().into_iter().flatten().flatten().filter(|file| {
        file.file_name().to_str().is_some_and(|name| SETTINGS.iter().any(|start| name.starts_with(start)))
    });
    folders
        .chain(settings.map(|file| file.path()))
        .chain(DEVICES.map(PathBuf::from))
        .filter(|path| path.exists())
        .collect()
}

/// Where a bot might find our engine among the system's programs.
pub(super) fn engines() -> Vec<PathBuf> {
    env::split_paths(PATH).map(|folder| folder.join(ENGINE)).chain(env::current_exe()).collect()
}

/// An absolute path with each `..` worked out, as it will be among the plain folders of a sandbox.
pub(super) fn without_parents(path: &Path) -> PathBuf {
    path.components().fold(PathBuf::new(), |mut path, part| {
        match part {
            Component::ParentDir => drop(path.pop()),
            part => path.push(part),
        }
        path
    })
}
