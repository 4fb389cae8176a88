//! A game's result in figures or in words, as programs and books write it.

use crate::{Color, Outcome, text::printable};

/// What a record says of its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Claim {
    Unfinished,
    Draw,
    /// A win for the side that moves first, or for the other.
    FirstWins(bool),
    Wins(Color),
    /// By this side, or else by the side to move.
    Resigned(Option<Color>),
}

const DRAWS: [&str; 6] = ["draw", "remis", "tie", "unentschieden", "patta", "ничья"];
/// What books put before a result, as in "etc., and White wins" or "game agreed drawn".
const FILLERS: [&str; 9] = ["etc", "and", "then", "the", "game", "result", "agreed", "was", "is"];
/// Checkers books call Black Red, and shorten the colours as in "W. wins" or "B.W.".
const SIDES: [(&str, Color); 6] = [
    ("white", Color::White),
    ("black", Color::Black),
    ("red", Color::Black),
    ("w", Color::White),
    ("b", Color::Black),
    ("r", Color::Black),
];

impl Claim {
    /// Reads `1-0`, `2–0`, `1:1`, `½-½` and the like.
    pub(super) fn in_figures(text: &str) -> Option<Self> {
        let (first, second) = match text.split_once(['-', '–', '—', '−', ':']) {
            Some((first, second)) => (first.trim(), second.trim()),
            None if text == "*" => return Some(Self::Unfinished),
            None if ["1/2", "½"].contains(&text) => return Some(Self::Draw),
            None => return None,
        };
        match (first, second) {
            ("1" | "2", "0") => Some(Self::FirstWins(true)),
            ("0", "1" | "2") => Some(Self::FirstWins(false)),
            ("0", "0") => Some(Self::Unfinished),
            ("1" | "1/2" | "½" | "0.5" | "0,5", _) if first == second => Some(Self::Draw),
            _ => None,
        }
    }

    /// Reads `Drawn`, `and White wins`, `Red resigned`, `B.W.` and the like.
    pub(super) fn in_words(text: &str) -> Option<Self> {
        let letters: String =
            text.chars().filter(|c| c.is_alphabetic()).flat_map(char::to_lowercase).take(80).collect();
        let mut rest = letters.as_str();
        while let Some(after) = FILLERS.iter().find_map(|filler| rest.strip_prefix(filler)) {
            rest = after;
        }
        let begins = |text: &str, words: &[&str]| words.iter().any(|word| text.starts_with(word));
        if begins(rest, &DRAWS) && !begins(rest, &["drawoffer", "drawdeclin", "drawrefus"]) {
            return Some(Self::Draw);
        } else if rest.starts_with("resign") {
            return Some(Self::Resigned(None));
        }
        SIDES.into_iter().find_map(|(name, side)| match rest.strip_prefix(name) {
            Some(verb) if verb == "w" || begins(verb, &["win", "won"]) => Some(Self::Wins(side)),
            Some(verb) if verb.starts_with("resign") => Some(Self::Resigned(Some(side))),
            Some(verb) if begins(verb, &["lose", "lost", "forfeit"]) => Some(Self::Wins(!side)),
            _ => {
                ["wonby", "winfor"].iter().any(|verb| rest.strip_prefix(verb) == Some(name)).then_some(Self::Wins(side))
            }
        })
    }

    /// Reads the value of a `Result` tag, which may also just name the winner.
    pub(super) fn in_tag(text: &str) -> Option<Self> {
        match printable(text).trim().to_lowercase().as_str() {
            "" | "?" | "-" | "unfinished" | "unknown" => Some(Self::Unfinished),
            "=" | "d" => Some(Self::Draw),
            "white" => Some(Self::Wins(Color::White)),
            "black" | "red" => Some(Self::Wins(Color::Black)),
            text => Self::in_figures(text)
                .or_else(|| Self::in_figures(text.split_whitespace().next()?))
                .or_else(|| Self::in_words(text)),
        }
    }

    pub(super) fn outcome(self, first: Color, to_move: Option<Color>) -> Option<Outcome> {
        Some(match self {
            Self::Unfinished => return None,
            Self::Draw => Outcome::draw("recorded"),
            Self::FirstWins(wins) => Outcome::win(if wins { first } else { !first }, "recorded"),
            Self::Wins(side) => Outcome::win(side, "recorded"),
            Self::Resigned(side) => Outcome::win(!side.or(to_move)?, "resignation"),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tag_says_the_same_before_and_after_it_is_written() {
        assert_eq!(Claim::in_tag("0-1\0on time"), Some(Claim::FirstWins(false)));
    }
}
