//! Positions and moves. The input's lines are a game, its rules as JSON, a position or none, and then moves.

use spielwerk_games::{Family, GameState, options::Settings};

pub fn check(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let mut lines = text.lines();
    let Some(family) = lines.next().and_then(crate::family) else { return };
    let rules: Settings = lines.next().and_then(|rules| serde_json::from_str(rules).ok()).unwrap_or_default();
    let Ok(mut state) = (family.open)(&rules, lines.next().filter(|position| !position.is_empty())) else { return };
    check_pictures(family, &*state);
    for line in lines.take(20) {
        check_position(family, &*state);
        if state.move_count() == 0 {
            return;
        }
        for step in state.partial(line).iter().flat_map(|partial| &partial.next) {
            assert!(!step.is_empty());
        }
        // A line that names no move still picks one, which takes the input to positions that are hard to write.
        let index = state.find_move(line).unwrap_or(line.bytes().map(usize::from).sum::<usize>() % state.move_count());
        let written = state.move_text(index);
        assert_eq!(state.find_move(&written), Ok(index), "{written} at {}", state.position());
        assert!(state.partial(&written).is_ok_and(|partial| partial.complete), "{written} at {}", state.position());
        if state.play(index).is_err() {
            return;
        }
        state.play_on();
    }
    check_position(family, &*state);
}

fn check_position(family: &Family, state: &dyn GameState) {
    let position = state.position();
    let again = (family.open)(&state.rules(), Some(&position)).unwrap_or_else(|error| panic!("{position}: {error}"));
    assert_eq!((again.position(), again.rules(), again.hash()), (position, state.rules(), state.hash()));
}

/// Other programs' IDs hold less than our text, but must read back under the usual rules.
fn check_pictures(family: &Family, state: &dyn GameState) {
    assert!(!state.diagram().is_empty() && state.svg().ends_with("</svg>") && !state.board().is_null());
    for (_, id) in state.ids() {
        let again = (family.open)(&Settings::new(), Some(&id));
        let again = again.unwrap_or_else(|error| panic!("{id} of {}: {error}", state.position()));
        assert_eq!(again.board()["points"], state.board()["points"], "{id}");
    }
}
