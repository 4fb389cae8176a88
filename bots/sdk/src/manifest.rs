use std::ops::RangeInclusive;

/// What a bot says of itself. The host checks it, and each request's options against it.
#[derive(Clone, Debug)]
#[must_use]
pub struct Manifest {
    /// JSON, like the options.
    fields: Vec<(&'static str, String)>,
    options: Vec<String>,
}

impl Manifest {
    /// A bot that plays every game, future ones included. A name has letters, digits, `-`, `_` and `.`.
    pub fn new(name: &str) -> Self {
        Self { fields: vec![("name", quoted(name))], options: Vec::new() }
    }

    /// Its version, such as `env!("CARGO_PKG_VERSION")`.
    pub fn version(self, version: &str) -> Self {
        self.with("version", quoted(version))
    }

    /// What it does, for people.
    pub fn about(self, about: &str) -> Self {
        self.with("about", quoted(about))
    }

    /// What a score of 1 is; `points` by default.
    pub fn unit(self, unit: &str) -> Self {
        self.with("unit", quoted(unit))
    }

    /// It plays only these games.
    pub fn games(self, games: &[&str]) -> Self {
        self.with("games", list(games))
    }

    /// The default of the option `hash`, the memory in MiB for its tables; else 0.
    pub fn hash(self, mebibytes: u32) -> Self {
        self.option("hash", "integer", mebibytes.to_string(), "", "")
    }

    /// Adds an option that is true or false.
    pub fn boolean(self, name: &str, default: bool, about: &str) -> Self {
        self.option(name, "boolean", default.to_string(), "", about)
    }

    /// Adds an option that is a whole number.
    pub fn integer(self, name: &str, default: i64, range: RangeInclusive<i64>, about: &str) -> Self {
        let bounds = format!(r#""min":{},"max":{},"#, range.start(), range.end());
        self.option(name, "integer", default.to_string(), &bounds, about)
    }

    /// Adds an option that is any number.
    pub fn number(self, name: &str, default: f64, range: RangeInclusive<f64>, about: &str) -> Self {
        let [min, max] = [range.start(), range.end()].map(|bound| bound.clamp(f64::MIN, f64::MAX));
        self.option(name, "number", format!("{default:?}"), &format!(r#""min":{min:?},"max":{max:?},"#), about)
    }

    /// Adds an option that is one of several words.
    pub fn choice(self, name: &str, default: &str, choices: &[&str], about: &str) -> Self {
        self.option(name, "choice", quoted(default), &format!(r#""choices":{},"#, list(choices)), about)
    }

    /// Adds an option that is any text. Any client of the daemon can set it, so it should not name a file.
    pub fn text(self, name: &str, default: &str, about: &str) -> Self {
        self.option(name, "text", quoted(default), "", about)
    }

    fn with(mut self, field: &'static str, value: String) -> Self {
        self.fields.retain(|(other, _)| *other != field);
        self.fields.push((field, value));
        self
    }

    fn option(mut self, name: &str, kind: &str, default: String, more: &str, about: &str) -> Self {
        let (name, about) = (quoted(name), quoted(about));
        self.options.push(format!(r#"{{"name":{name},"type":"{kind}","default":{default},{more}"about":{about}}}"#));
        self
    }

    pub(crate) fn json(&self) -> String {
        let fields: String = self.fields.iter().map(|(field, value)| format!(r#""{field}":{value},"#)).collect();
        format!(r#"{{{fields}"options":[{}]}}"#, self.options.join(","))
    }
}

/// By hand, so that a bot builds with no dependency and no network.
fn quoted(text: &str) -> String {
    let escape = |c: char| match c {
        '"' | '\\' | ..' ' => format!("\\u{:04x}", c as u32),
        _ => c.to_string(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}

fn list(texts: &[&str]) -> String {
    format!("[{}]", texts.iter().map(|text| quoted(text)).collect::<Vec<_>>().join(","))
}
