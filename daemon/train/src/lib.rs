//! Internals of the `spielwerk` binary: self-play and the fitting of weights.

pub mod classic;
mod selfplay;

pub use selfplay::Margin;
