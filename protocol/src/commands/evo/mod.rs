//! The commands about EVO football tournaments.

/// Declares a request that names a tournament. The fields are spliced in, as `flatten` would lose a bad field's path.
macro_rules! tournament_request {
    ($(
        $(#[$meta:meta])*
        $name:ident {
            $($(#[$field_meta:meta])* $field:ident: $type:ty),* ;
            $($(#[$optional_meta:meta])* $optional:ident: $optional_type:ty),*
        }
    )*) => {$(
        request! {
            $(#[$meta])*
            $name {
                $($(#[$field_meta])* $field: $type),* ;
                /// The text of a `.DAT` file. Fields given beside a file override it.
                dat: String,
                /// Or its bytes, in any usual encoding.
                dat_base64: String,
                /// The rules; those left out are the file's, or United's with 90 WP.
                rules: $crate::EvoRules,
                /// The clubs.
                clubs: Vec<$crate::EvoClub>,
                /// How often each club meets every other; 10,000 without a file.
                rounds: u64,
                /// The rounds between two interim tables, or 0 for none. A seed's table depends on it.
                report_every: u64,
                /// Whether a run's tables show the line-ups.
                show_lineups: bool,
                /// Whether a run's tables show the goals.
                show_goals: bool
                $(, $(#[$optional_meta])* $optional: $optional_type)*
            }
        }

        impl $crate::NamesTournament for $name {
            fn swap_tournament(&mut self, other: &mut $crate::EvoCheck) {
                std::mem::swap(&mut self.dat, &mut other.dat);
                std::mem::swap(&mut self.dat_base64, &mut other.dat_base64);
                std::mem::swap(&mut self.rules, &mut other.rules);
                std::mem::swap(&mut self.clubs, &mut other.clubs);
                std::mem::swap(&mut self.rounds, &mut other.rounds);
                std::mem::swap(&mut self.report_every, &mut other.report_every);
                std::mem::swap(&mut self.show_lineups, &mut other.show_lineups);
                std::mem::swap(&mut self.show_goals, &mut other.show_goals);
            }
        }
    )*};
}

mod lineups;
mod run;
mod tournament;

pub use lineups::*;
pub use run::*;
pub use tournament::*;

/// Keeper and sweeper in levels, then defence, midfield and attack in WP.
pub type EvoLineup = [u32; 5];

/// A request that names a tournament.
#[doc(hidden)]
pub trait NamesTournament {
    /// Exchanges the fields that do so, which are all that an [`EvoCheck`] has.
    fn swap_tournament(&mut self, other: &mut EvoCheck);
}

names! {
    /// Why an EVO job ended.
    #[non_exhaustive]
    EvoReason {
        /// It did all that it was asked to.
        #[default]
        Done,
        /// It was stopped, and gives what it had so far.
        Stopped,
        /// One that a later release has added. The daemon never sends this name.
        #[serde(other)]
        #[schemars(skip)]
        Unknown,
    }
}
