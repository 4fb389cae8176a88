//! `spielwerk bot new`. A plugin gets its own copy of the SDK, so it builds with no checkout and no network.

use std::{
    env::consts::{DLL_EXTENSION, DLL_PREFIX},
    fs,
    path::{self, Path, PathBuf},
};

use anyhow::{Context, Result};
use spielwerk_resources::{Resources, check_name};

use crate::{cli::output, complaint::bad_input};

/// Write a bot's project that builds and plays as it is
#[derive(clap::Args)]
#[command(after_help = "Example: spielwerk bot new mybot --lang python")]
pub(super) struct Args {
    /// A new or empty folder; the bot is named after it
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The language
    #[arg(long, value_enum, default_value_t = Language::Rust)]
    lang: Language,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Language {
    Rust,
    C,
    Python,
    Java,
}

pub(super) fn run(Args { folder, lang }: Args) -> Result<()> {
    if folder.exists() && !folder.read_dir().is_ok_and(|mut entries| entries.next().is_none()) {
        return Err(bad_input(format!("{} is there already, and is no empty folder", folder.display())));
    }
    let name = name_after(&folder)?;
    for (file, text) in files(lang, &name) {
        let path = folder.join(file);
        fs::create_dir_all(path.parent().unwrap_or(&folder))
            .with_context(|| format!("cannot write {}", path.display()))?;
        spielwerk_files::Target::new(path).write(text)?;
    }
    let shown = if folder.to_string_lossy().starts_with('-') { Path::new(".").join(&folder) } else { folder };
    let (source, commands) = advice(lang, &name);
    let folder = shlex::try_quote(&shown.to_string_lossy())?.into_owned();
    output::line(format_args!("Wrote the bot `{name}`. Its strategy is in {source}. Next:\n\n  cd {folder}"))?;
    commands.iter().try_for_each(|command| output::line(format_args!("  {command}")))?;
    if matches!(lang, Language::Python) {
        output::line(
            "\nIt needs the package spielwerk: pip install ./gui-adapters/python, in Spielwerk's source folder.",
        )?;
    }
    Ok(())
}

/// The file to edit, and the commands that try the bot.
fn advice(language: Language, name: &str) -> (&'static str, Vec<String>) {
    let check = |bot: &str| format!("spielwerk bot check {bot}");
    let contest = |bot: &str| format!("spielwerk match checkers --bot {bot} --bot random --games 20 --movetime 20");
    let plugin = |build: &str, library: String| {
        let (bot, analyse) =
            (format!("plugin:{library}"), format!("spielwerk analyse checkers --plugin {library} --bot {name}"));
        vec![build.to_owned(), check(&bot), analyse, contest(&bot)]
    };
    let entry = || vec![check("./"), contest("./"), "spielwerk play checkers --bot ./".to_owned()];
    match language {
        Language::Rust => (
            "src/lib.rs",
            plugin("cargo build --release", format!("target/release/{DLL_PREFIX}{name}.{DLL_EXTENSION}")),
        ),
        Language::C => ("bot.c", plugin("make", format!("./lib{name}.so"))),
        Language::Python => ("bot.py", entry()),
        Language::Java => ("Bot.java", entry()),
    }
}

/// A name that serves for the bot, its crate and its library, whatever the folder is called.
fn name_after(folder: &Path) -> Result<String> {
    let folder = folder.canonicalize().or_else(|_| path::absolute(folder)).map_err(bad_input)?;
    let last = folder.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    let words: Vec<&str> = last.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let mut name = words.join("_");
    let is_taken = Resources::default().built_in_names().contains(&name) || name == "spielwerk_bot";
    if is_taken || !name.starts_with(|c: char| c.is_ascii_alphabetic()) {
        name = format!("my_{}", if name.is_empty() { "bot" } else { &name });
    }
    check_name(&name).map_err(bad_input)?;
    Ok(name)
}

fn files(language: Language, name: &str) -> Vec<(String, String)> {
    let fill = |template: &str| template.replace("@NAME@", name).replace("@VERSION@", env!("CARGO_PKG_VERSION"));
    let templates: &[(&str, &str)] = match language {
        Language::Rust => &[
            ("Cargo.toml", include_str!("templates/Cargo.toml.in")),
            ("src/lib.rs", include_str!("templates/lib.rs.in")),
            (".gitignore", "/target\n"),
            ("sdk/Cargo.toml", include_str!("templates/sdk-Cargo.toml.in")),
            ("sdk/include/spielwerk_bot.h", spielwerk_bot::HEADER),
        ],
        Language::C => &[
            ("Makefile", include_str!("templates/Makefile.in")),
            ("bot.c", include_str!("templates/bot.c.in")),
            (".gitignore", "/lib@NAME@.so\n"),
            ("spielwerk_bot.h", spielwerk_bot::HEADER),
        ],
        Language::Python => &[("bot.py", include_str!("templates/bot.py.in")), (".gitignore", "__pycache__/\n")],
        Language::Java => &[("Bot.java", include_str!("templates/Bot.java.in")), (".gitignore", "*.class\n")],
    };
    let sdk = spielwerk_bot::SOURCES.iter().filter(|_| matches!(language, Language::Rust));
    let sdk = sdk.map(|(file, text)| (format!("sdk/src/{file}"), (*text).to_owned()));
    templates.iter().map(|(file, template)| ((*file).to_owned(), fill(template))).chain(sdk).collect()
}
