//! Pictures of a position, with White at the bottom. They show each die's side faces, since those come up next.

use serde_json::Value;

use super::{Duell, Faces, Position, Square, square::FILES};
use crate::{
    Color, Picture,
    options::{Settings, settings},
    svg::Svg,
};

/// The north, west, east and south faces.
fn sides(faces: Faces) -> [u8; 4] {
    if faces.is_king() { [1; 4] } else { [7 - faces.south(), 7 - faces.east(), faces.east(), faces.south()] }
}

pub(super) fn faces(faces: Faces) -> Settings {
    let [.., east, south] = sides(faces);
    settings([("top", faces.top().into()), ("south", south.into()), ("east", east.into())])
}

/// The ranks from the top, each from file a: null, or `{color, king, top, south, east}`.
pub(super) fn cells(game: &Duell, position: &Position) -> Value {
    let cell = |(color, piece): (Color, Faces)| {
        let mut cell = settings([("color", color.name().into()), ("king", piece.is_king().into())]);
        cell.extend(faces(piece));
        cell
    };
    let row = |rank| (0..FILES).map(|file| position.at(Square::new(file, rank)).map(cell)).collect::<Value>();
    (0..game.ranks).rev().map(row).collect()
}

/// A die is its top face, in round brackets for White and square ones for Black, among its four side faces.
pub(super) fn text(game: &Duell, position: &Position) -> String {
    let cell = |square| match position.at(square) {
        None => [
            " ".to_owned(),
            if Color::BOTH.map(|color| game.home(color)).contains(&square) { "*" } else { "." }.to_owned(),
            " ".to_owned(),
        ],
        Some((color, faces)) => {
            let ([north, west, east, south], [open, close]) = (sides(faces), [['(', ')'], ['[', ']']][color as usize]);
            if faces.is_king() {
                [" ".to_owned(), format!("{open}K{close}"), " ".to_owned()]
            } else {
                [north.to_string(), format!("{west}{open}{}{close}{east}", faces.top()), south.to_string()]
            }
        }
    };
    let mut lines = Vec::new();
    for rank in (0..game.ranks).rev() {
        let cells: Vec<[String; 3]> = (0..FILES).map(|file| cell(Square::new(file, rank))).collect();
        for (line, label) in [" ".to_owned(), (rank + 1).to_string(), " ".to_owned()].into_iter().enumerate() {
            lines.push(cells.iter().fold(label + " ", |text, cell| format!("{text}{:^7}", cell[line])));
        }
    }
    lines.push(('a'..='i').fold("  ".to_owned(), |text, file| format!("{text}{file:^7}")));
    lines.push(
        "(White) [Black]: the top face among its sides, each of which comes up when the die tips away from it"
            .to_owned(),
    );
    lines.iter().map(|line| line.trim_end().to_owned() + "\n").collect()
}

pub(super) fn draw(game: &Duell, position: &Position, picture: &mut Picture) {
    const CELL: usize = 64;
    const MARGIN: usize = 20;
    let (width, height) = (usize::from(FILES) * CELL + 2 * MARGIN, usize::from(game.ranks) * CELL + 2 * MARGIN);
    let squares = (0..FILES).flat_map(|file| (0..game.ranks).map(move |rank| (file, rank)));
    let corner =
        |file: u8, rank: u8| (MARGIN + usize::from(file) * CELL, MARGIN + usize::from(game.ranks - 1 - rank) * CELL);
    picture.begin((width, height), |svg| {
        svg.rect((0, 0), (width, height), "#3d4a57");
        for (file, rank) in squares.clone() {
            let is_home = Color::BOTH.map(|color| game.home(color)).contains(&Square::new(file, rank));
            let ((x, y), shade) = (corner(file, rank), ["#aebccb", "#c6d1dc"][usize::from(file + rank) % 2]);
            svg.rect((x, y), (CELL, CELL), if is_home { "#d9b454" } else { shade });
            if file == 0 {
                svg.label((MARGIN / 2, y + CELL / 2), 12, "#c6d1dc", rank + 1);
            }
            if rank == 0 {
                svg.label((x + CELL / 2, height - MARGIN / 2), 12, "#c6d1dc", char::from(b'a' + file));
            }
        }
    });
    for (file, rank) in squares {
        if let Some((color, faces)) = position.at(Square::new(file, rank)) {
            let (x, y) = corner(file, rank);
            picture.place((color, faces.0), [(x + 4, y + 4)], |svg| draw_piece(svg, color, faces));
        }
    }
}

fn draw_piece(svg: &mut Svg, color: Color, faces: Faces) {
    let [top, side, ink] = [["#fffdf6", "#ddd6c3", "#26221e"], ["#332e2b", "#57504a", "#fffdf6"]][color as usize];
    svg.element(format_args!(r#"<rect width="56" height="56" rx="8" fill="{side}"/>"#));
    svg.rect((13, 13), (30, 30), top);
    if faces.is_king() {
        return svg.label((28, 28), 24, ink, 'K');
    }
    svg.label((28, 28), 24, ink, faces.top());
    for (face, centre) in sides(faces).into_iter().zip([(28, 7), (7, 28), (49, 28), (28, 49)]) {
        svg.label(centre, 11, ink, face);
    }
}
