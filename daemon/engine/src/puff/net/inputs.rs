//! What the net sees of a position: for each side, five units a point and some features.

use std::{hint::black_box, num::NonZero};

use spielwerk_games::puff::{BAR, Board, Position, Stones, mirrored};

use super::{
    layers::{INPUTS, OUTPUTS},
    reach::View,
    simd::Vectors,
};

/// The points, with off and the bar.
pub(super) const POINTS: usize = BAR as usize + 1;
const FEATURES: usize = 28;
const SIDE: usize = 5 * POINTS + 2 + FEATURES;
const _: () = assert!(INPUTS == 2 * SIDE);
/// The input that stands for 1. None is above 127.
pub const ONE: u8 = 32;

const HOME: u32 = 0b111_1110;

/// The viewer's, then the other side's.
#[derive(Clone)]
#[repr(align(64))]
pub struct Inputs(pub [u8; INPUTS]);

/// What is counted of one side before it is set against the other.
struct Side {
    counts: [u8; 32],
    occupied: u32,
    bands: u32,
    rearmost: u8,
    pips: u32,
    pips_to_home: u32,
    /// Until every stone has passed the enemy's rearmost.
    pips_to_pass: u32,
    /// What the stones outside the enemy's home can spend before the own home has to give way.
    spare_pips: u32,
}

impl Inputs {
    pub(super) const NONE: Self = Self([0; INPUTS]);

    #[inline(always)]
    pub fn of(position: &Position) -> Self {
        let Board { own, other } = position.board();
        let (own, other) = (Side::new(own, other), Side::new(other, own));
        let mut inputs = Self::of_counts([&own.counts, &other.counts], position.has_had_double());
        own.write(&other, &mut inputs.0[..SIDE]);
        other.write(&own, &mut inputs.0[SIDE..]);
        inputs
    }

    /// Without the features, which take most of the time.
    #[inline(always)]
    pub fn of_stones(position: &Position) -> Self {
        let Board { own, other } = position.board();
        Self::of_counts([&counts(own), &counts(other)], position.has_had_double())
    }

    #[inline(always)]
    pub(super) fn of_counts([own, other]: [&[u8; 32]; 2], had_double: [bool; 2]) -> Self {
        let mut inputs = Self::NONE;
        write_stones(own, had_double[0], &mut inputs.0[..SIDE]);
        write_stones(other, had_double[1], &mut inputs.0[SIDE..]);
        black_box(&mut inputs);
        inputs
    }

    #[inline(always)]
    pub(super) fn changed_from(&self, old: &Self, vectors: Vectors) -> Places {
        let mut places = Places { bits: [0; 8], parts: 0 };
        for part in 0..INPUTS / 64 {
            places.bits[part] = vectors.differences(&old.0.as_chunks().0[part], &self.0.as_chunks().0[part]);
            places.parts |= u8::from(places.bits[part] != 0) << part;
        }
        places
    }
}

/// A stone that is off rules out a gammon, and in a race so does leaving the enemy's home a backgammon.
#[inline(always)]
pub fn possible_outputs(board: Board) -> [bool; OUTPUTS] {
    let (contact, won, lost) = (board.has_contact(), board.other.degree_of_loss(), board.own.degree_of_loss());
    [true, won > 1, won > 2 - u32::from(contact), lost > 1, lost > 2 - u32::from(contact)]
}

#[inline(always)]
fn counts(stones: Stones) -> [u8; 32] {
    // Seeing where the bytes come from, the compiler would pick them out one by one.
    black_box(stones.counts())
}

#[inline(always)]
fn write_stones(counts: &[u8; 32], had_double: bool, inputs: &mut [u8]) {
    // Each plane is written as a whole vector, and the next one covers its excess of zeros.
    for (at, &count) in counts.iter().enumerate() {
        inputs[at] = ONE * u8::from(count == 1);
    }
    for plane in 1..4 {
        for (at, &count) in counts.iter().enumerate() {
            inputs[plane * POINTS + at] = ONE * u8::from(count > plane as u8);
        }
    }
    for (at, &count) in counts.iter().enumerate() {
        inputs[4 * POINTS + at] = ONE / 4 * count.saturating_sub(4);
    }
    // The first of these is the bias.
    inputs[5 * POINTS..][..2].copy_from_slice(&[ONE, ONE * u8::from(had_double)]);
}

