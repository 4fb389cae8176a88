//! Plays a record's moves. Where one is ambiguous, those that follow it may rule out all readings but one.

use super::BadRecord;
use crate::{Error, GameState};

/// How many readings are followed at once.
const MAX_READINGS: usize = 16;

/// Each move comes with its line.
pub(crate) fn play_all(
    mut state: Box<dyn GameState>,
    moves: &[(usize, String)],
) -> Result<Box<dyn GameState>, BadRecord> {
    let mut settled = Vec::new();
    for (index, (line, text)) in moves.iter().enumerate() {
        let played = match state.replay(text) {
            Err(Error::AmbiguousMove { .. }) => {
                if settled.is_empty() {
                    settled = settle(&*state, &moves[index..])?;
                }
                state.play_text(&settled.pop().expect("each ambiguous move of a reading has left a choice"))
            }
            other => other,
        };
        played.map_err(|error| bad(*line, &error))?;
    }
    Ok(state)
}

fn bad(line: usize, error: &Error) -> BadRecord {
    BadRecord { line, message: error.to_string() }
}

/// What an ambiguous move was taken for, and the index of the reading's choice before it.
struct Choice {
    text: String,
    earlier: Option<usize>,
}

/// A state, and the index of the last choice that led to it. Neither holds a past that would be copied at every fork.
type Reading = (Box<dyn GameState>, Option<usize>);

/// Follows the moves, of which the first is ambiguous, until one reading is left. Gives its choices, the last first.
fn settle(state: &dyn GameState, moves: &[(usize, String)]) -> Result<Vec<String>, BadRecord> {
    let mut readings: Vec<Reading> = vec![(state.without_history().map_err(|error| bad(moves[0].0, &error))?, None)];
    let (mut choices, mut open_question) = (Vec::<Choice>::new(), None);
    for &(line, ref text) in moves {
        let mut refusal = None;
        for (mut state, earlier) in std::mem::take(&mut readings) {
            match state.replay(text) {
                Ok(()) => keep(&mut readings, (state, earlier)),
                Err(ref error @ Error::AmbiguousMove { ref candidates, .. }) => {
                    if readings.len() + candidates.len() > MAX_READINGS {
                        return Err(bad(line, error));
                    }
                    open_question.get_or_insert_with(|| bad(line, error));
                    for text in candidates {
                        let fork = state.without_history().and_then(|mut fork| fork.play_text(text).map(|()| fork));
                        keep(&mut readings, (fork.map_err(|error| bad(line, &error))?, Some(choices.len())));
                        choices.push(Choice { text: text.clone(), earlier });
                    }
                }
                Err(error) => refusal = Some(bad(line, &error)),
            }
        }
        match (&readings[..], refusal) {
            ([], Some(refusal)) => return Err(refusal),
            ([(_, last)], _) => {
                let indices = std::iter::successors(*last, |&index| choices[index].earlier);
                return Ok(indices.map(|index| choices[index].text.clone()).collect());
            }
            _ => {}
        }
    }
    Err(open_question.expect("the first move is ambiguous"))
}

/// Readings that reach the same position cannot be told apart by any later move, so the first stands for all.
fn keep(readings: &mut Vec<Reading>, reading: Reading) {
    if readings.iter().all(|(other, _)| other.hash() != reading.0.hash()) {
        readings.push(reading);
    }
}
