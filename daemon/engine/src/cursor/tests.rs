use spielwerk_games::{Color, Rng, Turn, options::Settings};

use super::*;
use crate::registry;

#[test]
fn a_cursor_agrees_with_the_table_through_whole_games_from_any_root() {
    for (entry, seed) in registry::games().flat_map(|entry| (0..30).map(move |seed| (entry, seed))) {
        let (mut state, mut rng) = ((entry.family.open)(&Settings::new(), None).unwrap(), Rng::new(seed, 0));
        let mut cursor = (entry.cursor)(&*state);
        loop {
            assert_eq!((cursor.turn(), cursor.child_count()), (Ok(state.turn()), Ok(state.move_count())));
            assert_eq!((cursor.hash(), cursor.position_text()), (state.hash(), state.position()));
            let points = state.outcome().map(|outcome| outcome.points_for(Color::White) as i32);
            assert_eq!(cursor.outcome(), Ok(points));
            if points.is_some() {
                break;
            }
            assert!(cursor.estimate().is_finite());
            let child = state.random_move(&mut rng);
            assert_eq!(cursor.move_text(child), Ok(state.move_text(child)));
            assert_eq!(cursor.probability(child), Ok(state.probability(child)));
            assert_eq!((cursor.push(0), cursor.turn().map(drop), cursor.pop()), (Ok(()), Ok(()), Ok(())));
            cursor.push(child).unwrap();
            state.play(child).unwrap();
            if rng.below(20) == 0 {
                cursor.reset(&*state, &Vec::from_iter(0..state.move_count()));
                assert_eq!(cursor.pop(), Err(CursorError::PopAtRoot));
                cursor = cursor.fork();
            }
        }
    }
}

#[test]
fn a_repetition_counts_the_positions_before_the_root() {
    let entry = registry::game("checkers").unwrap();
    let mut state = (entry.family.open)(&Settings::new(), Some("B:WK32:BK1")).unwrap();
    for text in ["1-5", "32-28", "5-1", "28-32", "1-5", "32-28", "5-1"] {
        state.play_text(text).unwrap();
    }
    let mut cursor = (entry.cursor)(&*state);
    cursor.push(state.find_move("28-32").unwrap()).unwrap();
    assert_eq!((cursor.turn(), cursor.outcome()), (Ok(Turn::Over), Ok(Some(0))));
}

#[test]
fn a_transcript_keeps_the_moves_that_still_stand() {
    for entry in registry::games() {
        let (mut state, mut rng) = ((entry.family.open)(&Settings::new(), None).unwrap(), Rng::new(1, 0));
        let mut transcript = (entry.cursor)(&*state).transcript();
        assert_eq!(transcript.follow(&*state), None);
        for ply in 0..8 {
            state.play(state.random_move(&mut rng)).unwrap();
            assert_eq!((transcript.follow(&*state), transcript.moves()), (Some(ply), &*state.history()));
        }
        let elsewhere = state.without_history().unwrap();
        state.rewind(0);
        state.play(state.moves().iter().position(|text| *text != transcript.moves()[0]).unwrap()).unwrap();
        assert_eq!((transcript.follow(&*state), transcript.moves()), (Some(0), &*state.history()));
        assert_eq!((transcript.follow(&*elsewhere), transcript.moves().len()), (None, 0));
    }
}
