//! The boards in colour. Every cell sets its own background, so they look the same in light and dark terminals.

use serde::Deserialize;
use spielwerk_protocol::{Color, Settings, Shown};
use terminal_size::{Height, terminal_size};

// From the 256-colour palette.
const WHITE: u8 = 231;
const BLACK: u8 = 16;
const CREAM: u8 = 223;
const GREEN: u8 = 65;
const RUST: u8 = 131;
const WOOD: u8 = 94;
const GOLD: u8 = 179;
const FAINT: u8 = 194;
const SLATE: [u8; 2] = [67, 110];

/// `None` for a game that has no picture here.
pub(super) fn coloured(shown: &Shown) -> Option<String> {
    let lines = match shown.state.game.as_str() {
        "checkers" => checkers(&Vec::<Vec<i8>>::deserialize(&shown.board).ok()?, &shown.state.rules),
        "duell" => duell(&Vec::<Vec<Option<Die>>>::deserialize(&shown.board).ok()?),
        "puff" | "backgammon" => puff(&Points::deserialize(&shown.board).ok()?, shown.text.lines().last()?),
        _ => return None,
    };
    Some(lines.join("\n") + "\n")
}

fn paint(text: &str, width: usize, ink: u8, ground: u8) -> String {
    format!("\x1b[38;5;{ink};48;5;{ground}m{text:^width$}\x1b[0m")
}

/// Each dark square shows its name, which is what a move is typed with, and under it its piece.
fn checkers(rows: &[Vec<i8>], rules: &Settings) -> Vec<String> {
    let light = usize::from(rules["variant"] == "italian");
    let width = if rows.len() <= 16 { 5 } else { 3 };
    let mut lines = Vec::new();
    for (row, cells) in rows.iter().enumerate() {
        let line = |dark: &dyn Fn(usize) -> String| {
            let cell = |column| if (row + column) % 2 == light { paint("", width, CREAM, CREAM) } else { dark(column) };
            (0..cells.len()).map(cell).collect()
        };
        let name = |column: usize| match rules["notation"] == "algebraic" {
            true => format!("{}{}", char::from(b'a' + column as u8), rows.len() - row),
            false => ((row * rows.len() + column) / 2 + 1).to_string(),
        };
        lines.push(line(&|column| paint(&format!("{:<width$}", name(column)), width, FAINT, GREEN)));
        lines.push(line(&|column| {
            let symbol = ["", "●", "♛"][usize::from(cells[column].unsigned_abs().min(2))];
            paint(symbol, width, if cells[column] < 0 { WHITE } else { BLACK }, GREEN)
        }));
    }
    lines
}

#[derive(Deserialize)]
struct Die {
    color: Color,
    king: bool,
    top: u8,
    south: u8,
    east: u8,
}

impl Die {
    /// One of its three lines: the top face among the four sides.
    fn line(&self, line: usize) -> String {
        let (ink, side, ground) = if self.color == Color::White { (BLACK, 243, WHITE) } else { (WHITE, 247, 234) };
        let face =
            |face: u8, width| paint(&if self.king { String::new() } else { face.to_string() }, width, side, ground);
        let top = if self.king { "K".to_owned() } else { self.top.to_string() };
        match line {
            0 => face(7 - self.south, 5),
            1 => format!("{}\x1b[1m{}{}", face(7 - self.east, 1), paint(&top, 3, ink, ground), face(self.east, 1)),
            _ => face(self.south, 5),
        }
    }
}

fn duell(rows: &[Vec<Option<Die>>]) -> Vec<String> {
    // On a low screen the south faces are left out, so that the board fits between the last move and the prompt.
    let is_low = terminal_size().is_some_and(|(_, Height(height))| usize::from(height) < 3 * rows.len() + 5);
    let (mut lines, height) = (Vec::new(), if is_low { 2 } else { 3 });
    for ((row, cells), line) in rows.iter().enumerate().flat_map(|row| (0..height).map(move |line| (row, line))) {
        let cell = |(file, die): (usize, &Option<Die>)| {
            let is_home = file == cells.len() / 2 && (row == 0 || row + 1 == rows.len());
            let blank = |width| paint("", width, BLACK, if is_home { GOLD } else { SLATE[(row + file) % 2] });
            die.as_ref().map_or_else(|| blank(7), |die| blank(1) + &die.line(line) + &blank(1))
        };
        let rank = if line == 1 { (rows.len() - row).to_string() } else { String::new() };
        lines.push(format!("{rank:2}{}", cells.iter().enumerate().map(cell).collect::<String>()));
    }
    lines.push(('a'..='i').fold("  ".to_owned(), |text, file| format!("{text}{file:^7}")));
    lines
}

#[derive(Deserialize)]
struct Points {
    points: [i8; 24],
    bar: Pair,
    off: Pair,
    pips: Pair,
}

#[derive(Deserialize)]
struct Pair {
    white: u32,
    black: u32,
}

/// Each side types its moves in its own numbering, so both are shown.
fn puff(board: &Points, status: &str) -> Vec<String> {
    const HEIGHT: u8 = 5;
    let row = |upper: bool, cell: &dyn Fn(usize) -> String| {
        let half =
            |first: usize| (first..first + 6).map(|at| cell(if upper { 13 + at } else { 12 - at })).collect::<String>();
        format!("{0}{1}{0}{2}{0}", paint("", 2, WOOD, WOOD), half(0), half(6))
    };
    let stones = |upper: bool, height: u8| {
        row(upper, &|point| {
            let (stack, ground) = (board.points[point - 1], if point % 2 == 0 { GREEN } else { RUST });
            let text = match stack.unsigned_abs() {
                count if height == HEIGHT && count > HEIGHT => count.to_string(),
                count => if count >= height { "●" } else { "" }.to_owned(),
            };
            paint(&text, 3, if stack > 0 { WHITE } else { BLACK }, ground)
        })
    };
    let white = |upper| row(upper, &|point| paint(&point.to_string(), 3, WHITE, WOOD));
    let black = |upper| row(upper, &|point| paint(&(25 - point).to_string(), 3, BLACK, GOLD));
    let Points { bar, off, pips, .. } = board;
    let mut lines = vec![black(true) + &format!("  Black: bar {}, off {}, pips {}", bar.black, off.black, pips.black)];
    lines.push(white(true));
    lines.extend((1..=HEIGHT).map(|height| stones(true, height)));
    lines.push(row(true, &|_| paint("", 3, CREAM, CREAM)));
    lines.extend((1..=HEIGHT).rev().map(|height| stones(false, height)));
    lines.push(white(false) + &format!("  White: bar {}, off {}, pips {}", bar.white, off.white, pips.white));
    lines.extend([black(false), status.to_owned()]);
    lines
}
