//! The neural nets: a wide layer that is updated from one position to the next, two narrow ones, and five outputs.
//!
//! The first two layers hold nearly all weights and compute in 16-bit integers. The others add floats in a fixed
//! order, so every CPU gives the same results.

mod accumulator;
#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod inputs;
mod layers;
#[cfg(target_arch = "aarch64")]
mod neon;
mod nets;
mod network;
mod pruning;
mod reach;
mod simd;
#[cfg(target_feature = "simd128")]
mod simd128;

pub(super) use self::{
    accumulator::Accumulator,
    pruning::{PruningAccumulator, PruningNet},
    simd::{Vectors, widest},
};
pub use self::{
    inputs::{Inputs, ONE, possible_outputs},
    layers::{
        GATES, HIDDEN, INPUTS, LAST, LEAK, Layers, MAX_WEIGHT, NARROW, OUTPUTS, PRUNING, THIRD, UNIT_SCALE, WIDE,
    },
    nets::{NETS, Nets},
};
