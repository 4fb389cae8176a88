//! A folder with entries, and the commands that an organiser gives in it.

use std::{
    fs::{self, Permissions},
    os::unix::{fs::PermissionsExt, process::CommandExt},
    path::{Path, PathBuf},
    process::Command,
};

use serde_json::Value;
use spielwerk_arena::league::store::Season;
use tempfile::TempDir;

use crate::support::{Ran, repository, spielwerk};

/// No account has this number.
const SOMEONE: u32 = 54_321;

pub(super) struct Class {
    folder: TempDir,
    pub(super) user: Option<u32>,
}

impl Class {
    pub(super) fn new() -> Self {
        let class = Self { folder: tempfile::tempdir().unwrap(), user: None };
        fs::create_dir(class.path("entries")).unwrap();
        class
    }

    /// One for whoever runs the tests, and if that is root, one for an ordinary user too.
    pub(super) fn for_each_user(test: impl Fn(Self)) {
        test(Self::new());
        if rustix::process::geteuid().is_root() {
            let class = Self { user: Some(SOMEONE), ..Self::new() };
            std::os::unix::fs::chown(class.path(""), class.user, class.user).unwrap();
            // The build folder may be out of that user's reach. A copy made by this process could be busy.
            let (binary, copy) = (env!("CARGO_BIN_EXE_spielwerk"), class.path("spielwerk"));
            if fs::hard_link(binary, &copy).is_err() {
                Ran::of(Command::new("cp").arg(binary).arg(copy)).ok();
            }
            test(class);
        }
    }

    pub(super) fn path(&self, path: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(path)
    }

    pub(super) fn write(&self, path: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, content).unwrap();
        fs::set_permissions(&path, Permissions::from_mode(0o644)).unwrap();
        path
    }

    /// An entry that runs these lines of shell, and then plays the first legal move.
    pub(super) fn enter(&self, name: &str, lines: &str) {
        self.write(&format!("entries/{name}/bot"), script(lines));
    }

    /// The words are parted by spaces.
    pub(super) fn command(&self, words: &str) -> Command {
        let mut command = spielwerk();
        if let Some(user) = self.user {
            command = Command::new(self.path("spielwerk"));
            command.uid(user).gid(user).env("HOME", self.path("")).env("PATH", "/usr/bin:/bin");
        }
        command.args(words.split_whitespace()).current_dir(self.path("")).env("XDG_CACHE_HOME", self.path("cache"));
        command
    }

    pub(super) fn run(&self, words: &str) -> Ran {
        Ran::of(&mut self.command(words))
    }

    /// Short games of checkers, in which no bot can lose on time.
    pub(super) fn league_command(&self, flags: &str) -> Command {
        self.command(&format!("league checkers --entries entries --out season --depth 1 --max-plies 30 --json {flags}"))
    }

    pub(super) fn league(&self, flags: &str) -> Value {
        Ran::of(&mut self.league_command(flags)).json()
    }

    pub(super) fn season(&self) -> Season {
        Season::open(&self.path("season")).unwrap()
    }

    pub(super) fn log(&self, name: &str) -> String {
        fs::read_to_string(self.path(format!("season.logs/{name}-1.log"))).unwrap()
    }
}

pub(super) fn script(lines: &str) -> String {
    format!("#!/bin/sh\n{lines}\n{}", fs::read_to_string(repository("tests/bots/first_move.sh")).unwrap())
}

/// The names in a list of a league's JSON, in alphabetical order.
pub(super) fn names(list: &Value) -> Vec<&str> {
    let mut names = Vec::from_iter(list.as_array().unwrap().iter().map(|row| row["name"].as_str().unwrap()));
    names.sort_unstable();
    names
}

#[track_caller]
pub(super) fn row<'a>(list: &'a Value, name: &str) -> &'a Value {
    list.as_array().unwrap().iter().find(|row| row["name"] == name).unwrap_or_else(|| panic!("no {name} in {list}"))
}
