//! Bounds the memory of a request before it is built. A line of tiny values would take a hundred times its length.

use crate::{Error, ErrorCode};

/// More than the moves that fit into a daemon's longest line.
const MAX_VALUES: usize = 2_500_000;
const MAX_LISTS_AND_OBJECTS: usize = 500_000;

/// The line is valid JSON.
pub(crate) fn check(line: &[u8]) -> Result<(), Error> {
    if line.len() <= MAX_LISTS_AND_OBJECTS {
        return Ok(());
    }
    let (mut commas, mut containers, mut in_string) = (0, 0, false);
    let mut bytes = line.iter();
    while let Some(byte) = bytes.next() {
        match byte {
            b'\\' => _ = bytes.next(),
            b'"' => in_string = !in_string,
            b',' if !in_string => commas += 1,
            b'[' | b'{' if !in_string => containers += 1,
            _ => {}
        }
    }
    let excess = if containers > MAX_LISTS_AND_OBJECTS {
        format!("{MAX_LISTS_AND_OBJECTS} lists and objects")
    } else if commas + containers > MAX_VALUES {
        format!("{MAX_VALUES} values")
    } else {
        return Ok(());
    };
    Err(Error::new(ErrorCode::TooLarge, format!("a request may hold {excess} at most")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_count_only_outside_strings() {
        let list = |item: &str, count| format!("[{}]", vec![item; count].join(","));
        let refusal = |line: String| check(line.as_bytes()).err().map(|error| error.message);
        assert_eq!(refusal(list("0", MAX_VALUES)), None);
        assert_eq!(refusal(list("0", MAX_VALUES + 1)).unwrap(), "a request may hold 2500000 values at most");
        assert!(refusal(list("{}", MAX_LISTS_AND_OBJECTS)).unwrap().contains("500000 lists and objects"));
        assert_eq!(refusal(list(r#""\"{\\""#, MAX_LISTS_AND_OBJECTS)), None);
    }
}
