//! A game record as a problem: a position with its solution, its result or both.

use spielwerk_games::{
    Color, GameState,
    record::{BadRecord, Mark, Notes, Record},
    text::printable,
};
use spielwerk_resources::lookup;

use super::problem::{Entry, Goal, Place, Problem};

pub(super) fn read(number: usize, record: Result<Record, BadRecord>) -> Entry {
    match record {
        Ok(record) => {
            let name = record
                .tags
                .iter()
                .find(|(tag, _)| tag == "Event")
                .map(|(_, name)| printable(name))
                .filter(|name| !["", "?"].contains(&&**name));
            Entry { place: Place::Record(number), name, problem: problem(record) }
        }
        Err(BadRecord { line, message }) => Entry { place: Place::Line(line), name: None, problem: Err(message) },
    }
}

fn problem(Record { mut state, notes, .. }: Record) -> Result<Problem, String> {
    let (outcome, solution) = (state.outcome().map(|outcome| outcome.winner), state.history().into_iter().next());
    state.rewind(0);
    let usual = lookup::open(state.name(), &state.rules(), None).map_err(|error| error.message)?;
    if state.position() == usual.position() {
        return Err("this is a whole game; a problem begins at a position of its own, as in a FEN tag".to_owned());
    }
    let mut goal = solution.map_or_else(Goal::default, |first| moves(&*state, first, &notes, outcome));
    if goal.best.is_empty() && goal.avoid.is_empty() {
        goal.outcome = Some(outcome.ok_or("the problem has neither a solution nor a result")?);
    }
    Problem::search(state, goal)
}

/// What the first move and its alternatives say. No move is best for a side that loses anyway, and a forced one is no test.
fn moves(state: &dyn GameState, first: String, notes: &Notes, outcome: Option<Option<Color>>) -> Goal {
    let mut goal = Goal { any_proven_win: true, ..Goal::default() };
    let is_lost = outcome.flatten().is_some_and(|winner| Some(winner) != state.side());
    let mark = |notes: &Notes| notes.by_ply.get(&1).and_then(|note| note.mark);
    let variations = notes.by_ply.get(&1).into_iter().flat_map(|note| &note.variations);
    let others = variations.filter_map(|line| Some((line.moves.first()?.clone(), mark(&line.notes)?)));
    let main =
        mark(notes).filter(|mark| matches!(mark, Mark::Mistake | Mark::Blunder)).or((!is_lost).then_some(Mark::Good));
    for (text, mark) in main.map(|mark| (first, mark)).into_iter().chain(others) {
        match mark {
            _ if state.move_count() == 1 && outcome.is_some() => {}
            Mark::Good | Mark::Brilliant => goal.best.push(text),
            Mark::Mistake | Mark::Blunder => goal.avoid.push(text),
            Mark::Interesting | Mark::Dubious => {}
        }
    }
    goal
}
