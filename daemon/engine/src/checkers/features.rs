//! The NNUE features of checkers: each piece on its square, with one set for boards without kings and one for
//! those with.

use std::hint::select_unpredictable;

use spielwerk_games::{
    Color,
    checkers::{Board, Checkers, Move, Position, Word},
};

use super::short::chased;
use crate::{
    alphabeta::Score,
    nnue::{Architecture, FeatureSet, NO_FEATURE},
};

pub(super) const WIDTH: usize = 256;
/// The output buckets of each set of features, by the pieces that are left.
const STAGES: usize = 4;

pub(super) struct Squares<B>(pub(super) Checkers<B>);

#[derive(Clone, Copy)]
pub(super) struct Seen<W> {
    own: W,
    foe: W,
    kings: W,
}

impl<W: Word> Default for Seen<W> {
    fn default() -> Self {
        Self { own: W::EMPTY, foe: W::EMPTY, kings: W::EMPTY }
    }
}

impl<W: Word> Seen<W> {
    #[inline(always)]
    fn of(position: &Position<W>) -> Self {
        Self { own: position.pieces(position.side()), foe: position.pieces(!position.side()), kings: position.kings() }
    }

    /// Which of a square's four features its piece has.
    #[inline(always)]
    fn kind(&self, bit: u32) -> usize {
        usize::from(self.foe.has(bit)) + 2 * usize::from(self.kings.has(bit))
    }
}

impl<B: Board> Squares<B> {
    /// The bits of the board, the unused ones among them.
    #[inline(always)]
    fn bits(&self) -> usize {
        (self.0.board().square_count() + self.0.board().order() - 1) as usize
    }
}

impl<B: Board> FeatureSet for Squares<B> {
    type Game = Checkers<B>;
    type Seen = Seen<B::Word>;

    const PERSPECTIVES: usize = 2;

    fn architecture(&self) -> Architecture {
        Architecture {
            features: 1 + 2 * 4 * self.bits(),
            tallies: 0,
            width: WIDTH,
            perspectives: Self::PERSPECTIVES,
            output_buckets: 2 * STAGES,
            moves: 8 * self.bits(),
        }
    }

    /// The larger the armies, the less one man decides.
    #[inline(always)]
    fn scale(&self) -> Score {
        12 * self.0.board().order() as Score
    }

    /// A lead counts for more as the board empties, so the side that is ahead likes to exchange.
    #[inline(always)]
    fn material(&self, position: &Position<B::Word>) -> Score {
        let Seen { own, foe, kings } = Seen::of(position);
        let lead = |among: B::Word| (own & among).count() as Score - (foe & among).count() as Score;
        let (pieces, lead, king_lead) = ((own | foe).count() as Score, lead(!B::Word::EMPTY), lead(kings));
        let king_bonus = if self.0.traits().flying_kings { 150 } else { 20 };
        85 * lead + king_bonus * king_lead + 300 * lead / (pieces + 2)
    }

    fn pieces(&self, position: &Position<B::Word>, color: Color) -> Vec<(&'static str, i32)> {
        let count = |among: B::Word| (position.pieces(color) & among).count() as i32;
        vec![("men", count(!position.kings())), ("kings", count(position.kings()))]
    }

    #[inline(always)]
    fn output_bucket(&self, position: &Position<B::Word>) -> usize {
        let Seen { own, foe, kings } = Seen::of(position);
        let (pieces, all) = ((own | foe).count() as usize, 2 * self.0.board().men_per_side() as usize);
        // Kings come late, so their stages are shorter and begin lower.
        let stage =
            if kings.any() { (8 * pieces / all).saturating_sub(1) } else { (6 * pieces / all).saturating_sub(2) };
        STAGES * usize::from(kings.any()) + stage.min(STAGES - 1)
    }

    #[inline(always)]
    fn accumulator(&self, position: &Position<B::Word>) -> usize {
        2 * usize::from(position.kings().any()) + position.side() as usize
    }

    #[inline(always)]
    fn update(&self, seen: &mut Self::Seen, position: &Position<B::Word>, mut swap: impl FnMut(usize, usize)) {
        let (now, bits) = (Seen::of(position), self.bits());
        let set = bits * usize::from(now.kings.any());
        let changed = seen.own ^ now.own | seen.foe ^ now.foe | seen.kings ^ now.kings;
        let (mut gone, mut come) = (changed & (seen.own | seen.foe), changed & (now.own | now.foe));
        // A piece that has gone is paired with one that has come, since most have only moved.
        while (gone | come).any() {
            let take = |squares: &mut B::Word, pieces: &Seen<B::Word>| {
                let (is_left, bit) = (squares.any(), (*squares | B::Word::bit(bits as u32 - 1)).first());
                *squares = *squares & !B::Word::bit(bit);
                let square = if position.side() == Color::Black { bit as usize } else { bits - 1 - bit as usize };
                select_unpredictable(is_left, 1 + 4 * (set + square) + pieces.kind(bit), NO_FEATURE)
            };
            swap(take(&mut gone, seen), take(&mut come, &now));
        }
        *seen = now;
    }

    #[inline(always)]
    fn passed(&self, position: &Position<B::Word>) -> Position<B::Word> {
        position.passed()
    }

    fn opposite(&self, feature: usize) -> usize {
        let (Some(index), bits) = (feature.checked_sub(1), self.bits()) else { return NO_FEATURE };
        let (set, square, kind) = (index / 4 / bits, index / 4 % bits, index % 4);
        1 + 4 * (set * bits + bits - 1 - square) + (kind ^ 1)
    }

    #[inline(always)]
    fn is_evaluated(&self, position: &Position<B::Word>) -> bool {
        chased(position).is_none()
    }

    /// For each square, a man's two steps without kings on the board and with them, and a king's four. What counts
    /// for a flying king is the square that it goes to.
    #[inline(always)]
    fn move_kind(&self, position: &Position<B::Word>, mv: &Move<B::Word>) -> usize {
        let ((from, to), kings, order) = (mv.ends(), position.kings(), self.0.board().order());
        let (is_king, is_black) = (kings.has(from), position.side() == Color::Black);
        let flies = self.0.traits().flying_kings && is_king;
        let bit = if flies { to } else { from } as usize;
        let is_short = if flies { to.abs_diff(from).is_multiple_of(order) } else { to.abs_diff(from) == order };
        let piece = usize::from(kings.any()) + usize::from(is_king) + usize::from((to < from) == is_black);
        8 * if is_black { bit } else { self.bits() - 1 - bit } + 2 * piece + usize::from(is_short)
    }
}
