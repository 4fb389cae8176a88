//! A position as SVG, laid out like the text diagram.

use super::{
    BAR, Position, Puff,
    diagram::{SHOWN, dice, label, point_at, stack, status},
};
use crate::{Color, Cube, Game, svg::Svg};

const CELL: usize = 44;
const FRAME: usize = 24;
const FIELD: usize = 11 * CELL + 12;
const MIDDLE: usize = FRAME + FIELD / 2;
const BAR_X: usize = FRAME + 6 * CELL + CELL / 2;
const TRAY_X: usize = FRAME + 13 * CELL + 12;
const WIDTH: usize = TRAY_X + CELL + 12;
const CREAM: &str = "#ecdcb9";

/// A colour's fill, its rim, and the ink that shows on it.
fn paint(color: Color) -> [&'static str; 3] {
    [["#faf6ec", "#8f8468", "#2b2724"], ["#2b2724", "#8a8075", "#faf6ec"]][color as usize]
}

/// The height of the picture at this distance from the field's upper or lower edge.
fn from_edge(upper: bool, distance: usize) -> usize {
    if upper { FRAME + distance } else { FRAME + FIELD - distance }
}

pub(super) fn svg(game: &Puff, position: &Position) -> String {
    let height = FIELD + 2 * FRAME + 26;
    let mut svg = Svg::new(WIDTH, height);
    svg.rect((0, 0), (WIDTH, height), "#5a3d28");
    for x in [FRAME, FRAME + 7 * CELL] {
        svg.rect((x, FRAME), (6 * CELL, FIELD), CREAM);
    }
    svg.rect((TRAY_X, FRAME), (CELL, FIELD), "#85624a");
    for (upper, column) in [true, false].into_iter().flat_map(|upper| (0..12).map(move |column| (upper, column))) {
        let (point, x) = (point_at(upper, column), FRAME + usize::from(column + column / 6) * CELL + CELL / 2);
        let (left, base, tip) = (x - CELL / 2, from_edge(upper, 0), from_edge(upper, 5 * CELL - 12));
        let fill = if point % 2 == 0 { "#5d8160" } else { "#b5694d" };
        svg.element(format_args!(r#"<path d="M{left} {base}h{CELL}L{x} {tip}z" fill="{fill}"/>"#));
        svg.label((x, if upper { FRAME / 2 } else { FRAME + FIELD + FRAME / 2 }), 12, CREAM, label(position, point));
        draw_stack(&mut svg, x, upper, stack(position, point), SHOWN);
    }
    for color in Color::BOTH {
        let (stones, [fill, rim, _]) = (position.stones(color), paint(color));
        // Stones wait on the half where they enter, and leave on the other.
        draw_stack(&mut svg, BAR_X, color == Color::White, (color, stones.on(BAR)), 3);
        for index in 0..usize::from(stones.off()) {
            let (x, y) = (TRAY_X + 3, from_edge(color == Color::Black, 8 + 11 * index) - 4);
            svg.element(format_args!(r#"<rect x="{x}" y="{y}" width="38" height="9" fill="{fill}" stroke="{rim}"/>"#));
        }
    }
    let faces = dice(game, position);
    for (index, &face) in faces.iter().enumerate() {
        draw_die(&mut svg, FRAME + 10 * CELL + index * CELL + CELL / 2 - faces.len() * CELL / 2, position.side, face);
    }
    if let Some(Cube { value, owner }) = game.stakes(position, None).cube {
        let y = owner.map_or(MIDDLE, |owner| from_edge(owner == Color::Black, 195));
        svg.rect((TRAY_X + 4, y - 18), (36, 36), "#d9a521");
        svg.label((TRAY_X + CELL / 2, y), if value < 100 { 20 } else { 13 }, "#2b2724", value);
    }
    let status = status(game, position);
    svg.label((WIDTH / 2, height - 15), if status.len() < 85 { 14 } else { 9 }, CREAM, status);
    svg.finish()
}

fn draw_stack(svg: &mut Svg, x: usize, upper: bool, (color, count): (Color, u8), shown: u8) {
    let [fill, rim, ink] = paint(color);
    for height in 1..=count.min(shown) {
        let centre = (x, from_edge(upper, usize::from(height) * CELL - CELL / 2));
        svg.circle(centre, CELL / 2 - 2, fill, rim);
        if height == shown && count > shown {
            svg.label(centre, 18, ink, count);
        }
    }
}

fn draw_die(svg: &mut Svg, x: usize, color: Color, face: u8) {
    /// For each face, its spots on a grid of three by three.
    const SPOTS: [&[usize]; 6] = [&[4], &[2, 6], &[2, 4, 6], &[0, 2, 6, 8], &[0, 2, 4, 6, 8], &[0, 2, 3, 5, 6, 8]];
    let ([fill, rim, ink], left, top) = (paint(color), x - 18, MIDDLE - 18);
    svg.element(format_args!(
        r#"<rect x="{left}" y="{top}" width="36" height="36" rx="6" fill="{fill}" stroke="{rim}"/>"#
    ));
    for spot in SPOTS[usize::from(face - 1)] {
        svg.circle((left + 9 + spot % 3 * 9, top + 9 + spot / 3 * 9), 2, ink, ink);
    }
}
