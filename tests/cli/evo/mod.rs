//! EVO, over the protocol and on the command line.

mod bad_input;
mod commands;
mod files;
mod protocol;

use std::{collections::BTreeMap, fs};

use spielwerk_evo::EXAMPLE;
use tempfile::TempDir;

use crate::support::{Ran, spielwerk};

const HEADER: &str = "2\n90\n28\n30\n2\n100\n0\nJ\nJ\n";
const CLUBS: &str = "Beton\n10 10 30 10 10\nSturm\n0 10 14 14 42\n";

/// A game master's folder, with a tournament in `liga.dat`.
struct Folder(TempDir);

impl Folder {
    fn with(dat: impl AsRef<[u8]>) -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.write("liga.dat", dat);
        folder
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn contents(&self) -> BTreeMap<String, Vec<u8>> {
        let entries = fs::read_dir(self.0.path()).unwrap().map(Result::unwrap);
        entries.map(|e| (e.file_name().into_string().unwrap(), fs::read(e.path()).unwrap_or_default())).collect()
    }

    fn command(&self, args: &str) -> std::process::Command {
        let mut command = spielwerk();
        command.current_dir(self.0.path()).env_remove("SPIELWERK_EVO_LANGUAGE").arg("evo").args(args.split(' '));
        command
    }

    fn evo(&self, args: &str) -> Ran {
        Ran::of(&mut self.command(args))
    }
}
