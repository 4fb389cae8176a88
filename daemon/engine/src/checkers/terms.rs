//! What both sets of hand-written terms have in common.

use spielwerk_games::{Color, checkers::Board};

use super::planes::rank;
use crate::alphabeta::Score;

/// A term's name, and its weight on a full board and on an empty one, in hundredths of a man.
pub(super) type Term = (&'static str, i32, i32);

/// What the side that is ahead gains by exchanging down to nothing, for each hundredth of a man that it leads by.
const EXCHANGE_BONUS: i32 = 2;

/// The rows that matter to one colour.
pub(super) struct Territory<W> {
    pub(super) back_row: W,
    /// The last four rows, from which a man may be out of reach.
    pub(super) far_rows: W,
    pub(super) crowning_row: W,
}

impl<W> Territory<W> {
    pub(super) fn both(board: impl Board<Word = W>) -> [Self; 2] {
        let last = board.size() - 1;
        Color::BOTH.map(|color| Self {
            back_row: board.mask(|row, _| rank(board, color, row) == 0),
            far_rows: board.mask(|row, _| rank(board, color, row) + 3 >= last),
            crowning_row: board.mask(|row, _| rank(board, color, row) == last),
        })
    }
}

/// Black's score from each side's counts, of which the first two are its men and its kings.
#[inline(always)]
pub(super) fn tapered<const N: usize>(board: impl Board, terms: [Term; N], black: [i32; N], white: [i32; N]) -> Score {
    let (mut opening, mut ending) = (0, 0);
    for (term, (_, early, late)) in terms.into_iter().enumerate() {
        opening += early * (black[term] - white[term]);
        ending += late * (black[term] - white[term]);
    }
    let (pieces, all) = (black[0] + black[1] + white[0] + white[1], 2 * board.men_per_side() as i32);
    let lead = 100 * (black[0] + black[1] - white[0] - white[1]);
    (opening * pieces + ending * (all - pieces)) / all + EXCHANGE_BONUS * lead / (pieces + 2)
}
