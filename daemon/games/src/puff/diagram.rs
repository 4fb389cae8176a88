//! A position as text, with White's home at the bottom right. The points are numbered for the side that acts.

use super::{BAR, Phase, Position, Puff, step::Steps};
use crate::{Color, Cube, Game, MatchScore};

/// How many stones of a stack are drawn. The last one shows the count of a higher stack.
pub(super) const SHOWN: u8 = 5;

/// Who stands on one of White's points, and with how many.
pub(super) fn stack(position: &Position, point: u8) -> (Color, u8) {
    match position.stones(Color::White).on(point) {
        0 => (Color::Black, position.stones(Color::Black).on(BAR - point)),
        count => (Color::White, count),
    }
}

/// The point in a column of the upper or the lower half, counted from the left.
pub(super) fn point_at(upper: bool, column: u8) -> u8 {
    if upper { 13 + column } else { 12 - column }
}

/// The number that the side to act gives one of White's points.
pub(super) fn label(position: &Position, point: u8) -> u8 {
    if position.side == Color::White { point } else { BAR - point }
}

pub(super) fn dice(game: &Puff, position: &Position) -> Vec<u8> {
    game.hand(position).map_or(Vec::new(), |hand| hand.left(Steps::default()))
}

/// What happens next and what is at stake, in one line.
pub(super) fn status(game: &Puff, position: &Position) -> String {
    let side = position.side;
    let faces = dice(game, position).iter().map(u8::to_string).collect::<Vec<_>>().join("-");
    let mut parts = vec![match position.phase {
        Phase::Start => "Before the starting throw".to_owned(),
        Phase::MayDouble => format!("{side} may double"),
        Phase::Doubled => format!("{side} takes or drops"),
        Phase::Beavered => format!("{side} answers a beaver"),
        Phase::Raccooned => format!("{side} answers a raccoon"),
        Phase::Throw => format!("{side} throws"),
        Phase::Play(_) => format!("{side} to play {faces}"),
        Phase::PlayAgain(dice) if dice.is_double() => format!("{side} to play the underside, {faces}"),
        Phase::PlayAgain(_) => format!("{side} to play the Generalpasch again, {faces}"),
        Phase::Lost => format!("{} has won", !side),
    }];
    let stakes = game.stakes(position, None);
    parts.extend(stakes.cube.map(|Cube { value, owner }| match owner {
        Some(owner) => format!("{owner} owns the cube at {value}"),
        None => format!("cube at {value}"),
    }));
    parts.extend(stakes.score.map(|MatchScore { length, white, black, crawford }| {
        format!("{white}-{black} in a match to {length}{}", if crawford { ", Crawford game" } else { "" })
    }));
    let loaded = Color::BOTH.into_iter().filter(|&color| game.options().loaded[color as usize].is_some());
    parts.extend(loaded.map(|color| format!("{color}'s dice are loaded")));
    parts.join("; ")
}

pub(super) fn text(game: &Puff, position: &Position) -> String {
    let row = |upper: bool, edge: &str, cell: &dyn Fn(u8) -> String| {
        let half =
            |first: u8| (first..first + 6).map(|at| format!("{:>2} ", cell(point_at(upper, at)))).collect::<String>();
        format!("{edge}{}{edge}{}{edge}", half(0), half(6)).trim_end().to_owned()
    };
    let stones = |upper: bool, height: u8| {
        row(upper, "|", &|point| match stack(position, point) {
            (_, count) if height == SHOWN && count > SHOWN => count.to_string(),
            (color, count) if count >= height => color.letter().to_string(),
            _ => if height == 1 { "." } else { "" }.to_owned(),
        })
    };
    let border = |color: Color| {
        let own = position.stones(color);
        format!("+{0}+{0}+  {color}: bar {1}, off {2}, pips {3}", "-".repeat(18), own.on(BAR), own.off(), own.pips())
    };
    let numbers = |upper: bool| row(upper, " ", &|point| label(position, point).to_string());
    let mut lines = vec![numbers(true), border(Color::Black)];
    lines.extend((1..=SHOWN).map(|height| stones(true, height)));
    lines.push(row(true, "|", &|_| String::new()));
    lines.extend((1..=SHOWN).rev().map(|height| stones(false, height)));
    lines.extend([border(Color::White), numbers(false), status(game, position)]);
    lines.join("\n") + "\n"
}
