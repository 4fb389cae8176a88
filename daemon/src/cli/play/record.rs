//! The record of the game at the terminal.

use spielwerk_protocol::{ExportedGame, ImportedGame, Note, Shown, Variation, make};

/// The game on the board, with the tags and notes of the record that it was loaded from.
///
/// Where other moves have been played than the record's, the rest of the record becomes a variation.
pub(super) fn continued(loaded: Option<&ImportedGame>, Shown { state, start, history, .. }: Shown) -> ExportedGame {
    let mut game = make!(ExportedGame { game: Some(state.game), rules: Some(state.rules), position: Some(start) });
    if let Some(loaded) = loaded.cloned() {
        let ends_alike = match (&loaded.outcome, &state.outcome) {
            (Some(then), Some(now)) => (then.winner, &then.reason) == (now.winner, &now.reason),
            (then, now) => now.is_none() && (then.is_none() || history.is_empty()),
        };
        if history == loaded.moves && ends_alike {
            return loaded.into();
        }
        let common = history.iter().zip(&loaded.moves).take_while(|(now, then)| now == then).count();
        let (mut notes, later): (Vec<Note>, _) =
            loaded.notes.into_iter().flatten().partition(|note| note.ply <= common);
        if common < history.len().min(loaded.moves.len()) {
            notes.push(branch(common, &loaded.moves[common..], later));
        }
        let mut tags = loaded.tags;
        tags.retain(|name, _| !["Result", "Termination", "PlyCount"].contains(&name.as_str()));
        (game.tags, game.comment, game.notes) = (Some(tags), loaded.comment, Some(notes));
    }
    (game.moves, game.outcome) = (Some(history), state.outcome);
    game
}

/// The note on the first new move: the old line with its notes, and the lines that stood beside that.
fn branch(common: usize, moves: &[String], mut notes: Vec<Note>) -> Note {
    notes.iter_mut().for_each(|note| note.ply -= common);
    let beside = notes.first_mut().filter(|note| note.ply == 1).and_then(|note| note.variations.take());
    let old = make!(Variation { moves: moves.to_vec(), notes: Some(notes) });
    make!(Note { ply: common + 1, variations: Some([old].into_iter().chain(beside.into_iter().flatten()).collect()) })
}
