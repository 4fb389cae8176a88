//! The comparison of two armies in WebAssembly's vectors, which the compiler would leave to 81 single ones.

use std::arch::wasm32::*;

use bytemuck::must_cast;
use spielwerk_games::duell::Piece;

/// A bit for each piece on the board, and one for each of those that is not among the `others`. The kings are last.
#[inline(always)]
pub(super) fn on_board_and_moved(pieces: &[Piece; 9], others: &[Piece; 9]) -> (u32, u32) {
    let [dice @ .., king] = *pieces;
    let dice: v128 = must_cast(dice.map(Piece::bits));
    let equal = |piece: Piece| i16x8_eq(dice, u16x8_splat(piece.bits()));
    let stays = others[..8].iter().fold(i16x8_splat(0), |stays, &other| v128_or(stays, equal(other)));
    let all_but = |dice: v128, king: bool| u32::from(!i16x8_bitmask(dice)) | u32::from(!king) << 8;
    (all_but(equal(Piece::CAPTURED), king == Piece::CAPTURED), all_but(stays, king == others[8]))
}
