//! A file of openings: a game record, or a position or a line of moves on each line.

use std::path::Path;

use spielwerk_games::{
    Family, GameState, checkers,
    options::Settings,
    record::{BadRecord, Fit, Format, open_line, play_line},
};
use spielwerk_protocol::{Error, ErrorCode, Opening, make};
use spielwerk_resources::{lookup, wire::file_error};

pub const MAX_OPENINGS: usize = 100_000;
const MAX_BYTES: u64 = 64 << 20;
const MAX_WARNINGS: usize = 20;
/// A record is a whole game if it has a result and more plies than the first number, or more than the second.
const GAME_PLIES: [usize; 2] = [8, 30];

/// The openings of a file, and a warning for each part that is left out. `plies` is what the user has cut them to.
pub fn read_book(
    path: &Path,
    game: &str,
    rules: &Settings,
    plies: Option<usize>,
) -> Result<(Vec<Opening>, Vec<String>), Error> {
    let text = spielwerk_files::read_text(path, MAX_BYTES).map_err(file_error)?;
    let (family, start) = (&lookup::find_game(game)?.family, lookup::open(game, rules, None)?);
    let place = |bad: &BadRecord| format!("{}: line {}: {}", path.display(), bad.line, bad.message);
    let refusal = |message| Error::new(ErrorCode::BadFile, message);

    let (mut whole_games, mut other_rules) = (0, None);
    let names_its_rules = lines(&text).any(|(_, line)| line.to_ascii_lowercase().contains("[gametype"));
    let entries: Box<dyn Iterator<Item = Result<Box<dyn GameState>, BadRecord>>> = match record_format(family, &text) {
        Some(format) => Box::new((format.read)(&text).map(|record| {
            let mut state = record?.state;
            other_rules = other_rules.take().or_else(|| variant_of(&*state, &*start).filter(|_| names_its_rules));
            let is_whole_game = state.ply() > GAME_PLIES[usize::from(state.outcome().is_none())];
            whole_games += usize::from(is_whole_game && plies.is_none());
            state.rewind(state.ply().min(plies.unwrap_or(if is_whole_game { GAME_PLIES[0] } else { usize::MAX })));
            Ok(state)
        })),
        None => {
            check_is_list(&*start, &text).map_err(|bad| refusal(place(&bad)))?;
            Box::new(lines(&text).map(|(line, text)| {
                from_line(family, rules, text, plies).map_err(|message| BadRecord { line, message })
            }))
        }
    };
    let (mut openings, mut faults) = (Vec::new(), Vec::new());
    // One too many is enough for the match to be refused.
    for entry in entries.take(MAX_OPENINGS + 1) {
        match entry {
            Ok(state) => {
                openings.push(make!(Opening { position: Some(state.start_position()), moves: Some(state.history()) }))
            }
            Err(bad) => faults.push(bad),
        }
    }
    if let Some(rules) = other_rules {
        return Err(refusal(format!("{} holds games under other rules than the match's: {rules}", path.display())));
    }
    if openings.len() + faults.len() > MAX_OPENINGS {
        return Err(refusal(format!("{}: a match may have {MAX_OPENINGS} openings at most", path.display())));
    }
    if openings.is_empty() {
        return Err(refusal(faults.first().map_or(format!("{} holds no opening", path.display()), place)));
    }

    let mut warnings = Vec::from_iter(faults.iter().take(MAX_WARNINGS).map(|bad| format!("left out {}", place(bad))));
    warnings
        .extend((faults.len() > MAX_WARNINGS).then(|| format!("{} more are left out", faults.len() - MAX_WARNINGS)));
    warnings.extend((whole_games > 0).then(|| {
        let (file, plies) = (path.display(), GAME_PLIES[0]);
        format!("{file} has {whole_games} whole games, whose first {plies} plies are played; --opening-plies sets another number")
    }));
    Ok((openings, warnings))
}

/// How the variant of a record of checkers differs from the match's. Its moves may well be legal in both.
fn variant_of(record: &dyn GameState, start: &dyn GameState) -> Option<String> {
    let [theirs, ours] = (start.name() == checkers::FAMILY.name).then(|| [record, start].map(checkers::Rules::of))?;
    (!theirs.plays_like(&ours)).then(|| theirs.changes_from(&ours).join(", "))
}

/// A record has tags, or is in a format that nothing else looks like. All else is a list.
fn record_format(family: &Family, text: &str) -> Option<&'static Format> {
    let has_tags = lines(text).any(|(_, line)| line.starts_with('[') && !line.starts_with("[FEN"));
    let has_set_up_games =
        lines(text).any(|(_, line)| line.starts_with("[FEN")) && lines(text).any(|(_, line)| !line.starts_with('['));
    let fitting = |fit| family.formats.iter().find(|format| (format.fit)(text) == fit);
    fitting(Fit::Certain).or_else(|| fitting(Fit::Possible).filter(|_| has_tags || has_set_up_games))
}

/// The lines that are neither blank nor a comment, with their numbers.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty() && !line.starts_with(['#', ';', '%']))
}

/// Refuses numbered lines that are also the moves of one game, since either reading could be meant.
fn check_is_list(start: &dyn GameState, text: &str) -> Result<(), BadRecord> {
    let number = |text: &str| text.split_once('.').and_then(|(number, _)| number.parse::<usize>().ok());
    let Some((line, Some(second @ 2..))) = lines(text).nth(1).map(|(line, text)| (line, number(text))) else {
        return Ok(());
    };
    let mut state = start.duplicate();
    let goes_on = |(_, text)| number(text) == Some(state.ply() / 2 + 1) && play_line(&mut *state, text).is_ok();
    if !lines(text).all(goes_on) {
        return Ok(());
    }
    let message = format!(
        "an opening begins at move 1, not {second}; a game record needs a tag such as [Event \"\"], and a list no numbers"
    );
    Err(BadRecord { line, message })
}

fn from_line(
    family: &Family,
    rules: &Settings,
    text: &str,
    plies: Option<usize>,
) -> Result<Box<dyn GameState>, String> {
    let is_like_prose = text.chars().take(2).all(char::is_alphabetic) && !text.contains('=');
    let hint = if is_like_prose { "; a title or a comment begins with `#`" } else { "" };
    let mut state = open_line(family, rules, text).map_err(|error| format!("{error}{hint}"))?;
    state.rewind(state.ply().min(plies.unwrap_or(usize::MAX)));
    match state.outcome() {
        Some(outcome) => Err(format!("the game is over ({})", outcome.reason)),
        None => Ok(state),
    }
}
