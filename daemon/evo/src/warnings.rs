//! What a game master should know before play, though it does not prevent play.

use std::collections::HashMap;

use crate::draft::{Draft, DraftClub};
use crate::error::quoted;
use crate::{Club, Place, Rules, Warning};

pub(crate) fn collect(draft: &Draft, clubs: &[Club], rules: &Rules, report_every: u64) -> Vec<Warning> {
    let mut warnings = Vec::new();
    let active = draft.clubs.len();
    if let Some(count) = draft.club_count.as_ref().filter(|count| count.value != active as u64) {
        let message =
            format!("the header counts {} clubs, but the file has {active} active, and all play", count.value);
        warnings.push(Warning::new(&count.place, message));
    }
    if active < 2 {
        let place = draft.club_count.as_ref().map_or(Place::field("clubs"), |count| count.place.clone());
        let clubs = if active == 0 { "no club" } else { "only one club" };
        warnings.push(Warning::new(&place, format!("there is {clubs}, so a round has no match")));
    }
    warnings.extend(draft.guessed_level.clone());
    if draft.rounds.value == 0 {
        warnings.push(Warning::new(&draft.rounds.place, "there are 0 rounds, so no match is played"));
    }
    if report_every != draft.report_every.value {
        let message = format!("so many reports would slow the run down: they come every {report_every} rounds instead");
        warnings.push(Warning::new(&draft.report_every.place, message));
    }
    let mut names = HashMap::new();
    for (DraftClub { name, lineup }, Club { name: shown, .. }) in draft.clubs.iter().zip(clubs) {
        let club = quoted(shown);
        if let Some(earlier) = names.insert(shown, &name.place) {
            warnings.push(Warning::new(&name.place, format!("{club} is also the name at {earlier}; both clubs play")));
        }
        for fault in rules.faults(lineup.value) {
            warnings.push(Warning { illegal_lineup: true, ..Warning::new(&lineup.place, format!("{club} {fault}")) });
        }
    }
    warnings
}
