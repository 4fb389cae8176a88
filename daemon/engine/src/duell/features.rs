//! The NNUE features of Duell: each piece with its top face on its square, and again as it lies to the enemy king,
//! and tallies of each side's [tactics].

use spielwerk_games::{
    Color,
    duell::{Duell, Piece, Position, Square},
};

use super::tactics::{self, Tactics};
use crate::{
    alphabeta::Score,
    nnue::{Architecture, FeatureSet, NO_FEATURE, Tallies, tally_features},
};

pub(super) const WIDTH: usize = 128;
const OUTPUT_BUCKETS: usize = 4;
/// The king and the six faces, for the mover and for the other side.
const KINDS: usize = 2 * 7;
/// The features of a kind: 9 files by 8 rows, and then 8 by 8 distances.
const SQUARES: usize = 72;
const PER_KIND: usize = SQUARES + 64;
const FIRST_TALLY: usize = 1 + KINDS * PER_KIND;

pub(super) struct Pieces {
    /// Each square's file and rank.
    places: [(u8, u8); 256],
    /// The row of each rank, by the mover's colour. The middle of nine ranks shares a row with its neighbour.
    rows: [[u8; 16]; 2],
    tactics: Tactics,
}

/// One side's pieces, with the king last, and the enemy king.
#[derive(Clone, Copy)]
pub(super) struct Army {
    pieces: [Piece; 9],
    target: Square,
}

impl Default for Army {
    fn default() -> Self {
        Self { pieces: [Piece::CAPTURED; 9], target: Piece::CAPTURED.square() }
    }
}

impl Army {
    /// A bit for each piece that has other features than any of the other army's.
    #[inline(always)]
    fn unlike(&self, other: &Self) -> u32 {
        let (on_board, moved) = self.on_board_and_moved(other);
        if self.target == other.target { on_board & moved } else { on_board }
    }

    #[inline(always)]
    fn on_board_and_moved(&self, other: &Self) -> (u32, u32) {
        #[cfg(target_arch = "x86_64")]
        if spielwerk_games::cpu::is_modern() {
            #[expect(unsafe_code, reason = "a SIMD kernel")]
            // SAFETY: every x86-64 has SSE2.
            return unsafe { super::sse2::on_board_and_moved(&self.pieces, &other.pieces) };
        }
        #[cfg(target_feature = "simd128")]
        if spielwerk_games::cpu::has_simd128() {
            return super::simd128::on_board_and_moved(&self.pieces, &other.pieces);
        }
        let (mut on_board, mut moved) = (0, 0);
        for (slot, &piece) in self.pieces.iter().enumerate() {
            let stays = other.pieces.iter().fold(false, |found, &old| found | (old == piece));
            on_board |= u32::from(piece != Piece::CAPTURED) << slot;
            moved |= u32::from(!stays) << slot;
        }
        (on_board, moved)
    }
}

impl Pieces {
    pub(super) fn new(game: Duell) -> Self {
        let mut places = [(0, 0); 256];
        for (file, rank) in (0..9).flat_map(|file| (0..game.ranks()).map(move |rank| (file, rank))) {
            places[Square::new(file, rank).index()] = (file, rank);
        }
        let row = |color, rank: u8| {
            let ahead = rank.abs_diff(game.home(color).rank());
            if ahead > 4 { ahead + 8 - game.ranks() } else { ahead }
        };
        let rows = Color::BOTH.map(|color| std::array::from_fn(|rank| row(color, rank as u8)));
        Self { places, rows, tactics: Tactics::new(game) }
    }

    /// Takes the lowest bit off `slots`, and gives the features of that piece.
    #[inline(always)]
    fn next(&self, army: &Army, slots: &mut u32, is_foe: bool, mover: Color) -> [usize; 2] {
        let Some(piece) = army.pieces.get(slots.trailing_zeros() as usize) else { return [NO_FEATURE; 2] };
        *slots &= *slots - 1;
        let ((file, rank), target) = (self.places[piece.square().index()], self.places[army.target.index()]);
        let face = if piece.faces().is_king() { 0 } else { piece.faces().top() };
        let first = 1 + PER_KIND * (2 * usize::from(face) + usize::from(is_foe));
        let square = 9 * self.rows[mover as usize][usize::from(rank) % 16] + file;
        let distance = 8 * rank.abs_diff(target.1).min(7) + file.abs_diff(target.0).min(7);
        [first + usize::from(square), first + SQUARES + usize::from(distance)]
    }
}

impl FeatureSet for Pieces {
    type Game = Duell;
    type Seen = [Army; 2];

    fn architecture(&self) -> Architecture {
        let tallies = tally_features(tactics::SIZES);
        Architecture {
            features: FIRST_TALLY + tallies,
            tallies,
            width: WIDTH,
            perspectives: Self::PERSPECTIVES,
            output_buckets: OUTPUT_BUCKETS,
            moves: 0,
        }
    }

    #[inline(always)]
    fn scale(&self) -> Score {
        100
    }

    #[inline(always)]
    fn material(&self, position: &Position) -> Score {
        100 * (position.dice(position.side()).len() as Score - position.dice(!position.side()).len() as Score)
    }

    fn pieces(&self, position: &Position, color: Color) -> Vec<(&'static str, i32)> {
        vec![("dice", position.dice(color).len() as i32)]
    }

    #[inline(always)]
    fn output_bucket(&self, position: &Position) -> usize {
        (position.dice(Color::White).len() + position.dice(Color::Black).len()).saturating_sub(2) / 4
    }

    #[inline(always)]
    fn accumulator(&self, position: &Position) -> usize {
        position.side() as usize
    }

    #[inline(always)]
    fn update(&self, seen: &mut [Army; 2], position: &Position, mut swap: impl FnMut(usize, usize)) {
        let mover = position.side();
        for (old, color) in seen.iter_mut().zip([mover, !mover]) {
            let new = Army { pieces: position.slots(color), target: position.slots(!color)[8].square() };
            let (mut gone, mut come) = (old.unlike(&new), new.unlike(old));
            while gone | come != 0 {
                let off = self.next(old, &mut gone, color != mover, mover);
                let on = self.next(&new, &mut come, color != mover, mover);
                swap(off[0], on[0]);
                swap(off[1], on[1]);
            }
            *old = new;
        }
    }

    #[inline(always)]
    fn tallies(&self, position: &Position) -> Tallies {
        self.tactics.tallies(position)
    }

    /// The dice of a mirror image have the other handedness, which no feature shows.
    fn mirrored(&self, feature: usize) -> usize {
        match feature.checked_sub(1).map(|feature| feature % PER_KIND) {
            Some(square @ ..SQUARES) if feature < FIRST_TALLY => feature - square % 9 + (8 - square % 9),
            _ => feature,
        }
    }
}
