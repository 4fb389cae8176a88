//! A tournament that has passed its checks.

use spielwerk_games::text::printable;

use crate::draft::{Draft, DraftClub, Placed};
use crate::error::quoted;
use crate::rules::Side;
use crate::{Club, Error, Overrides, Place, Rules, Warning, dat, limits, warnings};

/// Each report costs a draw for every pairing. These two bounds keep reports from making a run endless.
const MOST_REPORTS: u64 = 100_000;
const MOST_PAIRING_DRAWS: u64 = 200_000_000;

#[derive(Clone, Debug)]
pub struct Tournament {
    rules: Rules,
    clubs: Vec<Club>,
    rounds: u64,
    report_every: u64,
    show_lineups: bool,
    show_goals: bool,
    warnings: Vec<Warning>,
    wp_place: Place,
}

impl Tournament {
    /// Reads the bytes of a `.DAT` file, or starts from United with 90 WP and no clubs, and applies the overrides.
    pub fn new(dat: Option<&[u8]>, overrides: Overrides) -> Result<Self, Error> {
        let mut draft = dat.map(dat::read).transpose()?.unwrap_or_default();
        let Overrides { rounding, row_ratio, max_back_wp, .. } = overrides;
        draft.apply(overrides);
        let number = |given: &Placed<u64>, what, range| given.place.within(what, given.value, range);
        let rules = Rules {
            wp: number(&draft.wp, "the number of WP a club", 0..=limits::WP)? as u32,
            keeper_sides: number(&draft.keeper_sides, "the number of sides of the keeper's die", 1..=limits::DIE_SIDES)?
                as u32,
            sweeper_sides: number(
                &draft.sweeper_sides,
                "the number of sides of the sweeper's die",
                1..=limits::DIE_SIDES,
            )? as u32,
            wp_per_level: number(&draft.wp_per_level, "the number of WP a level", 1..=limits::WP)? as u32,
            rounding: rounding.unwrap_or_default(),
            row_ratio: row_ratio.map_or(Ok(Rules::UNITED.row_ratio), checked_ratio)?,
            max_back_wp: max_back_wp.map_or(Ok(Rules::UNITED.max_back_wp), checked_back_wp)?,
        };
        let rounds = number(&draft.rounds, "the number of rounds", 0..=limits::ROUNDS)?;
        let clubs = checked_clubs(&draft, &rules)?;
        let report_every = affordable_interval(draft.report_every.value, rounds, pairings(clubs.len()));
        Ok(Self {
            warnings: warnings::collect(&draft, &clubs, &rules, report_every),
            rules,
            clubs,
            rounds,
            report_every,
            show_lineups: draft.show_lineups,
            show_goals: draft.show_goals,
            wp_place: draft.wp.place,
        })
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The active clubs, with their line-ups whatever [`show_lineups`](Self::show_lineups) says.
    pub fn clubs(&self) -> &[Club] {
        &self.clubs
    }

    pub fn rounds(&self) -> u64 {
        self.rounds
    }

    /// The rounds between two interim tables; 0 means never.
    pub fn report_every(&self) -> u64 {
        self.report_every
    }

    pub fn show_lineups(&self) -> bool {
        self.show_lineups
    }

    pub fn show_goals(&self) -> bool {
        self.show_goals
    }

    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// The `strict` check: fails at the first line-up that is not legal.
    pub fn require_legal(&self) -> Result<(), Error> {
        let illegal = self.warnings.iter().find(|warning| warning.illegal_lineup);
        illegal.map_or(Ok(()), |warning| Err(warning.place.bad(&warning.message)))
    }

    pub(crate) fn wp_place(&self) -> &Place {
        &self.wp_place
    }

    pub(crate) fn sides(&self) -> Vec<Side> {
        self.clubs.iter().map(|club| self.rules.side(club.lineup)).collect()
    }
}

/// The matches in one round.
pub(crate) fn pairings(clubs: usize) -> u64 {
    (clubs * clubs.saturating_sub(1) / 2) as u64
}

fn checked_ratio(ratio: f64) -> Result<f64, Error> {
    if ratio.is_finite() && ratio >= 1.0 {
        return Ok(ratio);
    }
    Err(Place::field("rules.row_ratio").bad(format!("the ratio is {ratio}, and must be a number of at least 1")))
}

fn checked_back_wp(wp: u64) -> Result<u32, Error> {
    Ok(Place::field("rules.max_back_wp").within("the most WP for keeper or sweeper", wp, 0..=limits::WP)? as u32)
}

fn checked_clubs(draft: &Draft, rules: &Rules) -> Result<Vec<Club>, Error> {
    if let Some(first_too_many) = draft.clubs.get(limits::CLUBS as usize) {
        return Err(match draft.club_count {
            Some(_) => first_too_many.name.place.too_large("this club's number", limits::CLUBS + 1, limits::CLUBS),
            None => Place::field("clubs").too_large("the number of clubs", draft.clubs.len() as u64, limits::CLUBS),
        });
    }
    let checked = |DraftClub { name: Placed { value, place }, lineup }: &DraftClub| {
        let name = printable(value).trim().to_owned();
        place.within("the length of the club's name", name.chars().count() as u64, 1..=limits::NAME_CHARS)?;
        if value.trim().contains(|c: char| c.is_control() && c != '\t') {
            return Err(place.bad(format!("the name {} holds a control character", quoted(value))));
        }
        rules.check_size(lineup.value, &lineup.place)?;
        Ok(Club { name, lineup: lineup.value })
    };
    draft.clubs.iter().map(checked).collect()
}

/// The smallest multiple of the interval asked for that keeps within both bounds on reports.
fn affordable_interval(asked: u64, rounds: u64, pairings: u64) -> u64 {
    let affordable = (MOST_PAIRING_DRAWS / pairings.max(1)).min(MOST_REPORTS);
    if asked == 0 { 0 } else { asked * rounds.div_ceil(asked).div_ceil(affordable).max(1) }
}
