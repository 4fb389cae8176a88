//! The rules as one would first write them: each die is tipped along each route.

use std::collections::BTreeMap;

/// Rank and file.
type Square = (i32, i32);

#[derive(Clone, Copy)]
struct Piece {
    white: bool,
    /// The faces that point up, south and east; none for the king.
    faces: Option<[i32; 3]>,
}

#[derive(Clone)]
pub(crate) struct Board {
    pieces: BTreeMap<Square, Piece>,
    white_moves: bool,
    ranks: i32,
    king_captures: bool,
    any_die: bool,
}

fn tip([top, south, east]: [i32; 3], step: Square) -> [i32; 3] {
    match step {
        (1, 0) => [south, 7 - top, east],
        (-1, 0) => [7 - south, top, east],
        (0, 1) => [7 - east, south, top],
        _ => [east, south, 7 - top],
    }
}

fn name((rank, file): Square) -> String {
    format!("{}{}", b'a'.wrapping_add(file as u8) as char, rank + 1)
}

impl Board {
    pub(crate) fn read(text: &str, ranks: i32, king_captures: bool, any_die: bool) -> Self {
        let mut lies = vec![[1, 2, 3]];
        for _ in 0..5 {
            lies.extend(lies.clone().into_iter().flat_map(|faces| [tip(faces, (1, 0)), tip(faces, (0, 1))]));
        }
        let mut pieces = BTreeMap::new();
        for field in text.split(':').skip(1) {
            for item in field[1..].split(',').map(str::as_bytes).filter(|item| !item.is_empty()) {
                let digit = |index: usize| i32::from(item[index] - b'0');
                let faces =
                    (item[3] != b'K').then(|| *lies.iter().find(|faces| faces[..2] == [digit(3), digit(4)]).unwrap());
                pieces
                    .insert((digit(1) - 1, i32::from(item[0] - b'a')), Piece { white: field.starts_with('W'), faces });
            }
        }
        Self { pieces, white_moves: text.starts_with('W'), ranks, king_captures, any_die }
    }

    pub(crate) fn text(&self) -> String {
        let list = |white| {
            let faces = |piece: &Piece| piece.faces.map_or("K".to_owned(), |[top, south, _]| format!("{top}{south}"));
            let own = self.pieces.iter().filter(|(_, piece)| piece.white == white);
            own.map(|(&square, piece)| format!("{}={}", name(square), faces(piece))).collect::<Vec<_>>().join(",")
        };
        format!("{}:W{}:B{}", if self.white_moves { "W" } else { "B" }, list(true), list(false))
    }

    pub(crate) fn is_decided(&self) -> bool {
        let scored = |square, white| {
            self.pieces
                .get(&square)
                .is_some_and(|piece| piece.white == white && (self.any_die || piece.faces.is_none()))
        };
        self.pieces.values().filter(|piece| piece.faces.is_none()).count() < 2
            || scored((0, 4), false)
            || scored((self.ranks - 1, 4), true)
    }

    fn follow(&self, from: Square, steps: &[Square]) -> Option<(String, Self)> {
        let (mut after, mut at, mut text) = (self.clone(), from, name(from));
        let mut piece = after.pieces.remove(&from)?;
        for (taken, &step) in steps.iter().enumerate() {
            if taken > 0 && step != steps[taken - 1] {
                text += &format!("-{}", name(at));
            }
            if after.pieces.contains_key(&at) {
                return None;
            }
            at = (at.0 + step.0, at.1 + step.1);
            piece.faces = piece.faces.map(|faces| tip(faces, step));
        }
        let victim = after.pieces.insert(at, piece);
        let may_take =
            victim.is_none_or(|victim| victim.white != piece.white && (self.king_captures || piece.faces.is_some()));
        after.white_moves = !self.white_moves;
        let text = format!("{text}{}{}", if victim.is_some() { 'x' } else { '-' }, name(at));
        (may_take && (0..self.ranks).contains(&at.0) && (0..9).contains(&at.1)).then_some((text, after))
    }

    pub(crate) fn moves(&self) -> Vec<(String, Self)> {
        let mut moves = Vec::new();
        for (&from, piece) in
            self.pieces.iter().filter(|(_, piece)| piece.white == self.white_moves && !self.is_decided())
        {
            let length = piece.faces.map_or(1, |faces| faces[0] as usize);
            for first in [(1, 0), (-1, 0), (0, 1), (0, -1)] {
                moves.extend(self.follow(from, &vec![first; length]));
                for (leg, turn) in (1..length).flat_map(|leg| [(leg, 1), (leg, -1)]) {
                    moves.extend(self.follow(
                        from,
                        &[vec![first; leg], vec![(turn * first.1, turn * first.0); length - leg]].concat(),
                    ));
                }
            }
        }
        moves
    }
}
