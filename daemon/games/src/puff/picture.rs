//! A position as SVG, laid out like the text diagram.

use super::{
    BAR, Position, Puff,
    diagram::{SHOWN, dice, label, point_at, stack, status},
};
use crate::{Color, Cube, Game, Picture, svg::Svg};

const CELL: usize = 44;
const FRAME: usize = 24;
const FIELD: usize = 11 * CELL + 12;
const MIDDLE: usize = FRAME + FIELD / 2;
const BAR_X: usize = FRAME + 6 * CELL + CELL / 2;
const TRAY_X: usize = FRAME + 13 * CELL + 12;
const WIDTH: usize = TRAY_X + CELL + 12;
const HEIGHT: usize = FIELD + 2 * FRAME + 26;
const CREAM: &str = "#ecdcb9";

/// A colour's fill, its rim, and the ink that shows on it.
fn paint(color: Color) -> [&'static str; 3] {
    [["#faf6ec", "#8f8468", "#2b2724"], ["#2b2724", "#8a8075", "#faf6ec"]][color as usize]
}

/// The height of the picture at this distance from the field's upper or lower edge.
fn from_edge(upper: bool, distance: usize) -> usize {
    if upper { FRAME + distance } else { FRAME + FIELD - distance }
}

/// Each point's half, its number for White, and its middle from the left.
fn points() -> impl Iterator<Item = (bool, u8, usize)> {
    let x = |column: u8| FRAME + usize::from(column + column / 6) * CELL + CELL / 2;
    let half = move |upper| (0..12).map(move |column| (upper, point_at(upper, column), x(column)));
    half(true).chain(half(false))
}

pub(super) fn draw(game: &Puff, position: &Position, picture: &mut Picture) {
    picture.begin((WIDTH, HEIGHT), draw_board);
    picture.place(("numbers", position.side), [(0, 0)], |svg| {
        for (upper, point, x) in points() {
            let y = if upper { FRAME / 2 } else { FRAME + FIELD + FRAME / 2 };
            svg.label((x, y), 12, CREAM, label(position, point));
        }
    });
    points().for_each(|(upper, point, x)| place_stack(picture, x, upper, stack(position, point), SHOWN));
    for color in Color::BOTH {
        let (stones, [fill, rim, _]) = (position.stones(color), paint(color));
        // Stones wait on the half where they enter, and leave on the other.
        place_stack(picture, BAR_X, color == Color::White, (color, stones.on(BAR)), 3);
        let slot = |index| (TRAY_X + 3, from_edge(color == Color::Black, 8 + 11 * index) - 4);
        picture.place(("off", color), (0..usize::from(stones.off())).map(slot), |svg| {
            svg.element(format_args!(r#"<rect width="38" height="9" fill="{fill}" stroke="{rim}"/>"#));
        });
    }
    let faces = dice(game, position);
    for (index, &face) in faces.iter().enumerate() {
        let corner = (FRAME + 10 * CELL + index * CELL + 4 - faces.len() * CELL / 2, MIDDLE - 18);
        picture.place(("die", position.side, face), [corner], |svg| draw_die(svg, position.side, face));
    }
    if let Some(Cube { value, owner }) = game.stakes(position, None).cube {
        let y = owner.map_or(MIDDLE, |owner| from_edge(owner == Color::Black, 195));
        picture.place(("cube", value), [(TRAY_X + 4, y - 18)], |svg| {
            svg.rect((0, 0), (36, 36), "#d9a521");
            svg.label((18, 18), if value < 100 { 20 } else { 13 }, "#2b2724", value);
        });
    }
    let status = status(game, position);
    picture.place(("status", &status), [(0, 0)], |svg| {
        svg.label((WIDTH / 2, HEIGHT - 15), if status.len() < 85 { 14 } else { 9 }, CREAM, &status);
    });
}

fn draw_board(svg: &mut Svg) {
    svg.rect((0, 0), (WIDTH, HEIGHT), "#5a3d28");
    for x in [FRAME, FRAME + 7 * CELL] {
        svg.rect((x, FRAME), (6 * CELL, FIELD), CREAM);
    }
    svg.rect((TRAY_X, FRAME), (CELL, FIELD), "#85624a");
    for (upper, point, x) in points() {
        let (left, base, tip) = (x - CELL / 2, from_edge(upper, 0), from_edge(upper, 5 * CELL - 12));
        let fill = if point % 2 == 0 { "#5d8160" } else { "#b5694d" };
        svg.element(format_args!(r#"<path d="M{left} {base}h{CELL}L{x} {tip}z" fill="{fill}"/>"#));
    }
}

/// The top stone of a stack higher than `shown` bears its count.
fn place_stack(picture: &mut Picture, x: usize, upper: bool, (color, count): (Color, u8), shown: u8) {
    let ([fill, rim, ink], centre) = (paint(color), (CELL / 2, CELL / 2));
    let corner = |height: u8| (x - CELL / 2, from_edge(upper, usize::from(height) * CELL - CELL / 2) - CELL / 2);
    let plain = if count > shown { shown - 1 } else { count };
    picture.place(("stone", color), (1..=plain).map(corner), |svg| svg.circle(centre, CELL / 2 - 2, fill, rim));
    picture.place(("stack", color, count), (count > shown).then(|| corner(shown)), |svg| {
        svg.circle(centre, CELL / 2 - 2, fill, rim);
        svg.label(centre, 18, ink, count);
    });
}

fn draw_die(svg: &mut Svg, color: Color, face: u8) {
    /// For each face, its spots on a grid of three by three.
    const SPOTS: [&[usize]; 6] = [&[4], &[2, 6], &[2, 4, 6], &[0, 2, 6, 8], &[0, 2, 4, 6, 8], &[0, 2, 3, 5, 6, 8]];
    let [fill, rim, ink] = paint(color);
    svg.element(format_args!(r#"<rect width="36" height="36" rx="6" fill="{fill}" stroke="{rim}"/>"#));
    for spot in SPOTS[usize::from(face - 1)] {
        svg.circle((9 + spot % 3 * 9, 9 + spot / 3 * 9), 2, ink, ink);
    }
}
