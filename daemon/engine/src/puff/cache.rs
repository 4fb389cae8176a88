//! The evaluation cache: the nets' outputs for recent positions, which a search reaches again by other throws.

use spielwerk_games::puff::Position;

use super::net::OUTPUTS;

type Outputs = [f32; OUTPUTS];

/// Each position has one slot, and displaces what is there.
#[derive(Default)]
pub(super) struct Cache(Vec<Slot>);

#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Slot {
    key: u64,
    outputs: Outputs,
}

impl Cache {
    /// Makes it large enough for looking through so many throws. With fewer than two, it would not pay.
    pub(super) fn grow_for(&mut self, throws: u32) {
        let slots = [0, 0, 1 << 14, 1 << 16][throws.min(3) as usize];
        if self.0.len() < slots {
            self.0 = vec![Slot::default(); slots];
        }
    }

    #[inline(always)]
    pub(super) fn get_or(&mut self, position: &Position, evaluate: impl FnOnce() -> Outputs) -> Outputs {
        if self.0.is_empty() {
            return evaluate();
        }
        let (key, mask) = (key(position), self.0.len() - 1);
        let slot = &mut self.0[(key >> 32) as usize & mask];
        if slot.key != key {
            *slot = Slot { key, outputs: evaluate() };
        }
        slot.outputs
    }
}

/// Of all that the nets see. It is odd, and so never that of an empty slot.
#[inline(always)]
fn key(position: &Position) -> u64 {
    // The finaliser of SplitMix64. WebAssembly has no product of 128 bits, on which `mix` rests.
    let scramble = |word: u64| {
        let word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        word ^ word >> 31
    };
    let fold = |one: u64, other: u64| scramble(scramble(one) ^ other);
    let (board, had_double) = (position.board(), position.has_had_double());
    let side = |[low, high]: [u64; 2], had_double: bool| fold(low, high | u64::from(had_double) << 48);
    fold(side(board.own.words(), had_double[0]), side(board.other.words(), had_double[1])) | 1
}