/// Some of the inputs, by their places in rising order.
pub(super) struct Places {
    bits: [u64; 8],
    /// Those that have bits left. With this, only the end of all is a branch that is hard to predict.
    parts: u8,
}

impl Iterator for Places {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let part = NonZero::new(self.parts)?.trailing_zeros() as usize;
        let bits = self.bits[part];
        self.bits[part] = bits & (bits - 1);
        self.parts ^= u8::from(self.bits[part] == 0) << part;
        Some(64 * part + bits.trailing_zeros() as usize)
    }
}

impl Side {
    #[inline(always)]
    fn new(stones: Stones, enemy: Stones) -> Self {
        let (counts, passed) = (counts(stones), u32::from(BAR - enemy.rearmost()).saturating_sub(1));
        // Two sums share a word, which halves the adding up across a vector.
        let (mut whole, mut partial) = (0, 0);
        for (point, count) in counts.iter().enumerate().map(|(point, &count)| (point as u32, u32::from(count))) {
            let to_home = point.saturating_sub(6);
            whole += count * (point | to_home << 16);
            partial += count * (point.saturating_sub(passed) | if point <= 18 { to_home << 16 } else { 0 });
        }
        Self {
            counts,
            occupied: stones.occupied(),
            bands: stones.bands(),
            rearmost: stones.rearmost(),
            pips: whole & 0xffff,
            pips_to_home: whole >> 16,
            pips_to_pass: partial & 0xffff,
            spare_pips: partial >> 16,
        }
    }

    #[inline(always)]
    fn blots(&self) -> u32 {
        self.occupied & !self.bands & !(1 << BAR)
    }

    #[inline(always)]
    fn write(&self, enemy: &Self, inputs: &mut [u8]) {
        for (input, feature) in inputs[SIDE - FEATURES..].iter_mut().zip(self.features(enemy)) {
            *input = feature.min(127) as u8;
        }
    }

    #[inline(always)]
    fn features(&self, enemy: &Self) -> [u32; FEATURES] {
        let (bands, waiting, one) = (self.bands, self.counts[usize::from(BAR)], u32::from(ONE));
        let reach = View {
            occupied: self.occupied,
            bands,
            waiting,
            rearmost: self.rearmost,
            enemy_bands: mirrored(enemy.bands),
            enemy_blots: mirrored(enemy.blots()),
        }
        .reach();
        let closed = (enemy.bands & HOME).count_ones().pow(2);
        // The bands that the enemy's rearmost stone has yet to pass, the nearest in bit 0.
        let ahead = bands >> (BAR + 1 - enemy.rearmost);
        let (mut run, mut prime, mut wall) = (ahead, 0, 0);
        for gap in 0..6 {
            prime += u32::from(run != 0);
            run &= run >> 1;
            wall = wall.max((ahead >> gap & 0b11_1111).count_ones());
        }
        let rear_stack = u32::from(self.counts[usize::from(self.rearmost & 31)]);
        let next_point = (self.occupied & !(1 << self.rearmost) | 1).ilog2();
        let next_stack = u32::from(self.counts[next_point as usize]);
        // The race's spread grows with the root of its length.
        let lead = enemy.pips.saturating_sub(self.pips) as f32 / ((self.pips + enemy.pips + 8) as f32).sqrt();
        let anchors = bands >> 18;
        [
            self.pips / 4,
            (lead * 16.0) as u32,
            self.pips_to_home / 3,
            self.pips_to_pass / 3,
            self.spare_pips / 2,
            4 * u32::from(self.counts[0]),
            2 * u32::from(self.rearmost),
            one * u32::from(anchors != 0),
            one * u32::from(anchors.count_ones() > 1),
            6 * (7 - (anchors | 1 << 7).trailing_zeros()),
            closed,
            closed * u32::from(waiting.min(3)),
            prime * prime,
            wall * wall,
            8 * self.blots().count_ones(),
            12 * (self.blots() & HOME).count_ones(),
            one / 2 * (rear_stack % 2),
            one / 2 * ((rear_stack + next_stack) % 2),
            4 * (u32::from(self.rearmost) - next_point).min(8),
            2 * u32::from(reach.hits),
            3 * u32::from(reach.double_hits),
            2 * u32::from(reach.safe_hits),
            reach.new_bands.into(),
            reach.escapes.into(),
            reach.escapes_if_hit.into(),
            reach.stuck.into(),
            reach.pips_hit / 6,
            u32::from(reach.hits) * (bands & HOME).count_ones().pow(2) / 8,
        ]
    }
}
