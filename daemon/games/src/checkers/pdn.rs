//! Portable Draughts Notation.

use serde_json::Value;

use super::{Rules, Variant, game_type};
use crate::{
    GameState,
    portable::{BadTag, Dialect, Style, drops, looks_portable},
    record::{Fit, Format},
    tags::{Tags, tag},
};

/// Our own tag, for the options that `GameType` cannot name: `flying_kings=true,crowning=end`.
const OPTIONS: &str = "RuleOptions";

pub(super) const FORMAT: Format = Format {
    name: "pdn",
    extension: "pdn",
    holds_many: true,
    fit: |text| if looks_portable(text) { Fit::Possible } else { Fit::No },
    read: |text| DIALECT.read(text),
    write: |records| DIALECT.write(records),
    drops,
};

static DIALECT: Dialect = Dialect {
    own_tags: &["GameType", OPTIONS, "SetUp", "FEN"],
    guesses: &[
        ("21", "English"),
        ("20", "international"),
        ("25", "Russian"),
        ("26", "Brazilian"),
        ("22", "Italian"),
        ("23", "pool"),
        ("23,W,8,8,A0,0", "pool"),
        ("29", "Czech"),
    ],
    open,
    style,
    describe,
};

fn open(tags: &Tags, warnings: &mut Vec<String>) -> Result<Box<dyn GameState>, BadTag> {
    let given = |name| tag(tags, name).filter(|value| !value.trim().is_empty());
    let bad = |name| move |message| BadTag { name, message };
    let mut rules = given("GameType").map_or(Ok(Variant::English.rules()), game_type::read).map_err(bad("GameType"))?;
    if let Some(options) = given(OPTIONS) {
        rules = with_options(rules, options).map_err(bad(OPTIONS))?;
    }
    super::open(rules, given("FEN"), Some(warnings)).map_err(|error| bad("FEN")(error.to_string()))
}

fn with_options(rules: Rules, options: &str) -> Result<Rules, String> {
    let mut settings = rules.settings();
    for option in options.split(',') {
        let (name, value) = option.split_once('=').ok_or("it must be written like flying_kings=true,crowning=end")?;
        let value = serde_json::from_str(value).unwrap_or_else(|_| Value::from(value.trim()));
        settings.insert(name.trim().to_owned(), value);
    }
    Rules::read(&settings).map_err(|error| error.to_string())
}

fn style(state: &dyn GameState) -> Style {
    let rules = Rules::of(state);
    let results = if rules.variant == Variant::International { ["2-0", "1-1", "0-2"] } else { Style::USUAL_RESULTS };
    // The programs of English checkers write whole paths.
    Style { first: rules.first, results, short_captures: !rules.is_english() }
}

fn describe(state: &dyn GameState) -> Tags {
    let rules = Rules::of(state);
    let game_type = game_type::write(&rules);
    let options = rules.changes_from(&game_type::read(&game_type).expect("what is written reads back"));
    let options = (!options.is_empty()).then(|| (OPTIONS.to_owned(), options.join(",")));
    [("GameType".to_owned(), game_type)].into_iter().chain(options).collect()
}
