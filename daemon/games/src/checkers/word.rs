//! Sets of squares, one bit each, in three widths.

use std::{
    array,
    fmt::Debug,
    hash::Hash,
    ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr},
};

use crate::mix;

/// A bitboard. Shifts are by 1 to 63 places.
pub trait Word:
    Copy
    + Eq
    + Hash
    + Debug
    + Send
    + Sync
    + 'static
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const EMPTY: Self;

    fn bit(index: u32) -> Self;
    fn count(self) -> u32;
    /// The index of the lowest bit of a word that is not empty.
    fn first(self) -> u32;
    fn without_first(self) -> Self;
    fn mixed_into(self, hash: u64) -> u64;
    /// The whole of a small board.
    fn low_bits(self) -> u64;

    #[inline(always)]
    fn any(self) -> bool {
        self != Self::EMPTY
    }

    #[inline(always)]
    fn has(self, index: u32) -> bool {
        (self & Self::bit(index)).any()
    }

    #[inline(always)]
    fn bits(self) -> Bits<Self> {
        Bits(self)
    }
}

/// The indices of a word's bits, ascending.
pub struct Bits<W>(W);

impl<W: Word> Iterator for Bits<W> {
    type Item = u32;

    #[inline(always)]
    fn next(&mut self) -> Option<u32> {
        if !self.0.any() {
            return None;
        }
        let first = self.0.first();
        self.0 = self.0.without_first();
        Some(first)
    }
}

macro_rules! primitive_word {
    ($word:ty) => {
        impl Word for $word {
            const EMPTY: Self = 0;

            #[inline(always)]
            fn bit(index: u32) -> Self {
                1 << index
            }

            #[inline(always)]
            fn count(self) -> u32 {
                self.count_ones()
            }

            #[inline(always)]
            fn first(self) -> u32 {
                self.trailing_zeros()
            }

            #[inline(always)]
            fn without_first(self) -> Self {
                self & self.wrapping_sub(1)
            }

            #[inline(always)]
            fn mixed_into(self, hash: u64) -> u64 {
                (0..Self::BITS / 64).fold(hash, |hash, limb| mix(hash, (self >> (64 * limb)) as u64))
            }

            #[inline(always)]
            fn low_bits(self) -> u64 {
                self as u64
            }
        }
    };
}

primitive_word!(u64);
primitive_word!(u128);

const LIMBS: usize = 6;

/// 384 bits, lowest limb first: enough for order 13.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Wide([u64; LIMBS]);

impl Word for Wide {
    const EMPTY: Self = Self([0; LIMBS]);

    #[inline]
    fn bit(index: u32) -> Self {
        Self(array::from_fn(|limb| u64::from(limb == index as usize / 64) << (index % 64)))
    }

    #[inline]
    fn count(self) -> u32 {
        self.0.iter().map(|limb| limb.count_ones()).sum()
    }

    #[inline]
    fn first(self) -> u32 {
        (0..).zip(self.0).find(|&(_, bits)| bits != 0).map_or(0, |(limb, bits)| 64 * limb + bits.trailing_zeros())
    }

    #[inline]
    fn without_first(mut self) -> Self {
        if let Some(limb) = self.0.iter_mut().find(|limb| **limb != 0) {
            *limb &= *limb - 1;
        }
        self
    }

    #[inline]
    fn mixed_into(self, hash: u64) -> u64 {
        self.0.into_iter().fold(hash, mix)
    }

    fn low_bits(self) -> u64 {
        self.0[0]
    }

    #[inline]
    fn any(self) -> bool {
        self.0.into_iter().fold(0, BitOr::bitor) != 0
    }

    #[inline]
    fn has(self, index: u32) -> bool {
        self.0[index as usize / 64] >> (index % 64) & 1 != 0
    }
}

macro_rules! limbwise {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for Wide {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self(array::from_fn(|limb| self.0[limb].$method(other.0[limb])))
            }
        }
    )*};
}

limbwise!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Not for Wide {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(array::from_fn(|limb| !self.0[limb]))
    }
}

impl Shl<u32> for Wide {
    type Output = Self;

    #[inline]
    fn shl(self, by: u32) -> Self {
        let carry = |limb: usize| limb.checked_sub(1).map_or(0, |below| self.0[below] >> (64 - by));
        Self(array::from_fn(|limb| self.0[limb] << by | carry(limb)))
    }
}

impl Shr<u32> for Wide {
    type Output = Self;

    #[inline]
    fn shr(self, by: u32) -> Self {
        let carry = |limb: usize| self.0.get(limb + 1).map_or(0, |above| above << (64 - by));
        Self(array::from_fn(|limb| self.0[limb] >> by | carry(limb)))
    }
}
