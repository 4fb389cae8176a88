//! Reading match files. The left player is White.

use super::{
    foreign::{self, LAYOUT, Terms},
    lines::lines,
    mat_cells::{Head, cells, is_numbered},
    mat_header::GALAXY_MONEY_LENGTH,
    mat_header::OWN_TAGS,
    mat_replay::Replay,
    mat_split::{Draft, Drafts, match_length},
    movetext,
};
use crate::{
    record::{BadRecord, Fit, Record, Records, Warning, replayed, written::Written},
    tags::{self, Tags, tag},
    text::excerpt,
};

pub(super) fn fit(text: &str) -> Fit {
    // The notes of a whole match stand above its heading.
    let mut lines = text.lines().filter(|line| !line.starts_with("; [")).take(2_000);
    if lines.any(|line| match_length(line).is_some()) { Fit::Certain } else { Fit::No }
}

pub(super) fn read(text: &str) -> Records<'_> {
    replayed(Drafts::new(lines(text)), |draft| game(&draft?))
}

fn game(draft: &Draft<'_>) -> Result<Record, BadRecord> {
    let (given, bad) = (&draft.header.tags, |message: String| BadRecord { line: draft.line, message });
    if let Some(variation) = tag(given, "Variation").filter(|_| !says(given, "Variation", "Backgammon")) {
        return Err(bad(format!("the variation {} is not supported, only Backgammon", excerpt(variation))));
    }
    let attempt = |(terms, warning): (Terms, Option<String>)| {
        let mut replay = Replay::run(terms.open(LAYOUT).map_err(bad)?, &draft.rows, draft.gain)?;
        replay.warnings.extend(warning.map(|message| Warning { line: draft.line, message }));
        Ok(replay)
    };
    let mut readings = readings(draft).into_iter();
    let first = attempt(readings.next().expect("a game has the terms that its file states"));
    let Replay { mut state, notes, mut warnings, .. } =
        first.or_else(|fault: BadRecord| readings.find_map(|reading| attempt(reading).ok()).ok_or(fault))?;

    let (mut written, history) = (Written::default(), state.history());
    written.notes = notes;
    written.notes.add_comment(0, &draft.header.comment);
    for (&ply, (line, text)) in &draft.header.notes {
        let expected = history.get(ply.wrapping_sub(1));
        let is_about_it = |note: &Written<'_>| note.moves.iter().map(|(_, text)| text).eq(expected);
        match movetext::read(text, *line).ok().filter(is_about_it) {
            Some(note) => written.graft(if expected.is_some() { ply } else { 0 }, note),
            None => {
                written.notes.add_comment(0, text.trim());
                let message = format!("this note does not fit ply {ply}, and is kept as a comment on the game");
                warnings.push(Warning { line: *line, message });
            }
        }
    }
    let notes = written.into_notes(&*state, &mut warnings);
    foreign::terminate(&mut *state, tag(given, "Termination")).map_err(bad)?;

    let name = |color: &str, player, listed| (color.to_owned(), tag(given, player).unwrap_or(listed).to_owned());
    let mut tags = vec![name("White", "Player 1", draft.players[0].0), name("Black", "Player 2", draft.players[1].0)];
    tags.extend(tags::without(given, &OWN_TAGS));
    Ok(Record { state, tags, notes, warnings })
}

/// The terms that the game may have been played under, the likeliest first, each with a warning if it is a guess.
/// Few programs state the Jacoby and Crawford rules or beavers: they show when a gammon counts for 1, or when somebody
/// turns the cube.
fn readings(draft: &Draft<'_>) -> Vec<(Terms, Option<String>)> {
    let (given, length, score) = (&draft.header.tags, draft.length, draft.players.map(|(_, score)| score));
    let crawford = draft.is_first_at_match_point && !says(given, "Crawford", "Off");
    let (jacoby, beavers) = (says(given, "Jacoby", "On"), says(given, "Beaver", "On") || has_beaver(draft));
    let stated = Terms { length, score, crawford, jacoby, beavers, cube: !says(given, "CubeLimit", "1") };
    let mut readings = vec![(stated, None)];
    if crawford && tag(given, "Crawford").is_none() {
        let warning = "the cube is turned in what would be the Crawford game, so the match is read without that rule";
        readings.push((Terms { crawford: false, ..stated }, Some(warning.to_owned())));
    }
    if tag(given, "Jacoby").is_none() && length == 0 {
        readings.push((Terms { jacoby: true, ..stated }, None));
    }
    if length == GALAXY_MONEY_LENGTH && score == [0; 2] && draft.is_last && !says(given, "Jacoby", "Off") {
        let warning = format!("this one game of a {length} point match is read as a money game with the Jacoby rule");
        let is_galaxy = tag(given, "Site").is_some_and(|site| site.to_lowercase().contains("galaxy"));
        let place = if is_galaxy { 0 } else { readings.len() };
        readings.insert(place, (Terms { length: 0, jacoby: true, ..stated }, Some(warning)));
    }
    readings
}

/// Whether the cube is turned twice running.
fn has_beaver(draft: &Draft<'_>) -> bool {
    let rows = draft.rows.iter().filter(|(_, text)| is_numbered(text));
    let heads = Vec::from_iter(rows.flat_map(|(_, text)| cells(text).unwrap_or_default()).map(|cell| cell.head));
    heads.windows(2).any(|pair| pair == [Head::Doubles; 2])
}

fn says(given: &Tags, name: &str, value: &str) -> bool {
    tag(given, name).is_some_and(|given| given.eq_ignore_ascii_case(value))
}
