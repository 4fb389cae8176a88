//! A match as its flags and its TOML file describe it together.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use serde_json::{Value, json};
use spielwerk_arena::Output;
use spielwerk_host::sandbox;
use spielwerk_protocol::{Envelope, Match, Request, Settings};
use spielwerk_resources::{
    BotSpec, Location, Program, Resources,
    settings_file::{MAX_BYTES, parse_toml},
};

use super::args::Args;
use crate::{cli::openings::add_openings, complaint::bad_input};

const VERSION: u64 = 1;

pub(super) struct Config {
    /// Its `bots` are left empty: `specs` may name paths and programs, which no request can.
    pub(super) request: Match,
    pub(super) specs: Vec<BotSpec>,
    pub(super) output: Output,
}

#[derive(Default)]
struct File {
    /// What goes into the request as it stands.
    fields: Settings,
    specs: Vec<BotSpec>,
    openings: Option<PathBuf>,
    out: Option<PathBuf>,
    nats: Option<String>,
    trace: bool,
    sandbox: bool,
}

impl Config {
    pub(super) fn new(args: Args, resources: &Resources) -> Result<Self> {
        let read = |path: &Path| File::read(path).with_context(|| path.display().to_string()).map_err(bad_input);
        let File { mut fields, specs, openings, out, nats, trace, sandbox } =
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

        request.rules.get_or_insert_default().extend(args.rules.resolve(&request.game)?);
        add_openings(&mut request, args.openings.or(openings))?;
        let given = if args.bots.is_empty() { specs } else { args.bots };
        let mut specs = Vec::from_iter(given.into_iter().map(|spec| resources.locate(spec)));
        if args.sandbox || sandbox {
            sandbox::check().map_err(bad_input)?;
            request.host_eval.get_or_insert(false);
            let others = specs.iter_mut().filter(|spec| !resources.is_built_in(spec));
            others.for_each(|spec| spec.sandbox = Some(args.sandbox_limits.limits()));
        } else if args.sandbox_limits.is_given() {
            return Err(bad_input("--memory, --processes and --scratch are the limits of --sandbox"));
        }
        let output = Output { folder: args.out.or(out), trace: args.trace || trace, nats: args.nats.or(nats) };
        if output.trace && (output.folder.is_none() || output.nats.is_some()) {
            return Err(bad_input("--trace writes into the logs of --out, of games that are played on this machine"));
        }
        Ok(Self { request: *request, specs, output })
    }
}

impl File {
    /// Its paths begin in its own folder.
    fn read(path: &Path) -> Result<Self> {
        let mut fields = parse_toml(&spielwerk_files::read_text(path, MAX_BYTES)?, VERSION)?;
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
        let (trace, sandbox) = (switch(&mut fields, "trace")?, switch(&mut fields, "sandbox")?);
        Ok(Self {
            fields,
            specs,
            openings: openings.map(|path| folder.join(path)),
            out: out.map(|path| folder.join(path)),
            nats,
            trace,
            sandbox,
        })
    }
}

fn switch(fields: &mut Settings, key: &str) -> Result<bool> {
    let value = fields.shift_remove(key).unwrap_or(false.into());
    value.as_bool().with_context(|| format!("`{key}` must be true or false, not {value}"))
}

fn text(fields: &mut Settings, key: &str) -> Result<Option<String>> {
    let read =
        |value: Value| value.as_str().map(str::to_owned).ok_or_else(|| anyhow!("`{key}` must be text, not {value}"));
    fields.shift_remove(key).map(read).transpose()
}

/// A SPEC as on the command line, or a table whose key for the kind of bot says where it is.
fn spec(bot: Value, folder: &Path) -> Result<BotSpec> {
    let mut spec = match bot {
        Value::String(text) => text.parse()?,
        Value::Object(mut pairs) => {
            let location = location(&mut pairs)?;
            if let Some(Value::Object(options)) = pairs.shift_remove("options") {
                pairs.extend(options);
            }
            BotSpec::new(location, pairs)?
        }
        other => bail!("a bot is a SPEC or a table, not {other}"),
    };
    if let Location::Named(name) = &spec.location
        && name.contains(std::path::is_separator)
    {
        spec.location = Location::Entry(name.into());
    }
    if let Location::Plugin(path) | Location::Entry(path) = &mut spec.location {
        *path = folder.join(&*path);
    }
    if let Some(program) = spec.location.program_mut() {
        program.folder = Some(folder.join(program.folder.take().unwrap_or_default()));
    }
    Ok(spec)
}

fn location(pairs: &mut Settings) -> Result<Location> {
    let Some((kind, place)) = Location::KINDS.iter().find_map(|kind| Some((*kind, pairs.shift_remove(*kind)?))) else {
        let missing = || anyhow!("a bot needs one of the keys bot, {}", Location::KINDS.join(", "));
        return text(pairs, "bot")?.map(Location::Named).ok_or_else(missing);
    };
    let place = match serde_json::from_value::<Vec<String>>(place.clone()) {
        Ok(words) => Program::new(words).to_string(),
        Err(_) => {
            place.as_str().with_context(|| format!("`{kind}` must be text or a list of words, not {place}"))?.to_owned()
        }
    };
    Location::new(kind, &place).map_err(|message| anyhow!(message))
}
