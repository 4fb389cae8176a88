//! The hand-written terms for kings that go one step: counts of pieces on masks, which mean the same on every board.

use spielwerk_games::{
    Color,
    checkers::{Board, Checkers, Position, Word},
};

use super::{
    planes::{Planes, rank},
    terms::{Term, Territory, tapered},
};
use crate::alphabeta::Score;

/// The weights are rounded from a logistic fit to the results of 8x8 self-play, with the endgame's kings set so that
/// won endings make progress.
const TERMS: [Term; 18] = [
    ("men", 110, 92),
    ("kings", 135, 116),
    ("advance", -5, 3),
    ("back_row", 16, -1),
    ("bridge", 3, 20),
    ("centre", 9, -9),
    ("edge", 10, -14),
    ("supported", 9, -7),
    ("imbalance", -1, -2),
    ("safe_moves", 5, 0),
    ("runaways", 20, 7),
    ("king_centre", 10, 3),
    ("crowned", 16, 12),
    ("pursuit", 0, 4),
    ("chased", -25, -25),
    ("chased_moves", 3, 3),
    ("chased_centre", 8, 8),
    ("chased_in_double_corner", 15, 15),
];
/// What a king gains where no man can capture it.
const IMMUNITY: i32 = 50;

pub(super) struct ShortKings<B: Board> {
    game: Checkers<B>,
    territories: [Territory<B::Word>; 2],
    /// The squares from which two men close each back row: every other one, from the double corner.
    bridges: [B::Word; 2],
    advance: [Planes<B::Word>; 2],
    /// The distance from the nearest edge.
    centrality: Planes<B::Word>,
    centre: B::Word,
    edge: B::Word,
    left: B::Word,
    double_corners: B::Word,
}

/// The side with fewer pieces, if it has a king to flee with and the other has two to corner it.
#[inline(always)]
pub(super) fn chased<W: Word>(position: &Position<W>) -> Option<Color> {
    let count = |color, among: W| (position.pieces(color) & among).count();
    let kings = position.kings();
    if kings.count() < 3 {
        return None;
    }
    let is_chased = |&color: &Color| {
        count(color, !W::EMPTY) < count(!color, !W::EMPTY) && count(color, kings) >= 1 && count(!color, kings) >= 2
    };
    Color::BOTH.into_iter().find(is_chased)
}

impl<B: Board> ShortKings<B> {
    pub(super) fn new(game: Checkers<B>) -> Self {
        let board = game.board();
        let (last, order) = (board.size() - 1, board.order());
        let inset = move |line: u32| line.min(last - line);
        let bridge =
            |color| board.mask(|row, column| rank(board, color, row) == 0 && rank(board, color, column) % 4 == 1);
        Self {
            game,
            territories: Territory::both(board),
            bridges: Color::BOTH.map(bridge),
            advance: Planes::advance(board),
            centrality: Planes::new(board, |row, column| inset(row).min(inset(column)).min(2)),
            centre: board.mask(|row, column| inset(row) >= order / 2 && inset(column) >= order / 2),
            edge: board.mask(|_, column| inset(column) == 0),
            left: board.mask(|_, column| column < order),
            double_corners: board.mask(|row, column| row + column == 1 || row + column == 2 * last - 1),
        }
    }

    #[inline(always)]
    fn counts(&self, position: &Position<B::Word>, color: Color) -> [i32; TERMS.len()] {
        let (board, territory) = (self.game.board(), &self.territories[color as usize]);
        let [a, b] = board.steps();
        let ahead = |squares: B::Word, step| if color == Color::Black { squares << step } else { squares >> step };
        let behind = |squares: B::Word, step| if color == Color::Black { squares >> step } else { squares << step };
        let (own, foe) = (position.pieces(color), position.pieces(!color));
        let (men, kings, foe_kings) = (own & !position.kings(), own & position.kings(), foe & position.kings());
        let empty = board.squares() & !(own | foe);

        // A piece that steps between an enemy and the square that it has just left is lost, as is one that steps
        // between an enemy and an empty square.
        let (faced_a, faced_b) = (behind(foe, a), behind(foe, b));
        let (tailed_a, tailed_b) = (ahead(foe_kings, a), ahead(foe_kings, b));
        let open_a = faced_a & ahead(empty, a) | tailed_a & behind(empty, a);
        let open_b = faced_b & ahead(empty, b) | tailed_b & behind(empty, b);
        let (safe_a, safe_b) = (empty & !(faced_a | open_b), empty & !(faced_b | open_a));
        let safe_moves = (ahead(own, a) & safe_a).count()
            + (ahead(own, b) & safe_b).count()
            + (behind(kings, a) & empty & !(tailed_a | open_b)).count()
            + (behind(kings, b) & empty & !(tailed_b | open_a)).count();

        // The squares from which safe steps lead to the crowning row.
        let mut free = territory.crowning_row & empty;
        free = behind(free, a) | behind(free, b);
        for _ in 0..2 {
            free = free | behind(free & safe_a, a) | behind(free & safe_b, b);
        }

        let bridge = self.bridges[color as usize];
        let guards = if (foe & !foe_kings).any() { men } else { B::Word::EMPTY };
        let count = |squares: B::Word| squares.count() as i32;

        // The side that is ahead wins by exchanging, so its kings must close in from beyond the search's horizon.
        let mut pursuit = 0;
        if kings.any() && count(own) > count(foe) {
            let mut near = foe;
            for steps in 1..board.size() - 1 {
                near = (near | near << a | near << b | near >> a | near >> b) & board.squares();
                pursuit += if steps >= 2 { count(kings & near) } else { 0 };
            }
            pursuit = pursuit * 2 / count(kings);
        }
        let (is_chased, king_centre) = (i32::from(chased(position) == Some(color)), self.centrality.sum(board, kings));
        [
            count(men),
            count(kings),
            self.advance[color as usize].sum(board, men),
            count(guards & territory.back_row),
            i32::from(guards & bridge == bridge),
            count(men & self.centre),
            count(men & self.edge),
            count(men & (ahead(own, a) | ahead(own, b))),
            (2 * count(men & self.left) - count(men)).abs(),
            safe_moves as i32,
            count(men & territory.far_rows & free),
            king_centre,
            i32::from(kings.any()),
            pursuit,
            is_chased,
            is_chased * safe_moves as i32,
            is_chased * king_centre,
            is_chased * count(kings & self.double_corners),
        ]
    }

    #[inline(always)]
    pub(super) fn for_black(&self, position: &Position<B::Word>) -> Score {
        let (black, white) = (self.counts(position, Color::Black), self.counts(position, Color::White));
        let immunity = if self.game.traits().men_capture_kings { 0 } else { IMMUNITY * (black[1] - white[1]) };
        tapered(self.game.board(), TERMS, black, white) + immunity
    }

    pub(super) fn terms(&self, position: &Position<B::Word>, color: Color) -> Vec<(&'static str, i32)> {
        TERMS.map(|(name, ..)| name).into_iter().zip(self.counts(position, color)).collect()
    }
}
