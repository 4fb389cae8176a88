//! What each side attacks, and where it could threaten the king. That depends on how its dice are turned.

use std::sync::LazyLock;

use spielwerk_games::{
    Color,
    duell::{Duell, Piece, Position, Square, landings},
};

use super::cover::{Bitboard, Spread, bit};
use crate::nnue::Tallies;

/// The values of each tally of [`Tactics::counts`].
pub(super) const SIZES: [usize; 4] = [24, 24, 36, 20];

/// For each top face from 1, the low and the high word of a bitboard. As words, they are joined by vector instructions.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct ByFace([u64; 12]);

/// For each die on an empty board, the squares where it can land with each face on top.
static LANDINGS: LazyLock<Vec<ByFace>> = LazyLock::new(|| {
    let mut table = vec![ByFace::default(); 64 * Square::COUNT];
    for (die, landed) in landings() {
        let (words, square) = (&mut table[index(die)].0, bit(landed.square()));
        words[2 * usize::from(landed.faces().top()) - 2] |= square as u64;
        words[2 * usize::from(landed.faces().top()) - 1] |= (square >> 64) as u64;
    }
    table
});

/// A captured die has the place of one without faces.
#[inline(always)]
fn index(die: Piece) -> usize {
    64 * die.square().index().min(Square::COUNT - 1) + usize::from(8 * die.faces().top() + die.faces().south())
}

pub(super) struct Tactics {
    board: Bitboard,
    landings: &'static [ByFace; 64 * Square::COUNT],
}

#[derive(Clone, Copy)]
struct Side {
    color: Color,
    king: Bitboard,
    pieces: Bitboard,
    landings: ByFace,
}

impl Tactics {
    pub(super) fn new(game: Duell) -> Self {
        let squares = (0..9).flat_map(|file| (0..game.ranks()).map(move |rank| bit(Square::new(file, rank))));
        Self { board: squares.sum(), landings: LANDINGS.first_chunk().expect("it has that length") }
    }

    #[inline(always)]
    pub(super) fn tallies(&self, position: &Position) -> Tallies {
        // Sets 0 and 1 are the sides' moves. Sets 2 and 3 start at their kings: such a route, taken backwards, attacks it.
        let mut spread = Spread::default();
        let own = self.side(position, position.side(), 0, &mut spread);
        let foe = self.side(position, !position.side(), 1, &mut spread);
        spread.run(self.board & !(own.pieces | foe.pieces));
        Tallies::new(SIZES, [self.counts(&own, &foe, 0, &spread), self.counts(&foe, &own, 1, &spread)])
    }

    #[inline(always)]
    fn side(&self, position: &Position, color: Color, set: usize, spread: &mut Spread) -> Side {
        let [dice @ .., king] = position.slots(color);
        let king = bit(king.square());
        let mut side = Side { color, king, pieces: king, landings: ByFace::default() };
        spread.start(set, king, 1);
        spread.start(2 + set, king, 6);
        for die in dice {
            side.pieces |= bit(die.square());
            spread.start(set, bit(die.square()), die.faces().top().into());
            let own = &self.landings[index(die)];
            for word in 0..12 {
                side.landings.0[word] |= own.0[word];
            }
        }
        side
    }

    /// The pieces that a side attacks, its checks, the ways out for the other king, and its safe moves.
    #[inline(always)]
    fn counts(&self, own: &Side, foe: &Side, set: usize, spread: &Spread) -> [u32; 4] {
        let count = |squares: Bitboard, most: u32| squares.count_ones().min(most);
        let (cover, foe_cover) = (spread.ends(set, 6) & self.board, spread.ends(1 - set, 6));
        let (moves, victims, mut checks) = (cover & !own.pieces, cover & foe.pieces, 0);
        for face in 1..=6 {
            let [low, high] = [own.landings.0[2 * face - 2], own.landings.0[2 * face - 1]];
            checks |= (Bitboard::from(high) << 64 | Bitboard::from(low)) & spread.ends(3 - set, face);
        }
        let (safe, safe_checks) = (moves & !foe_cover, count(checks & moves & !foe_cover, 5));
        let escapes = spread.ends(3 - set, 1) & self.board & !foe.pieces & !cover;
        let beside = foe.king << 1 | foe.king >> 1;
        let (above, below) = (escapes & !beside > foe.king, escapes & !beside & foe.king.wrapping_sub(1) != 0);
        let (forward, back) = if foe.color == Color::White { (above, below) } else { (below, above) };
        [
            count(victims & !foe_cover, 2) + 3 * count(victims & foe_cover, 3) + 12 * u32::from(victims & checks != 0),
            safe_checks + 6 * count(checks & moves & foe_cover, 3),
            u32::from(forward) + 2 * u32::from(back) + 4 * (escapes & beside).count_ones() + 12 * safe_checks.min(2),
            safe.count_ones() / 2,
        ]
    }
}
