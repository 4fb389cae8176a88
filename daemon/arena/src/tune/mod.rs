//! Tuning a bot's numeric options by SPSA, with the referees and backends of any match.

mod page;
mod parameters;
mod state;
mod tuner;

pub use parameters::parameter;
pub use spielwerk_train::spsa::{Parameter, Spsa};
pub use tuner::Tuner;
