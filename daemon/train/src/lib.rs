//! Internals of the `spielwerk` binary: self-play and the fitting of weights.

pub mod classic;
mod course;
mod net;
mod puff;
mod run;
mod selfplay;

pub use course::Course;
pub use run::{Generation, Plan, Run};
pub use selfplay::Margin;
