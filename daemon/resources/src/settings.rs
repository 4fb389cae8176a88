//! Rule options and bots' options, between their text and their values.

use serde_json::Value;
use spielwerk_protocol::Settings;

/// `name=value`, where the value is JSON if it reads as that and text otherwise.
pub fn setting(text: &str) -> Result<(String, Value), String> {
    let (name, value) = text.split_once('=').ok_or("expected name=value")?;
    Ok((name.trim().to_owned(), serde_json::from_str(value).unwrap_or_else(|_| value.trim().into())))
}

/// A string as it is, and any other value as JSON.
pub fn text_of(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

/// The options that a bot is made with. `threads` and `seed` come with each search instead.
pub fn lasting(options: &Settings) -> Settings {
    let mut lasting = options.clone();
    lasting.retain(|name, _| name != "threads" && name != "seed");
    lasting
}
