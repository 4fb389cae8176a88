//! The plugins of this process: those of its command line, and those in the usual folders.

use std::{
    env::{self, consts::DLL_EXTENSION},
    path::{Path, PathBuf},
    sync::{LazyLock, OnceLock},
    time::{Duration, Instant},
};

use super::{Library, Status, library::Loaded};
use crate::os;

/// How long a library may hold up requests that do not name it, counted from when it began to load.
const PATIENCE: Duration = Duration::from_secs(1);

static GIVEN: OnceLock<Vec<Library>> = OnceLock::new();
static FOUND: LazyLock<Vec<Library>> = LazyLock::new(|| folders().iter().flat_map(|folder| within(folder)).collect());

/// Adds the plugins of the command line, each with its name if one was given. Only the first call counts.
pub(crate) fn give(plugins: &[(Option<String>, PathBuf)]) -> Result<(), String> {
    let open = |(name, path): &(Option<String>, PathBuf)| {
        Library::new(path.clone(), name.clone()).map_err(|error| format!("no plugin at {}: {error}", path.display()))
    };
    let libraries = plugins.iter().map(open).collect::<Result<_, _>>()?;
    GIVEN.get_or_init(|| libraries);
    Ok(())
}

pub(crate) fn given() -> &'static [Library] {
    GIVEN.get().map_or(&[], Vec::as_slice)
}

/// In the order in which they are searched.
pub(crate) fn folders() -> Vec<PathBuf> {
    let listed = env::var_os("SPIELWERK_BOTS").map_or(Vec::new(), |list| env::split_paths(&list).collect());
    let beside = env::current_exe().ok().and_then(|executable| Some(executable.parent()?.to_owned()));
    let data = os::data_folder().map(|folder| folder.join("spielwerk/bots"));
    listed.into_iter().filter(|folder| folder != Path::new("")).chain(data).chain(beside).collect()
}

fn within(folder: &Path) -> Vec<Library> {
    let paths = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let is_library = |path: &PathBuf| path.extension().is_some_and(|end| end == DLL_EXTENSION || end == "so");
    let mut paths: Vec<PathBuf> = paths.filter(|path| is_library(path) && path.is_file()).collect();
    paths.sort();
    paths.into_iter().filter_map(|path| Library::new(path, None).ok()).collect()
}

/// Every library once, all of them loading side by side.
pub(crate) fn all() -> Vec<&'static Library> {
    let mut libraries: Vec<&Library> = given().iter().collect();
    for found in FOUND.iter() {
        if !libraries.iter().any(|listed| listed.path == found.path && listed.given_name.is_none()) {
            libraries.push(found);
        }
    }
    libraries.iter().for_each(|library| library.begin());
    libraries
}

/// The plugins that load in good time. Of several with one name, the first is the one that the name means.
pub(crate) fn loaded() -> Vec<&'static Loaded> {
    let ready = |library: &'static Library| match library.status(|began| Some(began + PATIENCE)) {
        Status::Loaded(loaded) => Some((library, loaded)),
        Status::Loading(_) | Status::Failed(_) => None,
    };
    let mut loaded: Vec<_> = all().into_iter().filter_map(ready).collect();
    loaded.sort_by_key(|(library, loaded)| !is_given(library) && library.label != loaded.kind.name);
    loaded.into_iter().map(|(_, loaded)| loaded).collect()
}

fn is_given(library: &Library) -> bool {
    given().iter().any(|given| std::ptr::eq(given, library))
}

/// The plugin of that name, which is still [`Status::Loading`] only if the deadline has come. A file that is called
/// after it is tried before the others of the folders, so that as a rule no other has to be loaded.
pub(crate) fn find(name: &str, deadline: Option<Instant>) -> Option<Status> {
    let look = |library: &'static Library| {
        let is_meant = library.label == name;
        if is_meant {
            library.forgive();
        }
        let end = |began| deadline.into_iter().chain((!is_meant).then_some(began + PATIENCE)).min();
        let status = library.status(end);
        let settles = match &status {
            Status::Loaded(loaded) => loaded.kind.name == name,
            Status::Loading(began) => is_meant || began.elapsed() < PATIENCE,
            Status::Failed(_) => is_meant,
        };
        settles.then_some(status)
    };
    let given = given().iter().filter(|library| library.given_name.as_ref().is_none_or(|given| given == name));
    let called_so = FOUND.iter().filter(|library| library.label == name);
    let others = || all().into_iter().filter(|library| !is_given(library));
    given.chain(called_so).find_map(look).or_else(|| others().find_map(look))
}
