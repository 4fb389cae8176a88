use spielwerk_games::{Color, Rng, Turn, options::Settings};

use super::*;
use crate::registry;

#[test]
fn a_cursor_agrees_with_the_table_through_whole_games_from_any_root() {
    for (entry, seed) in registry::games().flat_map(|entry| (0..30).map(move |seed| (entry, seed))) {
        let (mut table, mut rng) = ((entry.family.open)(&Settings::new(), None).unwrap(), Rng::new(seed, 0));
        let mut cursor = (entry.cursor)(&*table);
        loop {
            assert_eq!((cursor.turn(), cursor.child_count()), (Ok(table.turn()), Ok(table.move_count())));
            assert_eq!((cursor.hash(), cursor.position_text()), (table.hash(), table.position()));
            let points = table.outcome().map(|outcome| outcome.points_for(Color::White) as i32);
            assert_eq!(cursor.outcome(), Ok(points));
            if points.is_some() {
                break;
            }
            assert!(cursor.estimate().is_finite());
            let child = table.random_move(&mut rng);
            assert_eq!(cursor.move_text(child), Ok(table.move_text(child)));
            assert_eq!(cursor.probability(child), Ok(table.probability(child)));
            assert_eq!((cursor.push(0), cursor.turn().map(drop), cursor.pop()), (Ok(()), Ok(()), Ok(())));
            cursor.push(child).unwrap();
            table.play(child).unwrap();
            if rng.below(20) == 0 {
                cursor.reset(&*table, &Vec::from_iter(0..table.move_count()));
                assert_eq!(cursor.pop(), Err(CursorError::PopAtRoot));
                cursor = cursor.fork();
            }
        }
    }
}

#[test]
fn a_repetition_counts_the_positions_before_the_root() {
    let entry = registry::game("checkers").unwrap();
    let mut table = (entry.family.open)(&Settings::new(), Some("B:WK32:BK1")).unwrap();
    for text in ["1-5", "32-28", "5-1", "28-32", "1-5", "32-28", "5-1"] {
        table.play_text(text).unwrap();
    }
    let mut cursor = (entry.cursor)(&*table);
    cursor.push(table.find_move("28-32").unwrap()).unwrap();
    assert_eq!((cursor.turn(), cursor.outcome()), (Ok(Turn::Over), Ok(Some(0))));
}

#[test]
fn a_transcript_keeps_the_moves_that_still_stand() {
    for entry in registry::games() {
        let (mut table, mut rng) = ((entry.family.open)(&Settings::new(), None).unwrap(), Rng::new(1, 0));
        let mut transcript = (entry.cursor)(&*table).transcript();
        assert_eq!(transcript.follow(&*table), None);
        for ply in 0..8 {
            table.play(table.random_move(&mut rng)).unwrap();
            assert_eq!((transcript.follow(&*table), transcript.moves()), (Some(ply), &*table.history()));
        }
        let elsewhere = table.without_history().unwrap();
        table.rewind(0);
        table.play(table.moves().iter().position(|text| *text != transcript.moves()[0]).unwrap()).unwrap();
        assert_eq!((transcript.follow(&*table), transcript.moves()), (Some(0), &*table.history()));
        assert_eq!((transcript.follow(&*elsewhere), transcript.moves().len()), (None, 0));
    }
}
