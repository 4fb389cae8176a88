//! From a request's fields to a tournament, and `evo.check`.

use spielwerk_evo::{self as evo, Club, ErrorKind, Overrides, Place, Rounding, Rules, Tournament};
use spielwerk_protocol::{
    Error, ErrorCode, EvoCheck, EvoChecked, EvoCheckedClub, EvoCheckedRules, EvoClub, EvoRounding, EvoWarning,
    NamesTournament, make,
};
use spielwerk_resources::wire::bad_request;

use crate::records::from_base64;

pub(crate) fn check(mut request: EvoCheck) -> Result<EvoChecked, Error> {
    let tournament = take(&mut request)?;
    let Rules { wp, keeper_sides, sweeper_sides, wp_per_level, rounding, row_ratio, max_back_wp } = *tournament.rules();
    let rounding = match rounding {
        Rounding::HalfUp => EvoRounding::HalfUp,
        Rounding::Down => EvoRounding::Down,
        Rounding::Up => EvoRounding::Up,
    };
    let club = |club: &Club| make!(EvoCheckedClub { name: club.name.clone(), lineup: club.lineup.into() });
    Ok(make!(EvoChecked {
        rules: make!(EvoCheckedRules {
            wp,
            keeper_sides,
            sweeper_sides,
            wp_per_level,
            rounding,
            row_ratio,
            max_back_wp
        }),
        clubs: tournament.clubs().iter().map(club).collect(),
        rounds: tournament.rounds(),
        report_every: tournament.report_every(),
        show_lineups: tournament.show_lineups(),
        show_goals: tournament.show_goals(),
        warnings: warnings(&tournament),
        dat: tournament.to_dat(),
    }))
}

/// Takes the tournament out of a request.
pub(super) fn take(request: &mut impl NamesTournament) -> Result<Tournament, Error> {
    let mut given = EvoCheck::default();
    request.swap_tournament(&mut given);
    let dat = match (given.dat, given.dat_base64) {
        (Some(_), Some(_)) => return Err(bad_request("dat", "give either `dat` or `dat_base64`, not both")),
        (None, Some(encoded)) => Some(from_base64(&encoded).map_err(|error| error.at("dat_base64"))?),
        (text, None) => text.map(String::into_bytes),
    };
    let rules = given.rules.unwrap_or_default();
    let club = |club: EvoClub| Club { name: club.name, lineup: club.lineup.into() };
    let overrides = Overrides {
        wp: rules.wp,
        keeper_sides: rules.keeper_sides,
        sweeper_sides: rules.sweeper_sides,
        wp_per_level: rules.wp_per_level,
        rounding: rules.rounding.map(|rounding| match rounding {
            EvoRounding::HalfUp => Rounding::HalfUp,
            EvoRounding::Down => Rounding::Down,
            EvoRounding::Up => Rounding::Up,
            _ => unreachable!("every rounding has a rule"),
        }),
        row_ratio: rules.row_ratio,
        max_back_wp: rules.max_back_wp,
        clubs: given.clubs.map(|clubs| clubs.into_iter().map(club).collect()),
        rounds: given.rounds,
        report_every: given.report_every,
        show_lineups: given.show_lineups,
        show_goals: given.show_goals,
    };
    Tournament::new(dat.as_deref(), overrides).map_err(refusal)
}

pub(super) fn warnings(tournament: &Tournament) -> Vec<EvoWarning> {
    let warning = |warning: &evo::Warning| {
        let (line, field) = line_or_field(warning.place.clone());
        make!(EvoWarning { message: warning.message.clone(), line, field })
    };
    tournament.warnings().iter().map(warning).collect()
}

pub(super) fn refusal(evo::Error { kind, place, message }: evo::Error) -> Error {
    let (line, field) = line_or_field(place);
    let code = match kind {
        ErrorKind::TooLarge => ErrorCode::TooLarge,
        ErrorKind::BadInput if line.is_some() => ErrorCode::BadFile,
        ErrorKind::BadInput => ErrorCode::BadRequest,
    };
    make!(Error { code, message, line, field })
}

fn line_or_field(place: Place) -> (Option<usize>, Option<String>) {
    match place {
        Place::Line(line) => (Some(line), None),
        Place::Field(field) => (None, Some(field)),
    }
}
