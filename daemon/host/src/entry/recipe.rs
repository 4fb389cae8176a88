//! Recognising from its files how an entry is built and run.

use std::{
    env::consts::DLL_EXTENSION,
    ffi::OsString,
    path::{Path, PathBuf},
};

use spielwerk_resources::Program;

use super::{files::Files, java::JavaProject, manifest::Manifest, problem::Problem};

/// `-B`, because what came with the sources may be another machine's.
const MAKE: &str = "make -B";
/// Only the programs and libraries are kept.
const CARGO: &str = "cargo build --release --offline --jobs 4 --target-dir target
rm -rf target/release/*/ target/release/.[a-z]* target/release/*.d target/release/*.rlib";
const CARGO_OUTPUT: &str = "target/release";

pub(super) struct Recipe {
    pub(super) kind: &'static str,
    /// A script for the shell.
    pub(super) build: Option<String>,
    /// `None` if it is to be found among what the build leaves.
    pub(super) start: Option<Start>,
    pub(super) manifest: Manifest,
}

pub(super) enum Start {
    Command(Vec<OsString>),
    /// The arguments of `java`.
    Java(Vec<OsString>),
    Library(PathBuf),
}

impl Recipe {
    /// What `bot.toml` leaves open is recognised as it would be without one.
    pub(super) fn of(files: &Files) -> Result<Self, Problem> {
        let manifest = files.named("bot.toml").map(|path| Manifest::parse(&files.text(path)?));
        let manifest = manifest.transpose()?.unwrap_or_default();
        let run = manifest.run.as_deref().map(Program::parse).transpose();
        let run = run.map_err(|fault| Problem::new(format!("bot.toml: {fault}")))?;
        let said = run.map(|program| Start::Command(program.command)).or(manifest.library.clone().map(Start::Library));

        let has = |name| files.named(name).is_some();
        let has_any = |ending| files.ending_in(ending).next().is_some();
        let is_open = said.is_none() && manifest.build.is_none() && !has("bot") && !has("bot.py");
        let (kind, build, start) = if has("Cargo.toml") {
            ("Rust", Some(CARGO.to_owned()), None)
        } else if let Some(JavaProject { build, run }) = is_open.then(|| JavaProject::of(files)).flatten() {
            ("Java", Some(build), Some(Start::Java(run.into_iter().map(Into::into).collect())))
        } else {
            let kinds = [
                ("cpp", "C++"),
                ("c", "C"),
                ("py", "Python"),
                ("java", "Java"),
                ("jar", "Java"),
                (DLL_EXTENSION, "library"),
            ];
            let kind = kinds.into_iter().find(|(ending, _)| has_any(ending)).map_or("program", |(_, kind)| kind);
            (kind, (has("Makefile") || has("GNUmakefile")).then(|| MAKE.to_owned()), None)
        };
        let (build, start) = (manifest.build.clone().or(build), said.or(start));
        if build.is_none() && start.is_none() {
            Start::among(files).ok_or_else(|| Problem::new(NOTHING))?;
        }
        Ok(Self { kind, build, start, manifest })
    }
}

const NOTHING: &str = "it has no bot.py, Java source with a main method, jar, Makefile, Cargo.toml, library, \
    executable `bot` or bot.toml";

impl Start {
    /// What there is to run in a folder that needs no more building.
    pub(super) fn find(folder: &Path) -> Result<Self, Problem> {
        let from_cargo = || {
            let output =
                Files::list(&folder.join(CARGO_OUTPUT)).ok().filter(|output| output.root.starts_with(folder))?;
            let program =
                output.named("bot").or_else(|| only(output.paths().filter(|path| path.extension().is_none())));
            let within = |path| Path::new(CARGO_OUTPUT).join(path);
            let library = || only(output.ending_in(DLL_EXTENSION)).map(|path| Self::Library(within(path)));
            program.map(|path| Self::Command(vec![within(path).into()])).or_else(library)
        };
        let files = Files::list(folder)?;
        let missing = "its build leaves no `bot` and no single library or jar; name what is to run in bot.toml";
        from_cargo().or_else(|| Self::among(&files)).ok_or_else(|| Problem::new(missing))
    }

    fn among(files: &Files) -> Option<Self> {
        let here = |path: &Path| Path::new(".").join(path).into_os_string();
        let single = |ending| only(files.ending_in(ending).filter(|path| path.iter().count() == 1));
        // Unbuffered, so that a bot that forgets to flush is still heard.
        let python = |path| Self::Command(vec!["python3".into(), "-u".into(), here(path)]);
        let jar = |path| Self::Java(vec!["-jar".into(), here(path)]);
        (files.named("bot").map(|path| Self::Command(vec![here(path)])))
            .or_else(|| files.named("bot.py").map(python))
            .or_else(|| files.named("bot.jar").or_else(|| single("jar")).map(jar))
            .or_else(|| single(DLL_EXTENSION).map(|path| Self::Library(path.to_owned())))
            .or_else(|| files.named("main.py").or_else(|| single("py")).map(python))
    }
}

fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}
