//! What one side could do with each of the 21 throws, worked out for all of them side by side.
//!
//! These are hints for the net and no rules: they take the dice as backgammon does, whatever the game.

use std::hint::black_box;

use spielwerk_games::puff::BAR;

/// The throws, and some that never fall to fill the vectors.
const LANES: usize = 24;
const HIGH: [u32; LANES] = dice([1, 2, 2, 3, 3, 3, 4, 4, 4, 4, 5, 5, 5, 5, 5, 6, 6, 6, 6, 6, 6]);
const LOW: [u32; LANES] = dice([1, 1, 2, 1, 2, 3, 1, 2, 3, 4, 1, 2, 3, 4, 5, 1, 2, 3, 4, 5, 6]);
const WAYS: [u32; LANES] = lanes([1, 2, 1, 2, 2, 1, 2, 2, 2, 1, 2, 2, 2, 2, 1, 2, 2, 2, 2, 2, 1]);

const WAITING: u32 = 1 << BAR;
const ON_BOARD: u32 = WAITING - 2;
/// The points 2 to 8, where a new band does most.
const ZONE: u32 = 0b1_1111_1100;

const fn lanes(throws: [u32; 21]) -> [u32; LANES] {
    let mut lanes = [0; LANES];
    lanes.split_at_mut(21).0.copy_from_slice(&throws);
    lanes
}

/// simd128 can neither shift each lane by an amount of its own nor count its zeros, so there a die is a factor.
const MULTIPLIES: bool = cfg!(target_feature = "simd128");

const fn dice(faces: [u32; 21]) -> [u32; LANES] {
    let (mut dice, mut lane) = (lanes(faces), 0);
    while MULTIPLIES && lane < LANES {
        dice[lane] = 64 >> dice[lane];
        lane += 1;
    }
    dice
}

/// Moves each point of a mask on by one of the [`dice`].
#[inline(always)]
fn moved(points: u32, die: u32) -> u32 {
    if MULTIPLIES { (points * die) >> 6 } else { points >> (die & 7) }
}

/// The highest point of a mask, or 0.
#[inline(always)]
fn highest(points: u32) -> u32 {
    if MULTIPLIES {
        // A float's exponent. Without the bit below the highest, the number cannot round up.
        (((points & !(points >> 1) | 1) as i32 as f32).to_bits() >> 23) - 127
    } else {
        31 - (points | 1).leading_zeros()
    }
}

/// Masks with a bit for each point, in the numbering of the side that throws.
pub(super) struct View {
    pub(super) occupied: u32,
    pub(super) bands: u32,
    pub(super) waiting: u8,
    pub(super) rearmost: u8,
    pub(super) enemy_bands: u32,
    pub(super) enemy_blots: u32,
}

/// Each is a number of the 36 throws, but for the last.
pub(super) struct Reach {
    pub(super) hits: u8,
    pub(super) double_hits: u8,
    /// Hits with two stones at once, or from outside the home, where few shots come back.
    pub(super) safe_hits: u8,
    pub(super) new_bands: u8,
    /// The rearmost stone can go both dice.
    pub(super) escapes: u8,
    /// A stone could do so from the bar.
    pub(super) escapes_if_hit: u8,
    /// A die cannot be played on the board.
    pub(super) stuck: u8,
    /// The pips that the enemy loses by hits, summed over the throws.
    pub(super) pips_hit: u32,
}

impl View {
    #[inline(always)]
    pub(super) fn reach(&self) -> Reach {
        let (open, standing) = (ON_BOARD & !self.enemy_bands, self.occupied & ON_BOARD);
        let all_if = |condition: bool| u32::from(condition).wrapping_neg();
        // Where the step after `made` others can land, if those could land on `reached`.
        let onward = |made: u8, reached: u32, die: u32| {
            let (enters, is_free) = (all_if(self.waiting > made), all_if(self.waiting == 0) | all_if(reached != 0));
            moved(enters & WAITING | !enters & is_free & (standing | reached), die) & open
        };
        let (mut counts, mut pips_hit) = ([0u32; 2], 0);
        // Seeing the factors, the compiler would make shifts of them again.
        let (highs, lows) = if MULTIPLIES { black_box((&HIGH, &LOW)) } else { (&HIGH, &LOW) };
        for lane in 0..LANES {
            let (high, low, ways) = (highs[lane], lows[lane], WAYS[lane]);
            let (by_high, by_low) = (onward(0, 0, high), onward(0, 0, low));
            let (then_low, then_high) = (onward(1, by_high, low), onward(1, by_low, high));
            let third = onward(2, by_high | then_low, high) & all_if(high == low);
            let fourth = onward(3, by_high | then_low | third, high) & all_if(high == low);
            let reached = by_high | by_low | then_low | then_high | third | fourth;
            let hit = reached & self.enemy_blots;
            let (high_hit, low_hit) =
                ((by_high | then_high & moved(standing, high)) & hit, (by_low | then_low & moved(standing, low)) & hit);
            let pointed =
                by_high & by_low & (all_if(high != low) | moved(self.bands, high)) & all_if(self.waiting == 0);
            let runs = |from: u32| {
                (moved(moved(from, high) & open, low) | moved(moved(from, low) & open, high)) & !self.enemy_bands
            };
            let count = |condition: bool, byte: u32| all_if(condition) & ways << (8 * byte);
            counts[0] += count(hit != 0, 0)
                | count((high_hit != 0) & (low_hit != 0) & ((high_hit | low_hit).count_ones() > 1), 1)
                | count(hit & (pointed | !0b111_1111) != 0, 2)
                | count((pointed | reached & standing) & !self.bands & ZONE != 0, 3);
            counts[1] += count(runs(1 << self.rearmost) != 0, 0)
                | count(runs(WAITING) != 0, 1)
                | count((by_high | then_high == 0) | (by_low | then_low == 0), 2);
            pips_hit += ways * highest(hit);
        }
        let [[hits, double_hits, safe_hits, new_bands], [escapes, escapes_if_hit, stuck, _]] =
            [counts[0].to_le_bytes(), counts[1].to_le_bytes()];
        Reach { hits, double_hits, safe_hits, new_bands, escapes, escapes_if_hit, stuck, pips_hit }
    }
}
