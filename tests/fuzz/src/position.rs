//! Positions and moves. The input's lines are a game, its rules as JSON, a position or none, and then moves.

use spielwerk_games::{Family, Table, options::Settings};

pub fn check(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let mut lines = text.lines();
    let Some(family) = lines.next().and_then(crate::family) else { return };
    let rules: Settings = lines.next().and_then(|rules| serde_json::from_str(rules).ok()).unwrap_or_default();
    let Ok(mut table) = (family.open)(&rules, lines.next().filter(|position| !position.is_empty())) else { return };
    check_pictures(family, &*table);
    for line in lines.take(20) {
        check_position(family, &*table);
        if table.move_count() == 0 {
            return;
        }
        for step in table.partial(line).iter().flat_map(|partial| &partial.next) {
            assert!(!step.is_empty());
        }
        // A line that names no move still picks one, which takes the input to positions that are hard to write.
        let index = table.find_move(line).unwrap_or(line.bytes().map(usize::from).sum::<usize>() % table.move_count());
        let written = table.move_text(index);
        assert_eq!(table.find_move(&written), Ok(index), "{written} at {}", table.position());
        assert!(table.partial(&written).is_ok_and(|partial| partial.complete), "{written} at {}", table.position());
        if table.play(index).is_err() {
            return;
        }
        table.play_on();
    }
    check_position(family, &*table);
}

fn check_position(family: &Family, table: &dyn Table) {
    let position = table.position();
    let again = (family.open)(&table.rules(), Some(&position)).unwrap_or_else(|error| panic!("{position}: {error}"));
    assert_eq!((again.position(), again.rules(), again.hash()), (position, table.rules(), table.hash()));
}

/// Other programs' IDs hold less than our text, but must read back under the usual rules.
fn check_pictures(family: &Family, table: &dyn Table) {
    assert!(!table.diagram().is_empty() && table.svg().ends_with("</svg>") && !table.board().is_null());
    for (_, id) in table.ids() {
        let again = (family.open)(&Settings::new(), Some(&id));
        let again = again.unwrap_or_else(|error| panic!("{id} of {}: {error}", table.position()));
        assert_eq!(again.board()["points"], table.board()["points"], "{id}");
    }
}
