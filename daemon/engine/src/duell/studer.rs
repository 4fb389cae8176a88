//! The counts of Studer's evaluation: who reaches whom.

use spielwerk_games::{
    Color,
    duell::{Duell, Piece, Position},
};

pub(super) const DIE_COUNTS: [&str; 6] = ["a", "b", "c", "d", "e", "f"];
pub(super) const KING_COUNTS: [&str; 6] = ["r", "s", "t", "u", "v", "w"];
const MAX_PIECES: usize = 18;

/// A set of pieces, by their places in a [`Survey`].
type Pieces = u32;

/// Every piece of a position, and what it reaches.
pub(super) struct Survey {
    pieces: [Option<Piece>; MAX_PIECES],
    reached_by: [Pieces; MAX_PIECES],
    reaches: [Pieces; MAX_PIECES],
    /// Each piece's free routes to the enemy king.
    duels: [i32; MAX_PIECES],
    /// For each colour's king, the enemy routes to it that only an enemy blocks, and those that only its own piece does.
    screened: [[i32; 2]; 2],
    defended: Pieces,
}

/// A colour's nine places: its dice, and its king in the last.
fn army(color: Color) -> Pieces {
    0x1ff << (9 * color as usize)
}

fn king(color: Color) -> usize {
    9 * color as usize + 8
}

fn dice(color: Color) -> Pieces {
    army(color) & !(1 << king(color))
}

fn color_of(place: usize) -> Color {
    Color::BOTH[place / 9]
}

impl Survey {
    #[inline(always)]
    pub(super) fn new(game: &Duell, position: &Position) -> Self {
        let piece = |place: usize| match place % 9 {
            8 => position.king(color_of(place)),
            slot => position.dice(color_of(place)).get(slot).copied(),
        };
        let (pieces, none) = (std::array::from_fn(piece), [0; MAX_PIECES]);
        let mut survey = Self {
            pieces,
            reached_by: none,
            reaches: none,
            duels: [0; MAX_PIECES],
            screened: [[0; 2]; 2],
            defended: 0,
        };
        for (place, piece) in pieces.into_iter().enumerate() {
            if let Some(piece) = piece {
                survey.look_from(game, place, piece);
            }
        }
        survey
    }

    #[inline(always)]
    fn look_from(&mut self, game: &Duell, place: usize, piece: Piece) {
        let (view, color) = (game.view(piece), color_of(place));
        let others = self.pieces.into_iter().enumerate().filter_map(|(place, other)| Some((place, other?.square())));
        let (mut blocked, mut blocked_twice, mut blocked_by_own) = (0, 0, 0);
        for (other, square) in others.clone() {
            let routes = view.passing(square);
            blocked_twice |= blocked & routes;
            blocked |= routes;
            blocked_by_own |= if color_of(other) == color { routes } else { 0 };
        }
        for (other, square) in others.filter(|&(other, _)| color_of(other) == color || game.may_capture(piece)) {
            let routes = view.ending_on(square);
            let reached = Pieces::from(routes & !blocked != 0);
            self.reaches[place] |= reached << other;
            self.reached_by[other] |= reached << place;
            if other == king(!color) {
                self.duels[place] = (routes & !blocked).count_ones() as i32;
                let screened = routes & blocked & !blocked_twice;
                self.screened[!color as usize][0] += (screened & blocked_by_own).count_ones() as i32;
                self.screened[!color as usize][1] += (screened & !blocked_by_own).count_ones() as i32;
            }
        }
        self.defended |= self.reaches[place] & army(color);
    }

    /// A colour's dice with their counts a to f.
    #[inline(always)]
    pub(super) fn dice(&self, color: Color) -> impl Iterator<Item = (Piece, [i32; 6])> {
        (king(color) - 8..king(color)).filter_map(move |place| {
            let [undefended, defended, own] = self.targets(place);
            let by = |color| (self.reached_by[place] & army(color)).count_ones() as i32;
            Some((self.pieces[place]?, [undefended, defended, self.duels[place], by(color), by(!color), own]))
        })
    }

    /// A colour's king with its counts r to w.
    #[inline(always)]
    pub(super) fn king(&self, color: Color) -> Option<(Piece, [i32; 6])> {
        let ([undefended, defended, own], [by_enemy, by_own]) =
            (self.targets(king(color)), self.screened[color as usize]);
        let duels = self.duels[king(!color) - 8..=king(!color)].iter().sum();
        Some((self.pieces[king(color)]?, [undefended, defended, duels, own, by_enemy, by_own]))
    }

    /// The undefended enemy dice, the defended enemy dice and the own dice that a piece reaches.
    #[inline(always)]
    fn targets(&self, place: usize) -> [i32; 3] {
        let (enemies, own) = (dice(!color_of(place)), dice(color_of(place)));
        let count = |pieces: Pieces| (self.reaches[place] & pieces).count_ones() as i32;
        [count(enemies & !self.defended), count(enemies & self.defended), count(own)]
    }
}
