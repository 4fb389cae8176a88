//! One line as people type it in a list: a position or moves, with numbers and remarks around them.

use crate::{Error, Family, GameState, options::Settings};

const RESULTS: [&str; 8] = ["*", "1-0", "0-1", "1/2-1/2", "2-0", "0-2", "1-1", "½-½"];
/// A play has four steps at most, and a jump may be spread over more words than that.
const MAX_WORDS_A_MOVE: usize = 9;

/// Opens the state that a line names: a position in any form that the game reads, or moves from the start.
pub fn open_line(family: &Family, rules: &Settings, line: &str) -> Result<Box<dyn GameState>, Error> {
    // A label such as `12:` or `1 -` could also be a throw or the beginning of a move.
    match without_label(line.trim_start()) {
        Some(rest) if line.trim_start().starts_with('#') => open_unlabelled(family, rules, rest),
        Some(rest) => open_unlabelled(family, rules, line).or_else(|_| open_unlabelled(family, rules, rest)),
        None => open_unlabelled(family, rules, line),
    }
}

/// What follows a list's label, such as `001:`, `1 -`, `#1` or a number alone.
fn without_label(line: &str) -> Option<&str> {
    let numbered = line.strip_prefix('#').unwrap_or(line);
    let after = numbered.trim_start_matches(|c: char| c.is_ascii_digit());
    let rest = after.trim_start().trim_start_matches([':', '-', '–', '.', ')']);
    let is_apart = after.starts_with([' ', '\t', ':']) || rest.starts_with([' ', '\t']);
    (after.len() < numbered.len() && is_apart).then_some(rest)
}

fn open_unlabelled(family: &Family, rules: &Settings, line: &str) -> Result<Box<dyn GameState>, Error> {
    let plain = without_remarks(line);
    let text = without_number(plain.trim()).trim_start_matches(['-', '*', '•']).trim();
    let mut start = (family.open)(rules, None)?;
    if text == "start" {
        return Ok(start);
    }
    (family.open)(rules, Some(without_number(plain.trim()))).or_else(|as_position| {
        let begins_with_square =
            text.trim_start_matches(|c: char| c.is_ascii_lowercase()).starts_with(|c: char| c.is_ascii_digit());
        let is_like_position = text.matches(':').count() > 1 && !begins_with_square;
        match play_line(&mut *start, text) {
            Ok(()) => Ok(start),
            Err(as_moves) => Err(if is_like_position { as_position } else { as_moves }),
        }
    })
}

/// Plays moves such as `1. 11-15 22-18! {best} 2. 15x22 # Single Corner` or `W31, 8/5 6/5`.
///
/// Move numbers, marks, comments, a result and a name after the moves are passed over, and a `no_double` may be left
/// out. After an error the state has the moves before it.
pub fn play_line(state: &mut dyn GameState, line: &str) -> Result<(), Error> {
    let (plain, first_ply) = (without_remarks(line), state.ply());
    for part in plain.split([',', ';']) {
        let words = part.split_whitespace().map(|word| without_number(word).trim_end_matches(['!', '?', '.', ':']));
        let words: Vec<&str> = words.filter(|word| !word.is_empty() && !word.starts_with('$')).collect();
        let mut rest = &words[..];
        while let Some(word) = rest.first() {
            let is_name = state.ply() > first_ply && !word.contains(|c: char| c.is_ascii_digit());
            match play_first(state, rest) {
                Ok(taken) => rest = &rest[taken..],
                Err(_) if RESULTS.contains(word) => return Ok(()),
                Err(_) if is_name && !rest.iter().any(|word| is_like_move(word)) => return Ok(()),
                Err(error) => return Err(error),
            }
        }
    }
    Ok(())
}

fn is_like_move(word: &str) -> bool {
    word.contains(['-', 'x', ':', '/']) && word.chars().filter(char::is_ascii_digit).count() > 1
}

/// Plays the move that the words begin with, and says how many it takes.
fn play_first(state: &mut dyn GameState, words: &[&str]) -> Result<usize, Error> {
    let steps = words.iter().take(4).take_while(|word| word.contains('/')).count();
    let is_throw = words[0].len() == 2 && words[0].bytes().all(|byte| byte.is_ascii_digit());
    if is_throw && let Ok(no_double) = state.find_move("no_double") {
        state.play(no_double)?;
    }
    let plainest = state.replay(&words[..steps.max(1)].join(" ")).map(|()| steps.max(1));
    let lengths = 1..=words.len().min(MAX_WORDS_A_MOVE);
    plainest.or_else(|error| lengths.into_iter().find(|&it| state.replay(&words[..it].join(" ")).is_ok()).ok_or(error))
}

/// The text without a number such as `12.`, `1...` or `3)` before it.
fn without_number(text: &str) -> &str {
    let after_digits = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let rest = after_digits.trim_start_matches(['.', '…', ')']);
    if rest.len() < after_digits.len() { rest.trim_start() } else { text }
}

/// The line without what stands in braces, in parentheses after a space, or after `#`, `%` or ` //`.
fn without_remarks(line: &str) -> String {
    let (mut plain, mut closers) = (String::new(), Vec::new());
    for (at, c) in line.char_indices() {
        let begins_word = plain.is_empty() || plain.ends_with(char::is_whitespace);
        match (c, closers.last()) {
            (_, Some(&closer)) if c == closer => drop(closers.pop()),
            (_, Some('}')) => {}
            ('{', _) => closers.push('}'),
            ('(', open) if begins_word || open.is_some() => closers.push(')'),
            (_, Some(_)) => {}
            ('#' | '%', None) => break,
            ('/', None) if begins_word && line[at..].starts_with("// ") => break,
            (_, None) => plain.push(c),
        }
        if !closers.is_empty() && !begins_word {
            plain.push(' ');
        }
    }
    plain
}
