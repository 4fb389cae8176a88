//! Java sources: which class to run, and how to compile them.

use std::path::Path;

use spielwerk_resources::words;

use super::files::Files;
use crate::os::LIST_SEPARATOR;

/// Where the classes go.
const CLASSES: &str = ".classes";
/// Libraries are the jars beside the sources or in `lib`.
const JARS: [&str; 2] = ["*", "lib/*"];

pub(super) struct JavaProject {
    pub(super) build: String,
    /// The arguments of `java`.
    pub(super) run: Vec<String>,
}

impl JavaProject {
    /// `None` unless a source has a `main`. Of several, that in `Bot.java` counts, and then that in `Main.java`.
    pub(super) fn of(files: &Files) -> Option<Self> {
        // Tests would need JUnit.
        let sources = Vec::from_iter(files.ending_in("java").filter(|path| !stem(path).ends_with("Test")));
        let texts = sources.iter().filter_map(|&path| Some((path, files.text(path).ok()?)));
        let mains = texts.filter(|(_, text)| text.split_whitespace().collect::<String>().contains("voidmain("));
        let (main, text) = mains.min_by_key(|(path, _)| (stem(path) != "Bot", stem(path) != "Main"))?;
        let package = text.lines().find_map(|line| line.trim().strip_prefix("package ")?.split(';').next());
        let class = package.map_or(String::new(), |package| format!("{}.", package.trim())) + &stem(main);

        // Editors on Windows save an umlaut in a comment as one byte, which javac refuses in UTF-8.
        let is_utf8 = sources.iter().flat_map(|path| files.bytes(path)).all(|bytes| str::from_utf8(&bytes).is_ok());
        let encoding = if is_utf8 { "UTF-8" } else { "ISO-8859-1" };
        let sources = Vec::from_iter(sources.iter().map(|path| format!("./{}", path.display())));
        let sources = words::join(sources.iter().map(String::as_str));
        let jars = JARS.join(&LIST_SEPARATOR.to_string());
        Some(Self {
            build: format!("javac -J-XX:+UseSerialGC -encoding {encoding} -d {CLASSES} -cp '{jars}' {sources}"),
            run: vec!["-cp".to_owned(), [CLASSES, ".", &jars].join(&LIST_SEPARATOR.to_string()), class],
        })
    }
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
