//! A competition among folders of code, which grows as entries arrive and change.
//!
//! The [`League`] has the intake find the entries, has each examined, and keeps its [`store`] up to date. What is played
//! with them is a discipline's business: pairs of games by the usual referees, or rounds of EVO.

mod discipline;
mod doubt;
mod evo;
mod examiner;
mod games;
mod intake;
mod ladder;
mod logs;
mod matchmaker;
mod options;
mod publisher;
mod roll;
mod run;
pub mod site;
pub mod store;
mod summary;

pub use discipline::Discipline;
pub use evo::EvoSeason;
pub use games::GameSeason;
pub use ladder::Ladder;
pub use matchmaker::{Goal, Matchmaker};
pub use options::{Event, Options};
pub use run::League;
pub use summary::{Detail, LeftOut, Row, Summary};
