//! `spielwerk league`, entries and the sandbox.

mod class;
mod entries;
mod evo;
mod growth;
mod pairings;
mod sandbox;
mod watching;
