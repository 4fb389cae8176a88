//! Which files a bot is made of, and whether they have changed.
//!
//! A program is more than its executable. Its inputs are the files that its command names, and whatever a script among
//! them mentions by name in its own folder, and so on from there. That finds imports and data files in any language.

use std::{
    collections::{BTreeMap, BTreeSet, HashSet},
    env,
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
    time::SystemTime,
};

use sha2::{Digest, Sha256};
use spielwerk_resources::{BotSpec, Build, Location, Program, Resources};

/// Files of these kinds are never a bot's own output, and can be mentioned without their ending.
#[rustfmt::skip]
const CODE: &[&str] = &[
    "py", "js", "mjs", "cjs", "ts", "sh", "rb", "pl", "pm", "lua", "php", "jl", "java", "class", "jar", "so",
    "dll", "bat", "cmd", "ps1",
];
/// What a package is entered by without being mentioned.
const ENTRY_POINTS: [&str; 3] = ["__init__", "__main__", "index"];
const MAX_SCRIPT_BYTES: u64 = 1 << 20;
const MAX_INPUTS: usize = 2_000;

pub fn of(spec: &BotSpec, resources: &Resources) -> Build {
    let inputs = match (&spec.location, spec.location.program()) {
        (_, Some(program)) => inputs(program),
        (Location::Named(name), _) => {
            resources.weights_of(name).iter().map(|path| ("weights".to_owned(), digest_of_files([*path]))).collect()
        }
        (Location::Entry(folder), _) => {
            return Build {
                program: resources.host().and_then(|host| host.digest_of_entry(folder)),
                ..Build::default()
            };
        }
        _ => BTreeMap::new(),
    };
    Build {
        program: program_files(spec, resources).map(|files| digest_of_files(files.iter().map(PathBuf::as_path))),
        inputs,
    }
}

/// The executable or the library, with the script or the weights. A remote bot has none.
fn program_files(spec: &BotSpec, resources: &Resources) -> Option<Vec<PathBuf>> {
    Some(match &spec.location {
        Location::Named(name) => {
            let library = resources.plugin(name).map(|plugin| plugin.path.clone()).or(env::current_exe().ok());
            library.into_iter().chain(resources.weights_of(name).map(Path::to_owned)).collect()
        }
        Location::Plugin(path) => vec![path.clone()],
        location => {
            location.program().map(|program| executable(program).into_iter().chain(script(program)).collect())?
        }
    })
}

/// The sizes and times of the files of a noted build. While they stay the same, so does the build.
pub(crate) fn stamps(spec: &BotSpec, resources: &Resources) -> Vec<Option<(u64, SystemTime)>> {
    let here = spec.location.program().map(working_folder);
    let inputs = spec.build.inputs.keys().filter_map(|name| Some(here?.join(name)));
    let stamp = |path: PathBuf| path.metadata().and_then(|file| Ok((file.len(), file.modified()?))).ok();
    program_files(spec, resources).into_iter().flatten().chain(inputs).map(stamp).collect()
}

/// How a bot differs from what it was, as the rest of a sentence that begins with its name.
pub fn change(then: &Build, now: &Build) -> Option<String> {
    match then.inputs.iter().find(|&(name, digest)| now.inputs.get(name) != Some(digest)) {
        _ if then.program != now.program => Some("has been rebuilt".to_owned()),
        changed => changed.map(|(name, _)| format!("has been rebuilt with another {name}")),
    }
}

/// Drops the data files that have changed while the bot played: those are its own output, such as a log.
pub(crate) fn forget_outputs(then: &mut Build, now: &Build) {
    then.inputs.retain(|name, digest| is_code(Path::new(name)) || now.inputs.get(name) == Some(digest));
}

/// How a running match's bot has changed, if its build was noted.
pub(crate) fn changed_code(spec: &BotSpec, resources: &Resources) -> Option<String> {
    // An entry plays from a copy, which never changes.
    spec.build.program.as_ref().filter(|_| !matches!(spec.location, Location::Entry(_)))?;
    let (mut then, now) = (spec.build.clone(), of(spec, resources));
    forget_outputs(&mut then, &now);
    change(&then, &now)
}

pub(crate) fn digest(mut input: impl Read) -> String {
    let mut hasher = Sha256::new();
    let _what_can_be_read = io::copy(&mut input, &mut hasher);
    format!("{:x}", hasher.finalize())[..32].to_owned()
}

fn digest_of_files<'a>(paths: impl IntoIterator<Item = &'a Path>) -> String {
    let files = paths.into_iter().filter_map(|path| File::open(path).ok());
    digest(files.fold(Box::new(io::empty()) as Box<dyn Read>, |all, file| Box::new(all.chain(file))))
}

fn working_folder(program: &Program) -> &Path {
    program.folder.as_deref().unwrap_or(Path::new("."))
}

fn executable(program: &Program) -> Option<PathBuf> {
    let (name, search) = (Path::new(&program.command[0]), env::var_os("PATH").unwrap_or_default());
    let folders: Vec<PathBuf> = if name.components().count() > 1 {
        vec![working_folder(program).into()]
    } else {
        env::split_paths(&search).collect()
    };
    let names = [name.with_added_extension(env::consts::EXE_EXTENSION), name.to_owned()];
    folders.iter().flat_map(|folder| names.iter().map(|name| folder.join(name))).find(|path| path.is_file())
}

