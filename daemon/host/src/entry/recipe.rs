//! Recognising from its files how an entry is built and run.

use std::{
    env::consts::{DLL_EXTENSION, EXE_EXTENSION},
    ffi::OsString,
    path::{Path, PathBuf},
};

use spielwerk_resources::Program;

use super::{files::Files, java::JavaProject, manifest::Manifest, problem::Problem};
use crate::os::PYTHON;

/// `-B`, because what came with the sources may be another machine's.
const MAKE: &str = "make -B";
const CARGO: &str = "cargo build --release --offline --jobs 4 --target-dir target";
/// Keeps only the programs and libraries.
const CARGO_CLEANUP: &str = match cfg!(windows) {
    true => r"cmd /c rmdir /s /q target\release\deps target\release\build target\release\.fingerprint",
    false => "rm -rf target/release/*/ target/release/.[a-z]* target/release/*.d target/release/*.rlib",
};
const PROGRAM: &str = if cfg!(windows) { "bot.exe" } else { "bot" };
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
        let is_open = said.is_none() && manifest.build.is_none() && !has(PROGRAM) && !has("bot.py");
        let (kind, build, start) = if has("Cargo.toml") {
            ("Rust", Some(format!("{CARGO}\n{CARGO_CLEANUP}")), None)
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
            Start::among(files).ok_or_else(|| Problem::new(nothing_in(files)))?;
        }
        Ok(Self { kind, build, start, manifest })
    }
}

fn nothing_in(files: &Files) -> &'static str {
    let has_any = |endings: &[&'static str]| endings.iter().any(|ending| files.ending_in(ending).next().is_some());
    if has_any(&["c", "cpp"]) {
        "it has C or C++ source, but no Makefile that builds `bot` from it"
    } else if has_any(&["zip", "gz", "tgz", "tar", "7z", "rar"]) {
        "it has nothing to run but an archive, which must be unpacked"
    } else {
        "it has no bot.py, Java source with a main method, jar, Makefile, Cargo.toml, library, executable `bot` or bot.toml"
    }
}

/// The interpreter of a script that was saved on Windows, whose first line the system would misread. A shell could not
/// read the other lines either.
fn interpreter(files: &Files, script: &Path) -> Vec<OsString> {
    let bytes = files.bytes(script).unwrap_or_default();
    let line = bytes.split(|&byte| byte == b'\n').next().and_then(|line| str::from_utf8(line).ok());
    let line = line.and_then(|line| line.strip_prefix("#!")?.strip_suffix('\r'));
    line.filter(|line| !line.ends_with("sh")).into_iter().flat_map(str::split_whitespace).map(Into::into).collect()
}

impl Start {
    /// What there is to run in a folder that needs no more building.
    pub(super) fn find(folder: &Path) -> Result<Self, Problem> {
        let from_cargo = || {
            let output =
                Files::list(&folder.join(CARGO_OUTPUT)).ok().filter(|output| output.root.starts_with(folder))?;
            let is_program = |path: &&Path| path.extension().unwrap_or_default() == EXE_EXTENSION;
            let program = output.named(PROGRAM).or_else(|| only(output.paths().filter(is_program)));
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
        let python = |path| Self::Command(vec![PYTHON.into(), "-u".into(), here(path)]);
        let jar = |path| Self::Java(vec!["-jar".into(), here(path)]);
        (files.named(PROGRAM).map(|path| Self::Command([interpreter(files, path), vec![here(path)]].concat())))
            .or_else(|| files.named("bot.py").map(python))
            .or_else(|| files.named("bot.jar").or_else(|| single("jar")).map(jar))
            .or_else(|| single(DLL_EXTENSION).or_else(|| single("so")).map(|path| Self::Library(path.to_owned())))
            .or_else(|| files.named("main.py").or_else(|| single("py")).map(python))
    }
}

fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}
