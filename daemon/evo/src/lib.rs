//! Internals of the `spielwerk` binary: EVO football tournaments, their odds, line-up search and reports.
//!
//! Everything starts from a [`Tournament`], which is within the [`limits`] once it exists.
//!
//! ```
//! use spielwerk_evo::{Control, Format, Language, Overrides, Tournament, render, simulate};
//! use std::sync::atomic::AtomicBool;
//!
//! let overrides = Overrides { rounds: Some(500), ..Overrides::default() };
//! let tournament = Tournament::new(Some(spielwerk_evo::EXAMPLE.as_bytes()), overrides)?;
//! let table = simulate(&tournament, 7, Control { threads: 2, stop: &AtomicBool::new(false) }, |_| {}, |_| {});
//! assert!(render(&tournament, &table, Format::Aus, Language::German, "Pokal").contains("500 Durchgänge"));
//! # Ok::<(), spielwerk_evo::Error>(())
//! ```

mod control;
mod dat;
mod dat_text;
mod draft;
mod error;
mod expected;
mod goals;
pub mod limits;
mod lineup;
mod lineups;
mod odds;
mod random;
mod report;
mod round_robin;
mod rules;
mod search;
mod simulation;
mod table;
mod tournament;
mod warnings;

pub use control::{Control, Progress};
pub use draft::Overrides;
pub use error::{Error, ErrorKind, Place, Warning};
pub use expected::exact_table;
pub use lineup::{Club, Lineup};
pub use lineups::Lineups;
pub use odds::{Odds, odds};
pub use report::{Format, Language, render};
pub use rules::{Rounding, Rules};
pub use search::{
    BestReplies, Evolution, EvolveOptions, Generation, Mix, Reply, Share, SolveProgress, Survivor, best_replies,
    evolve, solve,
};
pub use simulation::simulate;
pub use table::{Row, Table};
pub use tournament::Tournament;

/// The text of an example `.DAT` file.
pub const EXAMPLE: &str = include_str!("../examples/LIGA.DAT");
