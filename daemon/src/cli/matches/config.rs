//! A match as its flags and its TOML file describe it together.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde_json::{Value, json};
use spielwerk_protocol::{Envelope, Match, Request, Settings};

use super::{Args, openings};
use crate::{
    cli::{bad_input, files},
    external::Program,
    matches::{Source, Spec},
    settings_file::{MAX_BYTES, parse_toml},
};

const VERSION: u64 = 1;

pub(super) struct Config {
    /// Its `bots` are left empty: `specs` may name paths and programs, which no request can.
    pub(super) request: Match,
    pub(super) specs: Vec<Spec>,
    pub(super) tables: Vec<String>,
    pub(super) out: Option<PathBuf>,
    pub(super) nats: Option<String>,
}

#[derive(Default)]
struct File {
    /// What goes into the request as it stands.
    fields: Settings,
    specs: Vec<Spec>,
    openings: Option<PathBuf>,
    out: Option<PathBuf>,
    nats: Option<String>,
}

impl Config {
    pub(super) fn new(args: Args) -> Result<Self> {
        let read = |path: &Path| File::read(path).with_context(|| path.display().to_string()).map_err(bad_input);
        let File { mut fields, specs, openings, out, nats } =
            args.config.as_deref().map(read).transpose()?.unwrap_or_default();
        let mut flags: Settings = serde_json::from_value(json!(args.fields))?;
        flags.insert("game".to_owned(), json!(args.game));
        flags.retain(|_, value| !value.is_null());
        // A limit on the command line takes the place of the file's limits, of whatever kind.
        let is_limit = |name: &str| ["depth", "nodes", "movetime", "tc"].contains(&name);
        fields.retain(|name, _| !is_limit(name) || !flags.keys().any(|flag| is_limit(flag)));
        fields.extend(flags.into_iter().chain([("cmd".to_owned(), json!("match")), ("bots".to_owned(), json!([]))]));
        let parsed = Envelope::parse(Value::Object(fields).to_string().as_bytes()).request;
        let in_file = |error| {
            bad_input(args.config.as_ref().map_or(format!("{error}"), |path| format!("{}: {error}", path.display())))
        };
        let Request::Match(mut request) = parsed.map_err(in_file)? else { unreachable!("the command is `match`") };

        let rules = request.rules.get_or_insert_default();
        rules.extend(args.rules.resolve(&request.game)?);
        if let Some(path) = args.openings.or(openings) {
            request.openings = Some(openings::read(&path, &request.game, rules)?);
        }
        let specs = if args.bots.is_empty() { specs } else { args.bots };
        let (tables, nats) = (args.bot_files.tables_of(&request.game), args.nats.or(nats));
        if nats.is_some() && !tables.is_empty() {
            return Err(bad_input("workers have only the built-in tables, so a match with --nats takes no --tables"));
        }
        Ok(Self { request: *request, specs, tables, out: args.out.or(out), nats })
    }
}

impl File {
    /// Its paths begin in its own folder.
    fn read(path: &Path) -> Result<Self> {
        let mut fields = parse_toml(&files::read_text(path, MAX_BYTES)?, VERSION)?;
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let specs = match fields.shift_remove("bots") {
            None => Vec::new(),
            Some(Value::Array(bots)) => {
                let numbered = bots.into_iter().enumerate();
                numbered
                    .map(|(place, bot)| spec(bot, folder).with_context(|| format!("bots[{place}]")))
                    .collect::<Result<_>>()?
            }
            Some(_) => bail!("`bots` must be a list, or tables headed [[bots]]"),
        };
        let (openings, out, nats) =
            (text(&mut fields, "openings")?, text(&mut fields, "out")?, text(&mut fields, "nats")?);
        Ok(Self {
            fields,
            specs,
            openings: openings.map(|path| folder.join(path)),
            out: out.map(|path| folder.join(path)),
            nats,
        })
    }
}

fn text(fields: &mut Settings, key: &str) -> Result<Option<String>> {
    let read =
        |value: Value| value.as_str().map(str::to_owned).ok_or_else(|| anyhow!("`{key}` must be text, not {value}"));
    fields.shift_remove(key).map(read).transpose()
}

/// A SPEC as on the command line, or a table whose key for the kind of bot says where it is.
fn spec(bot: Value, folder: &Path) -> Result<Spec> {
    let (mut spec, dir) = match bot {
        Value::String(text) => (text.parse()?, None),
        Value::Object(mut pairs) => {
            let (source, dir) = (source(&mut pairs)?, text(&mut pairs, "dir")?);
            if let Some(Value::Object(options)) = pairs.shift_remove("options") {
                pairs.extend(options);
            }
            (Spec::new(source, pairs)?, dir)
        }
        other => bail!("a bot is a SPEC or a table, not {other}"),
    };
    if let Source::Plugin(path) = &mut spec.source {
        *path = folder.join(&*path);
    }
    match spec.source.program() {
        Some(program) => program.folder = Some(folder.join(dir.unwrap_or_default())),
        None => ensure!(dir.is_none(), "only a command has a `dir`"),
    }
    Ok(spec)
}

fn source(pairs: &mut Settings) -> Result<Source> {
    let Some((kind, place)) = Source::KINDS.iter().find_map(|kind| Some((*kind, pairs.shift_remove(*kind)?))) else {
        let missing = || anyhow!("a bot needs one of the keys bot, {}", Source::KINDS.join(", "));
        return text(pairs, "bot")?.map(Source::Named).ok_or_else(missing);
    };
    let place = match serde_json::from_value::<Vec<String>>(place.clone()) {
        Ok(words) => Program::new(words).to_string(),
        Err(_) => {
            place.as_str().with_context(|| format!("`{kind}` must be text or a list of words, not {place}"))?.to_owned()
        }
    };
    Source::new(kind, &place).map_err(|message| anyhow!(message))
}
