//! The fields of Hub's lines, for both ends of the protocol.

/// The `key=value` pairs after a line's first word. A value may be in double quotes, and a lone key has an empty one.
pub(super) fn fields(mut text: &str) -> Vec<(&str, &str)> {
    let mut fields = Vec::new();
    loop {
        text = text.trim_start();
        if text.is_empty() {
            return fields;
        }
        let (key, rest) = text.split_at(text.find(|c: char| c == '=' || c.is_whitespace()).unwrap_or(text.len()));
        let value;
        (value, text) = match (rest.strip_prefix("=\""), rest.strip_prefix('=')) {
            (Some(quoted), _) => quoted.split_once('"').unwrap_or((quoted, "")),
            (_, Some(bare)) => bare.split_once(char::is_whitespace).unwrap_or((bare, "")),
            _ => ("", rest),
        };
        fields.push((key, value));
    }
}

pub fn field<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    fields(text).into_iter().find_map(|(name, value)| (name == key).then_some(value))
}
