//! The hand-written terms for flying kings. The first king is worth several men, so the game is a fight to break through.

use spielwerk_games::{
    Color,
    checkers::{Board, Checkers, Position, Word},
};

use super::{
    planes::{Planes, rank},
    terms::{Term, Territory, tapered},
};
use crate::alphabeta::Score;

const TERMS: [Term; 17] = [
    ("men", 100, 100),
    ("kings", 220, 180),
    ("crowned", 80, 80),
    ("advance", -2, 4),
    ("back_row", 8, 0),
    ("back_centre", 6, 0),
    ("idle_corner", -8, 0),
    ("centre", 5, 3),
    ("edge", -3, -5),
    ("supported", 2, 1),
    ("columns", 3, 0),
    ("loose", -2, 0),
    ("imbalance", -2, -3),
    ("safe_moves", 2, 4),
    ("outposts", 0, 10),
    ("runaways", 50, 70),
    ("long_diagonal", 10, 15),
];
/// By how much a lead shrinks that is too small to catch a king.
const DRAWISH: i32 = 8;

pub(super) struct FlyingKings<B: Board> {
    game: Checkers<B>,
    territories: [Territory<B::Word>; 2],
    /// Each colour's end of the long diagonal, where a man guards nothing.
    corners: [B::Word; 2],
    advance: [Planes<B::Word>; 2],
    columns: Planes<B::Word>,
    middle_files: B::Word,
    centre: B::Word,
    edge: B::Word,
    long_diagonal: B::Word,
}

impl<B: Board> FlyingKings<B> {
    pub(super) fn new(game: Checkers<B>) -> Self {
        let board = game.board();
        let (last, order) = (board.size() - 1, board.order());
        let inset = move |line: u32| line.min(last - line);
        let corner = |color| board.mask(|row, column| rank(board, color, row) == 0 && row + column == last);
        Self {
            game,
            territories: Territory::both(board),
            corners: Color::BOTH.map(corner),
            advance: Planes::advance(board),
            columns: Planes::new(board, |_, column| column),
            middle_files: board.mask(|_, column| inset(column) >= order / 2),
            centre: board.mask(|row, column| inset(row) + 2 >= order && inset(column) >= order / 2),
            edge: board.mask(|_, column| inset(column) == 0),
            long_diagonal: board.mask(|row, column| row + column == last),
        }
    }

    #[inline(always)]
    fn counts(&self, position: &Position<B::Word>, color: Color) -> [i32; TERMS.len()] {
        let (board, territory) = (self.game.board(), &self.territories[color as usize]);
        let [a, b] = board.steps();
        let ahead = |squares: B::Word, step| if color == Color::Black { squares << step } else { squares >> step };
        let behind = |squares: B::Word, step| if color == Color::Black { squares >> step } else { squares << step };
        let (own, foe) = (position.pieces(color), position.pieces(!color));
        let (men, kings) = (own & !position.kings(), own & position.kings());
        let empty = board.squares() & !(own | foe);
        let count = |squares: B::Word| squares.count() as i32;

        // A man is lost that steps between an enemy and the square that it has just left, or another empty one.
        let from_behind = if self.game.traits().backward_captures { foe } else { foe & position.kings() };
        let open = |step| behind(foe, step) & ahead(empty, step) | ahead(from_behind, step) & behind(empty, step);
        let (safe_a, safe_b) = (empty & !(behind(foe, a) | open(b)), empty & !(behind(foe, b) | open(a)));

        // The squares from which safe steps lead to the crowning row.
        let mut free = B::Word::EMPTY;
        if (men & territory.far_rows).any() {
            free = territory.crowning_row;
            for _ in 0..3 {
                free = free | behind(free & safe_a, a) | behind(free & safe_b, b);
            }
        }

        let guards = if (foe & !position.kings()).any() { men & territory.back_row } else { B::Word::EMPTY };
        let (backed_a, backed_b) = (men & ahead(men, a), men & ahead(men, b));
        let neighbours = ahead(own, a) | ahead(own, b) | behind(own, a) | behind(own, b);
        [
            count(men),
            count(kings),
            i32::from(kings.any()),
            self.advance[color as usize].sum(board, men),
            count(guards),
            count(guards & self.middle_files),
            count(men & self.corners[color as usize]),
            count(men & self.centre),
            count(men & self.edge),
            count(backed_a) + count(backed_b),
            count(backed_a & ahead(backed_a, a)) + count(backed_b & ahead(backed_b, b)),
            count(men & !neighbours),
            (2 * self.columns.sum(board, men) - (board.size() as i32 - 1) * count(men)).abs() / 4,
            count(ahead(men, a) & safe_a) + count(ahead(men, b) & safe_b),
            count(men & territory.far_rows),
            i32::from((men & free).any()),
            i32::from((kings & self.long_diagonal).any()),
        ]
    }

    #[inline(always)]
    pub(super) fn for_black(&self, position: &Position<B::Word>) -> Score {
        let (black, white) = (self.counts(position, Color::Black), self.counts(position, Color::White));
        let score = tapered(self.game.board(), TERMS, black, white);
        if self.is_drawish(position, if score > 0 { Color::Black } else { Color::White }) {
            score / DRAWISH
        } else {
            score
        }
    }

    /// It takes four pieces to catch a king, and on 8x8 three if it does not hold the long diagonal.
    #[inline(always)]
    fn is_drawish(&self, position: &Position<B::Word>, leader: Color) -> bool {
        let fleeing = position.pieces(!leader) & position.kings();
        let is_cramped = self.game.board().order() <= 4 && !(fleeing & self.long_diagonal).any();
        fleeing.any() && position.pieces(leader).count() < if is_cramped { 3 } else { 4 }
    }

    pub(super) fn terms(&self, position: &Position<B::Word>, color: Color) -> Vec<(&'static str, i32)> {
        TERMS.map(|(name, ..)| name).into_iter().zip(self.counts(position, color)).collect()
    }
}
