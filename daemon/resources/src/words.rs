//! Splitting a command into words and joining them again, with a shell's quotes but none of its expansions.
//!
//! On Windows a backslash parts a path, so there it stands for itself.

/// `None` if a quote is not closed, or if an escape has nothing after it.
pub fn split(text: &str) -> Option<Vec<String>> {
    if cfg!(windows) { split_without_escapes(text) } else { shlex::split(text) }
}

/// A text that [`split`] reads back.
pub fn join<'a>(words: impl Iterator<Item = &'a str> + Clone) -> String {
    let plainly = |_| Vec::from_iter(words.clone()).join(" ");
    if cfg!(windows) { join_without_escapes(words) } else { shlex::try_join(words.clone()).unwrap_or_else(plainly) }
}

/// No argument can hold a zero byte, so that stands in for the backslash.
fn split_without_escapes(text: &str) -> Option<Vec<String>> {
    let words = shlex::split(&text.replace('\\', "\0")).filter(|_| !text.contains('\0'))?;
    Some(words.iter().map(|word| word.replace('\0', "\\")).collect())
}

/// Single quotes mean the same on every system, so a journal's commands read alike on all.
fn join_without_escapes<'a>(words: impl Iterator<Item = &'a str>) -> String {
    let quote = |word: &str| match shlex::try_quote(word) {
        Ok(quoted) if !quoted.contains('\\') => quoted.into_owned(),
        _ => format!("'{}'", word.replace('\'', r#"'"'"'"#)),
    };
    Vec::from_iter(words.map(quote)).join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_paths_of_windows_keep_their_backslashes() {
        let words = [r"C:\Program Files\bot.exe", r".\a\", r"\\host\share", r#"Bob's "x""#, ""];
        let typed = r#""C:\Program Files\bot.exe" .\a\ \\host\share "Bob's "'"x"' ''"#;
        let joined = join_without_escapes(words.into_iter());
        for read in [split_without_escapes(typed), split_without_escapes(&joined), shlex::split(&joined)] {
            assert_eq!(read.unwrap(), words);
        }
    }
}