/// The first argument, if it is a file.
fn script(program: &Program) -> Option<PathBuf> {
    let first = program.command[1..].iter().find(|word| !word.as_encoded_bytes().starts_with(b"-"))?;
    Some(working_folder(program).join(first)).filter(|path| path.is_file())
}

fn inputs(program: &Program) -> BTreeMap<String, String> {
    let here = working_folder(program);
    let words = Vec::from_iter(program.command.iter().map(|word| word.to_string_lossy()));
    let values = program.env.values().flatten().map(String::as_str);
    // A path can follow `--flag=` or `NAME=`, or stand in a list.
    let parts =
        words.iter().map(|word| &**word).chain(values).flat_map(|word| word.split(['=', ':', ',']).chain([word]));
    let named = BTreeSet::from_iter(parts.filter(|part| !part.is_empty()).map(|part| here.join(part)));

    let roots = named.iter().filter(|path| path.is_dir()).cloned().chain([here.to_owned()]).collect();
    let mut search = Search { roots, found: BTreeSet::new() };
    named.into_iter().filter(|path| path.is_file()).for_each(|path| search.add(path));
    // A module or a class can be named without its file, as in `python3 -m bot`.
    let bare_words = Vec::from_iter(words[1..].iter().map(|word| &**word).filter(|word| !here.join(word).is_file()));
    search.follow(&bare_words.join(" "), here, None);

    let name = |path: &Path| path.strip_prefix(here).unwrap_or(path).display().to_string();
    let files = search.found.iter().map(|path| (name(path), digest_of_files([&**path])));
    let variables =
        program.env.iter().filter_map(|(name, value)| Some((format!("${name}"), digest(value.as_ref()?.as_bytes()))));
    files.chain(variables).collect()
}

struct Search {
    /// The folders in which any script's mentions are looked up, besides its own.
    roots: Vec<PathBuf>,
    found: BTreeSet<PathBuf>,
}

impl Search {
    fn add(&mut self, path: PathBuf) {
        if self.found.len() >= MAX_INPUTS || !self.found.insert(path.clone()) {
            return;
        }
        let text = spielwerk_files::read(&path, MAX_SCRIPT_BYTES).unwrap_or_default();
        if text.starts_with(b"#!") || is_code(&path) {
            self.follow(&String::from_utf8_lossy(&text), path.parent().unwrap_or(&path), ending(&path));
        }
    }

    /// Adds what a text mentions. Without its ending a file must be of the text's own kind, if that is known.
    fn follow(&mut self, text: &str, folder: &Path, kind: Option<&str>) {
        let words = |joiners: &'static str| text.split(move |c: char| !c.is_alphanumeric() && !joiners.contains(c));
        let words: HashSet<&str> = words("_").chain(words("_$-")).chain(words("_$-.")).collect();
        let mut folders =
            Vec::from_iter(self.roots.iter().cloned().chain([folder.to_owned()]).map(|root| (root, false)));
        while let Some((folder, is_package)) = folders.pop() {
            for entry in folder.read_dir().into_iter().flatten().flatten() {
                let (path, name) = (entry.path(), entry.file_name().to_string_lossy().into_owned());
                let stem = name.split('.').next().unwrap_or_default();
                let is_module = is_code(&path) && kind.is_none_or(|kind| ending(&path) == Some(kind));
                let is_imported = is_module && (words.contains(stem) || is_package && ENTRY_POINTS.contains(&stem));
                // A link to a folder is not followed, since links can form a loop.
                if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                    folders.extend(words.contains(&*name).then_some((path, true)));
                } else if (is_imported || words.contains(&*name)) && path.is_file() {
                    self.add(path);
                }
            }
        }
    }
}

fn ending(path: &Path) -> Option<&str> {
    path.extension()?.to_str()
}

fn is_code(path: &Path) -> bool {
    ending(path).is_some_and(|ending| CODE.contains(&ending))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn inputs_are_what_the_command_and_its_scripts_mention() {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("brain")).unwrap();
        for (name, text) in [
            ("bot.py", "import strategy\nfrom brain.search import best"),
            ("strategy.py", "BOOK = open('book.json')"),
            ("brain/__init__.py", ""),
            ("brain/search.py", ""),
            ("brain/unused.py", ""),
            ("book.json", "other.py"),
            ("w.weights", ""),
            ("other.py", ""),
            ("strategy.txt", ""),
        ] {
            fs::write(folder.path().join(name), text).unwrap();
        }
        let expected = ["book.json", "bot.py", "brain/__init__.py", "brain/search.py", "strategy.py", "w.weights"];
        for command in ["python3 bot.py --weights w=w.weights", "python3 -m bot --weights=w.weights"] {
            let program = Program { folder: Some(folder.path().into()), ..Program::parse(command).unwrap() };
            assert_eq!(Vec::from_iter(inputs(&program).into_keys()), expected, "{command}");
        }
    }
}
