//! The two columns of a line in a match file.

use crate::{Color, text::excerpt};

/// A cell that begins further right than this is the second player's. Programs begin that column at 30 to 45.
const LEFT_COLUMN_END: usize = 15;
const TAB_WIDTH: usize = 8;
const MAX_WORDS: usize = 16;

/// What one player does: a throw with its play, a cube action or a result.
pub(super) struct Cell<'a> {
    pub(super) side: Color,
    pub(super) head: Head<'a>,
    pub(super) rest: Vec<&'a str>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Head<'a> {
    Throw(&'a str),
    /// Also a beaver or a raccoon, which some programs call a double.
    Doubles,
    Takes,
    Drops,
    Wins,
    Loses,
}

impl<'a> Head<'a> {
    /// The head that a word is, and what is glued to it.
    fn read(word: &'a str) -> Option<(Self, &'a str)> {
        let head = match word.trim_end_matches(['.', '!', ',']).to_lowercase().as_str() {
            "doubles" | "double" | "doubled" | "redoubles" | "redouble" => Self::Doubles,
            "beavers" | "beaver" | "raccoons" | "raccoon" => Self::Doubles,
            "takes" | "take" | "accepts" | "accept" => Self::Takes,
            "drops" | "drop" | "passes" | "pass" | "rejects" | "reject" | "refuses" | "declines" => Self::Drops,
            "wins" | "win" | "won" => Self::Wins,
            "losses" | "loses" | "looses" | "lost" | "resigns" | "resign" | "resigned" | "forfeits" => Self::Loses,
            _ => return word.split_once(':').map(|(dice, glued)| (Self::Throw(dice), glued)),
        };
        Some((head, ""))
    }

    pub(super) fn is_result(self) -> bool {
        matches!(self, Self::Wins | Self::Loses)
    }
}

/// Whether the line begins like `12)`.
pub(super) fn is_numbered(line: &str) -> bool {
    number_width(line) > 0
}

fn number_width(line: &str) -> usize {
    let digits = line.trim_start();
    let after = digits.trim_start_matches(|c: char| c.is_ascii_digit());
    if after.len() < digits.len() && after.starts_with(')') { line.len() - after.len() + 1 } else { 0 }
}

pub(super) fn cells(line: &str) -> Result<Vec<Cell<'_>>, String> {
    // `row` is where the cells of the current row begin: Backgammon Galaxy sometimes writes two rows on one line.
    let (mut cells, mut row, mut column) = (Vec::<Cell<'_>>::new(), 0, 0);
    for piece in line.split_inclusive(char::is_whitespace) {
        let (mut word, side) = (piece.trim_end(), if column > LEFT_COLUMN_END { Color::Black } else { Color::White });
        let number = number_width(word);
        if number > 0 {
            (word, row, column) = (&word[number..], cells.len(), if cells.is_empty() { column } else { 0 });
        }
        column += piece.chars().count();
        column = if piece.ends_with('\t') { column.next_multiple_of(TAB_WIDTH) } else { column };
        let awaits_play = matches!(&cells[row..], [.., Cell { head: Head::Throw(_), rest, .. }] if rest.is_empty());
        let head = Head::read(word).filter(|_| !(awaits_play && word.eq_ignore_ascii_case("pass")));
        let side = match (&mut cells[row..], head) {
            _ if word.is_empty() => continue,
            ([], Some(_)) => side,
            ([Cell { side: Color::White, .. }], Some(_)) => Color::Black,
            // A result that shares the second column with a throw is its player's, and one after a result is the other's.
            ([.., last], Some((head, _))) if head.is_result() && !last.head.is_result() => last.side,
            ([.., last @ Cell { head: Head::Loses, .. }], Some((Head::Wins, _))) => !last.side,
            ([.., last], None) if last.rest.len() < MAX_WORDS => {
                last.rest.push(word);
                continue;
            }
            _ => {
                return Err(format!(
                    "expected a throw, a cube action or a result in each column, not {}",
                    excerpt(word)
                ));
            }
        };
        cells.extend(head.map(|(head, glued)| Cell { side, head, rest: Vec::from_iter(glued.split_whitespace()) }));
    }
    Ok(cells)
}
