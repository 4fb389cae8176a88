//! Duell's record, in the manner of PDN. Its `GameType` tag is `Duell,1`, where 1 is the format's version.

use serde_json::Value;

use crate::{
    Color, Error, GameState,
    options::Settings,
    portable::{BadTag, Dialect, Style, drops, first_tag, looks_portable},
    record::{Fit, Format},
    tags::{Tags, tag},
    text::excerpt,
};

const GAME_TYPE: &str = "Duell,1";
/// Each rule option's tag.
const RULE_TAGS: [(&str, &str); 3] = [("ranks", "Ranks"), ("king_captures", "KingCaptures"), ("goal", "Goal")];

pub(super) const FORMAT: Format = Format {
    name: "duell",
    extension: "duell",
    holds_many: true,
    fit: |text| match first_tag(text, "GameType") {
        Some(game_type) if game_type.trim().to_lowercase().starts_with("duell") => Fit::Certain,
        None if looks_portable(text) => Fit::Possible,
        _ => Fit::No,
    },
    read: |text| DIALECT.read(text),
    write: |records| DIALECT.write(records),
    drops,
};

static DIALECT: Dialect = Dialect {
    own_tags: &["GameType", "Ranks", "KingCaptures", "Goal", "SetUp", "FEN"],
    open,
    guesses: &[],
    style: |_| Style { first: Color::White, results: Style::USUAL_RESULTS, short_captures: false },
    describe,
};

fn open(tags: &Tags, _warnings: &mut Vec<String>) -> Result<Box<dyn GameState>, BadTag> {
    let game_type = tag(tags, "GameType").unwrap_or(GAME_TYPE).replace(' ', "");
    if ![GAME_TYPE, "Duell"].iter().any(|known| known.eq_ignore_ascii_case(&game_type)) {
        let message = format!("this release reads `{GAME_TYPE}`, not `{}`", excerpt(&game_type));
        return Err(BadTag { name: "GameType", message });
    }
    let value = |text: &str| serde_json::from_str(text).unwrap_or_else(|_| Value::from(text));
    let rule = |(option, name): (&str, &str)| Some((option.to_owned(), value(&tag(tags, name)?.trim().to_lowercase())));
    let rules: Settings = RULE_TAGS.into_iter().filter_map(rule).collect();
    super::open(&rules, tag(tags, "FEN").filter(|fen| !fen.trim().is_empty())).map_err(|error| {
        let at_fault = |(option, _): &(&str, &str)| matches!(&error, Error::BadOption { name, .. } if name == option);
        BadTag {
            name: RULE_TAGS.into_iter().find(at_fault).map_or("FEN", |(_, name)| name),
            message: error.to_string(),
        }
    })
}

fn describe(state: &dyn GameState) -> Tags {
    let rules = state.rules();
    let rule_tags = RULE_TAGS.map(|(option, name)| (name.to_owned(), rules[option].to_string().replace('"', "")));
    [("GameType".to_owned(), GAME_TYPE.to_owned())].into_iter().chain(rule_tags).collect()
}
