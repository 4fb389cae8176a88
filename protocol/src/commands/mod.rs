//! Every command, with what it takes and what it gives.

mod connection;
mod evo;
mod game;
mod matches;
mod notes;
mod query;
mod records;
mod review;
mod search;

pub use connection::*;
pub use evo::*;
pub use game::*;
pub use matches::*;
pub use notes::*;
pub use query::*;
pub use records::*;
pub use review::*;
use schemars::JsonSchema;
pub use search::*;
use serde::{Serialize, de::DeserializeOwned};

use crate::{Error, Settings, State, parse::Fields, schema::Builder};

/// A request's fields, tied to its name and its replies.
pub trait Command: Serialize + JsonSchema {
    /// The value of `cmd`.
    const NAME: &'static str;
    /// Its `result`.
    type Reply: Serialize + DeserializeOwned + JsonSchema;
    /// Its `info`; [`Empty`] for a command that is no job.
    type Info: Serialize + DeserializeOwned + JsonSchema;
}

/// The fields by which a request names a position.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Place<'a> {
    /// `None` for the connection's current game.
    pub game: Option<&'a str>,
    /// The rule options that were given.
    pub rules: Option<&'a Settings>,
    /// The position's text.
    pub position: Option<&'a str>,
    /// The moves from there.
    pub moves: &'a [String],
}

/// A request that names a position.
#[doc(hidden)]
pub trait NamesPosition {
    /// The fields that do so.
    fn place(&self) -> Place<'_>;
}

reply! {
    /// A result with nothing to say.
    #[schemars(extend("maxProperties" = 0))]
    Empty {}
}

macro_rules! commands {
    ($($name:literal: $command:ident => $reply:ty, $info:ty;)*) => {
        /// Any request.
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        pub enum Request {
            $(#[doc = concat!("`", $name, "`")] $command(Box<$command>),)*
        }

        impl Request {
            /// The name of every command.
            pub const NAMES: &[&str] = &[$($name),*];

            pub(crate) fn from_fields(name: &str, fields: Fields<'_>) -> Option<Result<Self, Error>> {
                match name {
                    $($name => Some(fields.into_command().map(Self::$command)),)*
                    _ => None,
                }
            }

            pub(crate) fn describe(builder: &mut Builder) {
                $(builder.add::<$command>();)*
            }
        }

        $(impl Command for $command {
            const NAME: &'static str = $name;
            type Reply = $reply;
            type Info = $info;
        })*
    };
}

commands! {
    "hello": Hello => Greeting, Empty;
    "isready": IsReady => Empty, Empty;
    "newgame": NewGame => State, Empty;
    "position": Position => State, Empty;
    "play": Play => State, Empty;
    "roll": Roll => Rolled, Empty;
    "end": End => State, Empty;
    "undo": Undo => State, Empty;
    "show": Show => Shown, Empty;
    "moves": Moves => MoveList, Empty;
    "eval": Eval => Evaluation, Empty;
    "import": Import => Imported, Empty;
    "export": Export => Exported, Empty;
    "setoption": SetOption => DefaultBot, Empty;
    "stop": Stop => Stopped, Empty;
    "ponderhit": PonderHit => Empty, Empty;
    "quit": Quit => Empty, Empty;
    "go": Go => Decision, Analysis;
    "analyse": Analyse => Review, ReviewProgress;
    "perft": Perft => PerftCount, PerftProgress;
    "match": Match => MatchSummary, MatchSummary;
    "evo.check": EvoCheck => EvoChecked, Empty;
    "evo.odds": EvoOdds => EvoMatchOdds, Empty;
    "evo.run": EvoRun => EvoTable, EvoStandings;
    "evo.lineups": EvoLineups => EvoLineupList, EvoProgress;
    "evo.best": EvoBest => EvoReplies, EvoProgress;
    "evo.evolve": EvoEvolve => EvoEvolution, EvoEvolveProgress;
    "evo.solve": EvoSolve => EvoMix, EvoSolveProgress;
}
