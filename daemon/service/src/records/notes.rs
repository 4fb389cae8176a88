//! A record's notes in the protocol's terms, and back.

use std::collections::BTreeMap;

use spielwerk_games::{
    GameState,
    record::{self, MAX_NESTING, Mark, Notes},
    text::excerpt,
};
use spielwerk_protocol::{Error, ErrorCode, Note, Variation, make};
use spielwerk_resources::{
    bounds::duration,
    wire::{bad_request, game_error},
};

/// A line's `comment` and `notes`.
pub(super) fn to_wire(Notes { comment, by_ply }: Notes) -> (Option<String>, Option<Vec<Note>>) {
    let variation = |record::Variation { moves, notes }| {
        let (comment, notes) = to_wire(notes);
        make!(Variation { moves, comment, notes })
    };
    let note = |(ply, note): (usize, record::Note)| {
        make!(Note {
            ply,
            comment: Some(note.comment).filter(|text| !text.is_empty()),
            mark: note.mark.map(|mark| mark.symbol().to_owned()),
            nags: unless_empty(note.nags),
            clock: note.clock.map(Into::into),
            elapsed: note.elapsed.map(Into::into),
            variations: unless_empty(note.variations.into_iter().map(variation).collect()),
        })
    };
    (Some(comment).filter(|text| !text.is_empty()), unless_empty(by_ply.into_iter().map(note).collect()))
}

fn unless_empty<T>(items: Vec<T>) -> Option<Vec<T>> {
    Some(items).filter(|items| !items.is_empty())
}

/// Checks the notes on the moves that `played` has made. `depth` is that of the line among variations.
pub(super) fn from_wire(
    played: &dyn GameState,
    comment: Option<&str>,
    given: Option<&[Note]>,
    depth: usize,
) -> Result<Notes, Error> {
    let mut notes = Notes { comment: comment.unwrap_or_default().trim().to_owned(), ..Notes::default() };
    let mut by_ply = BTreeMap::new();
    for (index, note) in given.into_iter().flatten().enumerate() {
        let fault = match note.ply {
            ply if !(1..=played.ply()).contains(&ply) => {
                format!("the line has the plies 1 to {}, not {ply}", played.ply())
            }
            ply if by_ply.insert(ply, (index, note)).is_some() => format!("ply {ply} has two notes"),
            _ => continue,
        };
        return Err(bad_request("ply", fault).at(format_args!("notes[{index}]")));
    }
    if by_ply.is_empty() {
        return Ok(notes);
    }
    let (history, mut before) = (played.history(), played.duplicate());
    before.rewind(0);
    for (ply, (index, note)) in by_ply {
        history[before.ply()..ply - 1].iter().try_for_each(|text| before.replay(text)).map_err(game_error)?;
        let note = checked(&*before, note, depth).map_err(|error| error.at(format_args!("notes[{index}]")))?;
        notes.by_ply.extend((note != record::Note::default()).then_some((ply, note)));
    }
    Ok(notes)
}

fn checked(before: &dyn GameState, given: &Note, depth: usize) -> Result<record::Note, Error> {
    let mark = |symbol: &str| {
        let unknown = || bad_request("mark", format!("a mark is !, ?, !!, ??, !? or ?!, not {}", excerpt(symbol)));
        Mark::from_symbol(symbol).ok_or_else(unknown)
    };
    let variation = |(index, given)| {
        checked_variation(before, given, depth + 1).map_err(|error| error.at(format_args!("variations[{index}]")))
    };
    let mut note = record::Note {
        mark: given.mark.as_deref().filter(|symbol| !symbol.is_empty()).map(mark).transpose()?,
        nags: Vec::new(),
        comment: given.comment.as_deref().unwrap_or_default().trim().to_owned(),
        clock: given.clock.map(|time| duration("clock", time)).transpose()?,
        elapsed: given.elapsed.map(|time| duration("elapsed", time)).transpose()?,
        variations: given.variations.iter().flatten().enumerate().map(variation).collect::<Result<_, _>>()?,
    };
    given.nags.iter().flatten().for_each(|&nag| note.add_nag(nag));
    Ok(note)
}

fn checked_variation(before: &dyn GameState, given: &Variation, depth: usize) -> Result<record::Variation, Error> {
    if depth > MAX_NESTING {
        return Err(Error::new(ErrorCode::TooLarge, format!("variations are nested more than {MAX_NESTING} deep")));
    } else if given.moves.is_empty() {
        return Err(bad_request("moves", "a variation has one move at least"));
    }
    let mut state = before.without_history().map_err(game_error)?;
    for (index, text) in given.moves.iter().enumerate() {
        state.replay(text).map_err(|error| game_error(error).at(format_args!("moves[{index}]")))?;
    }
    let notes = from_wire(&*state, given.comment.as_deref(), given.notes.as_deref(), depth)?;
    Ok(record::Variation { moves: state.history(), notes })
}
