//! Typed options, for rules and for bots.

use std::borrow::Cow;

use serde_json::{Map, Value};

use crate::{
    Error,
    text::{excerpt, suggest},
};

/// Names and values, as given and not yet checked.
pub type Settings = Map<String, Value>;

#[derive(Clone, Debug, PartialEq)]
pub struct OptionSpec {
    pub name: Cow<'static, str>,
    pub about: Cow<'static, str>,
    pub kind: Kind,
    /// Null for an option that may be left unset.
    pub default: Value,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Boolean,
    Integer {
        min: i64,
        max: i64,
    },
    Number {
        min: f64,
        max: f64,
    },
    Choice(Vec<Cow<'static, str>>),
    Text,
    /// Its owner checks what is inside.
    Object,
}

impl OptionSpec {
    pub fn new(name: &'static str, kind: Kind, default: impl Into<Value>, about: &'static str) -> Self {
        Self { name: name.into(), about: about.into(), kind, default: default.into() }
    }

    /// The value in its canonical form, or what was expected instead.
    fn check(&self, value: &Value) -> Result<Value, String> {
        if value.is_null() && self.default.is_null() {
            return Ok(Value::Null);
        }
        let keep = |fits: bool| fits.then(|| value.clone());
        match &self.kind {
            Kind::Boolean => keep(value.is_boolean()).ok_or_else(|| "true or false".to_owned()),
            Kind::Integer { min, max } => keep(value.as_i64().is_some_and(|number| (*min..=*max).contains(&number)))
                .ok_or_else(|| format!("a whole number from {min} to {max}")),
            Kind::Number { min, max } => (value.as_f64().filter(|number| (*min..=*max).contains(number)))
                .map(Value::from)
                .ok_or_else(|| format!("a number from {min} to {max}")),
            Kind::Choice(choices) => keep(choices.iter().any(|choice| value == &**choice))
                .ok_or_else(|| format!("one of {}", choices.join(", "))),
            Kind::Text => keep(value.is_string()).ok_or_else(|| "text".to_owned()),
            Kind::Object => keep(value.is_object()).ok_or_else(|| "an object".to_owned()),
        }
    }
}

impl Kind {
    pub fn choice(choices: &[&'static str]) -> Self {
        Self::Choice(choices.iter().map(|&choice| choice.into()).collect())
    }
}

/// A checked value for every option of a list. Asking for a name or type that the list lacks is a bug, and panics.
#[derive(Clone, Debug, PartialEq)]
pub struct Options(Settings);

impl Options {
    /// Checks what was given, and fills in the defaults of the rest.
    pub fn resolve(specs: &[OptionSpec], given: &Settings) -> Result<Self, Error> {
        let mut values: Settings = specs.iter().map(|spec| (spec.name.to_string(), spec.default.clone())).collect();
        for (name, value) in given {
            let Some(spec) = specs.iter().find(|spec| spec.name == *name) else {
                let hint = suggest(name, specs.iter().map(|spec| &*spec.name));
                return Err(Error::bad_option(&excerpt(name), format!("unknown option `{}`{hint}", excerpt(name))));
            };
            values[name] = spec.check(value).map_err(|expected| {
                Error::bad_option(name, format!("`{name}` must be {expected}, not {}", excerpt(&value.to_string())))
            })?;
        }
        Ok(Self(values))
    }

    pub fn value(&self, name: &str) -> &Value {
        &self.0[name]
    }

    pub fn boolean(&self, name: &str) -> bool {
        self.0[name].as_bool().expect("the option is declared as a boolean")
    }

    pub fn integer<T: TryFrom<i64>>(&self, name: &str) -> T {
        let fitting = self.0[name].as_i64().and_then(|number| number.try_into().ok());
        fitting.expect("the option is declared as an integer whose range fits")
    }

    pub fn number(&self, name: &str) -> f64 {
        self.0[name].as_f64().expect("the option is declared as a number")
    }

    pub fn text(&self, name: &str) -> &str {
        self.0[name].as_str().expect("the option is declared as a choice or as text")
    }

    pub fn settings(&self) -> &Settings {
        &self.0
    }
}

/// Settings from fixed names.
pub fn settings<const N: usize>(entries: [(&str, Value); N]) -> Settings {
    entries.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn resolve(name: &str, value: Value) -> Result<Options, Error> {
        let specs = [
            OptionSpec::new("order", Kind::Integer { min: 2, max: 13 }, 4, ""),
            OptionSpec::new("goal", Kind::choice(&["king", "any"]), "king", ""),
        ];
        Options::resolve(&specs, &settings([(name, value)]))
    }

    #[test]
    fn defaults_fill_what_is_left_out() {
        let options = resolve("goal", json!("any")).unwrap();
        assert_eq!((options.integer::<u8>("order"), options.text("goal")), (4, "any"));
    }

    #[test]
    fn errors_say_what_was_expected() {
        let message = |name, value| resolve(name, value).unwrap_err().to_string();
        assert_eq!(message("order", json!(14)), "`order` must be a whole number from 2 to 13, not 14");
        assert_eq!(message("goal", json!(null)), "`goal` must be one of king, any, not null");
        assert_eq!(message("ordre", json!(4)), "unknown option `ordre`; did you mean `order`?");
    }
}
