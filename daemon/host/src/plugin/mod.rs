//! Plugin bots. Each library is loaded by a [`child`] of this executable, which is then an external bot like any
//! other. The [`Catalogue`] knows which libraries there are.

mod allowance;
mod catalogue;
pub mod child;
mod library;
mod manifest;

pub use allowance::{Allowance, HostEvaluation};
pub use catalogue::{Catalogue, folders};
pub use library::Library;
