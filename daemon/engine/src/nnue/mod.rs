//! NNUE, the learned evaluation of the games without dice: a small quantised net that corrects the count of material.
//!
//! A position switches on a few features, and the feature transformer adds their weights up in the accumulator. Each of
//! its numbers is clipped and multiplied by another, so that a product can stand for two things being true at once. One
//! of several output buckets, chosen by the game's stage, then takes the products through [`HIDDEN`] units to the
//! log-odds of a win.
//!
//! A net may also have a policy. With a feature transformer of its own, that gives each quiet move a prior.

mod architecture;
mod encoder;
mod evaluator;
mod features;
#[cfg(target_arch = "aarch64")]
mod neon;
mod network;
mod output_bucket;
mod policy_head;
#[cfg(target_feature = "simd128")]
mod simd128;
mod tallies;
mod transformer;
#[cfg(target_arch = "x86_64")]
mod x86;

pub use self::{
    architecture::{Architecture, HIDDEN, MAX_HIDDEN_WEIGHT, MAX_POLICY_WEIGHT},
    encoder::{Encoded, Encoder},
};
pub(crate) use self::{
    encoder::encoder,
    evaluator::Nnue,
    features::{FeatureSet, NO_FEATURE},
    network::Network,
    tallies::{Tallies, tally_features},
};
