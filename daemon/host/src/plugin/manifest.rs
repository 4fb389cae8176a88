//! What a plugin says of itself.

use serde::Deserialize;
use serde_json::Value;
use spielwerk_engine::{common_options, registry};
use spielwerk_games::options::{Kind, OptionSpec, Options, Settings};
use spielwerk_protocol::OptionType;
use spielwerk_resources::check_name;

const MAX_OPTIONS: usize = 1024;

/// A checked manifest. Fields and games that this release does not know are passed over, since a later one may.
#[derive(Clone, Debug)]
pub(crate) struct Manifest {
    pub(crate) name: String,
    pub(crate) version: String,
    pub(crate) about: String,
    pub(crate) unit: String,
    pub(crate) games: Vec<&'static str>,
    /// They begin with the common ones.
    pub(crate) options: Vec<OptionSpec>,
}

#[derive(Deserialize)]
struct Written {
    name: String,
    #[serde(default)]
    version: String,
    #[serde(default)]
    about: String,
    unit: Option<String>,
    games: Option<Vec<String>>,
    #[serde(default)]
    options: Vec<WrittenOption>,
}

#[derive(Deserialize)]
struct WrittenOption {
    name: String,
    #[serde(rename = "type")]
    kind: OptionType,
    #[serde(default)]
    default: Value,
    min: Option<serde_json::Number>,
    max: Option<serde_json::Number>,
    #[serde(default)]
    choices: Vec<String>,
    #[serde(default)]
    about: String,
}

impl Manifest {
    pub(crate) fn parse(json: &str) -> Result<Self, String> {
        let json = json.trim_start_matches('\u{feff}');
        let Written { name, version, about, unit, games, options } =
            serde_json::from_str(json).map_err(|error| error.to_string())?;
        check_name(&name)?;
        let known = || registry::games().map(|entry| entry.family.name);
        let is_claimed = |game: &&str| games.as_ref().is_none_or(|games| games.iter().any(|claimed| claimed == game));
        let games: Vec<&str> = known().filter(is_claimed).collect();
        if games.is_empty() {
            return Err(format!("`games` has none of {}", Vec::from_iter(known()).join(", ")));
        }
        let unit = unit.unwrap_or_else(|| "points".to_owned());
        Ok(Self { name, version, about, unit, games, options: specs(options)? })
    }
}

fn specs(written: Vec<WrittenOption>) -> Result<Vec<OptionSpec>, String> {
    if written.len() > MAX_OPTIONS {
        return Err(format!("it has more than {MAX_OPTIONS} options"));
    }
    let (hash, own): (Vec<_>, Vec<_>) = written.into_iter().partition(|option| option.name == "hash");
    let hash = hash.last().map_or(Some(0), |hash| hash.default.as_u64()?.try_into().ok());
    let mut specs = common_options(hash.ok_or("the default of `hash` must be a whole number of MiB")?);
    for option in own {
        check_name(&option.name)?;
        if specs.iter().any(|spec| spec.name == option.name) {
            return Err(format!("the option `{}` is there already", option.name));
        }
        if option.kind == OptionType::Unknown {
            let types = "boolean, integer, number, choice, text or object";
            return Err(format!("the type of `{}` must be {types}", option.name));
        }
        let kind = kind(&option).ok_or_else(|| format!("the bounds of `{}` must be whole numbers", option.name))?;
        specs.push(OptionSpec { name: option.name.into(), about: option.about.into(), kind, default: option.default });
    }
    let defaults: Settings = specs.iter().map(|spec| (spec.name.to_string(), spec.default.clone())).collect();
    let checked = Options::resolve(&specs, &defaults).map_err(|error| format!("the default of {error}"))?;
    specs.iter_mut().for_each(|spec| spec.default = checked.value(&spec.name).clone());
    Ok(specs)
}

fn kind(WrittenOption { kind, min, max, choices, .. }: &WrittenOption) -> Option<Kind> {
    // A plugin reads numbers as doubles, which hold no greater whole ones.
    const EXACT: i64 = 1 << 53;
    let whole = |bound: &Option<serde_json::Number>, or| bound.as_ref().map_or(Some(or), |bound| bound.as_i64());
    let any = |bound: &Option<serde_json::Number>, or| bound.as_ref().map_or(Some(or), |bound| bound.as_f64());
    Some(match kind {
        OptionType::Boolean => Kind::Boolean,
        OptionType::Integer => Kind::Integer { min: whole(min, -EXACT)?, max: whole(max, EXACT)? },
        OptionType::Number => Kind::Number { min: any(min, f64::MIN)?, max: any(max, f64::MAX)? },
        OptionType::Choice => Kind::Choice(choices.iter().map(|choice| choice.clone().into()).collect()),
        OptionType::Object => Kind::Object,
        _ => Kind::Text,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_later_release_may_know_is_passed_over() {
        let manifest = Manifest::parse(r#"{"name":"a","games":["go","checkers"],"logo":1}"#).unwrap();
        assert_eq!((manifest.games, &*manifest.unit), (vec!["checkers"], "points"));
    }

    #[test]
    fn a_bad_manifest_is_told_what_is_wrong() {
        let option = |json: &str| format!(r#"{{"name":"a","options":[{json}]}}"#);
        for (json, words) in [
            ("{\"name\":\"a\",}".to_owned(), "line 1 column 13"),
            ("{}".to_owned(), "missing field `name`"),
            (r#"{"name":"../a"}"#.to_owned(), "`../a` is no name"),
            (r#"{"name":"a","games":["chekers"]}"#.to_owned(), "`games` has none of checkers"),
            (option(r#"{"name":"x","type":"float"}"#), "the type of `x` must be boolean"),
            (option(r#"{"name":"seed","type":"integer"}"#), "`seed` is there already"),
            (option(r#"{"name":"x","type":"integer","default":9,"min":0,"max":8}"#), "from 0 to 8, not 9"),
            (option(r#"{"name":"x","type":"integer","default":1,"min":0.5}"#), "whole numbers"),
            (option(r#"{"name":"hash","type":"integer","default":-1}"#), "`hash` must be"),
        ] {
            let error = Manifest::parse(&json).unwrap_err();
            assert!(error.contains(words), "{json}: {error}");
        }
    }
}
