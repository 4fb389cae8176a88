//! The comparison of two armies in SSE2, which the compiler would leave to 81 single ones.

use std::arch::x86_64::*;

use bytemuck::must_cast;
use spielwerk_games::duell::Piece;

/// A bit for each piece on the board, and one for each of those that is not among the `others`. The kings are last.
#[inline]
#[target_feature(enable = "sse2")]
pub(super) fn on_board_and_moved(pieces: &[Piece; 9], others: &[Piece; 9]) -> (u32, u32) {
    let [dice @ .., king] = *pieces;
    let dice: __m128i = must_cast(dice.map(Piece::bits));
    let equal = |piece: Piece| _mm_cmpeq_epi16(dice, _mm_set1_epi16(piece.bits() as i16));
    let mut stays = _mm_setzero_si128();
    for &other in &others[..8] {
        stays = _mm_or_si128(stays, equal(other));
    }
    let [captured, stays] = (_mm_movemask_epi8(_mm_packs_epi16(equal(Piece::CAPTURED), stays)) as u16).to_le_bytes();
    let all_but = |dice: u8, king: bool| u32::from(!dice) | u32::from(!king) << 8;
    (all_but(captured, king == Piece::CAPTURED), all_but(stays, king == others[8]))
}
