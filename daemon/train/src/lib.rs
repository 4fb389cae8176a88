//! Internals of the `spielwerk` binary: training nets, and tuning a bot's options.
//!
//! Every net is trained in the same four steps. Self-play writes shards of games, the trainer fits a model to them, the
//! model is exported as weights, and those play a match against the last ones. A game says in its entry which kind of
//! model it has.

mod adam;
mod basis;
mod checkpoint;
pub mod classic;
mod dice;
mod error;
mod fit;
mod folder;
mod layers;
mod matrix;
mod model;
mod nnue;
mod plot;
mod run;
mod self_play;
mod shard;
mod sparse;
pub mod spsa;
mod trainer;
mod trial;

pub use checkpoint::Generation;
pub use error::Error;
pub use run::{Plan, Run};
pub use self_play::SelfPlay;
pub use trainer::{Fitted, training_of};
pub use trial::{Margin, Player, Referee};
