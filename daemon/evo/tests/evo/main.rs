mod bad_input;
mod files;
mod lineups;
mod odds;
mod reports;
mod search;
mod simulation;
#[path = "../support/mod.rs"]
mod support;

use spielwerk_evo::{Club, Error, Overrides, Tournament};

const HEADER: &str = "2 clubs\n90\n28\n30\n2\n100\n0\nJ\nJ\n";

fn read(text: &str) -> Result<Tournament, Error> {
    Tournament::new(Some(text.as_bytes()), Overrides::default())
}

fn with(overrides: Overrides) -> Tournament {
    Tournament::new(None, overrides).unwrap()
}

fn wp(wp: u64) -> Overrides {
    Overrides { wp: Some(wp), ..Overrides::default() }
}

fn clubs(lineups: &[[u32; 5]]) -> Overrides {
    let club = |(n, &lineup): (usize, &[u32; 5])| Club { name: format!("Club {n}"), lineup: lineup.into() };
    Overrides { clubs: Some(lineups.iter().enumerate().map(club).collect()), ..Overrides::default() }
}

fn example(overrides: Overrides) -> Tournament {
    Tournament::new(Some(spielwerk_evo::EXAMPLE.as_bytes()), overrides).unwrap()
}

fn warnings(tournament: &Tournament) -> Vec<String> {
    tournament.warnings().iter().map(ToString::to_string).collect()
}
