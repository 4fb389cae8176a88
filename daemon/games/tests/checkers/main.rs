//! Checkers against a naive twin, and its records.

mod naive;
mod notes;
mod pdn;
mod results;

use proptest::{prelude::*, test_runner::RngSeed};
use spielwerk_games::{Error, GameState, Rng, checkers::FAMILY, options::settings, perft};

fn open(order: u32, position: Option<&str>) -> Result<Box<dyn GameState>, Error> {
    (FAMILY.open)(&settings([("order", order.into())]), position)
}

fn assert_agrees(state: &dyn GameState, board: &naive::Board) {
    let mut ours: Vec<_> =
        (0..state.move_count()).map(|index| (state.move_text(index), state.position_after(index))).collect();
    let mut theirs: Vec<_> = board.moves().into_iter().map(|(text, after)| (text, after.fen())).collect();
    ours.sort();
    theirs.sort();
    assert_eq!(ours, theirs, "{}", board.fen());
    let counted = state.perft(&[], 1, perft::Context { stop: &Default::default(), cache: None });
    assert_eq!(counted, Ok(theirs.len() as u64), "{}", board.fen());
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn every_order_moves_like_the_naive_rules(order in 2..=13u32, density in 0.05..0.6, seed: u64) {
        let mut rng = Rng::new(seed, 0);
        let mut board = naive::Board::random(order as usize, density, &mut rng);
        for _ in 0..12 {
            assert_agrees(&*open(order, Some(&board.fen())).unwrap(), &board);
            let mut moves = board.moves();
            if moves.is_empty() {
                break;
            }
            board = moves.swap_remove(rng.below(moves.len())).1;
        }
    }
}

#[test]
fn positions_read_in_every_usual_form() {
    for text in
        ["B:W21,22,K30:B1,2,3,K9", "b:B1-3,k9:W K30, 22,21.", "B:Wa3,C3,Kc1:Bb8,d8,f8,Kb6", "B:W021,22,K30,:B1-2,3,K9"]
    {
        assert_eq!(open(4, Some(text)).unwrap().position(), "B:W21,22,K30:B1,2,3,K9", "{text}");
    }
    assert_eq!(open(6, Some("W:Wk1,K71:BKk3")).unwrap().position(), "W:WK71,72:BK60");
}

#[test]
fn a_short_capture_needs_one_path() {
    let state = open(4, Some("B:W6,7,14,15,30:B2,4")).unwrap();
    assert!(
        matches!(state.find_move("2x18"), Err(Error::AmbiguousMove { candidates, .. }) if candidates == ["2x9x18", "2x11x18"])
    );
    let state = open(4, Some("B:W6,14,30:B2,4")).unwrap();
    for text in ["2x18", "2-18", "2 x 9 x 18", "2:9:18", "d8xb6xd4", "D8D4"] {
        assert_eq!(state.move_text(state.find_move(text).unwrap()), "2x9x18", "{text}");
    }
}

#[test]
fn the_draw_rules_count_exactly() {
    let mut state = open(4, Some("B:WK29:BK4")).unwrap();
    for text in ["4-8", "29-25", "8-4", "25-29"].repeat(2) {
        assert_eq!(state.outcome(), None);
        state.play_text(text).unwrap();
    }
    assert_eq!(state.outcome().unwrap().reason, "repetition");

    let (mut state, mut seen) = (open(13, Some("B:WK338:BK1")).unwrap(), std::collections::HashSet::new());
    while state.outcome().is_none() {
        // Each king wanders on its own side of the board.
        let is_near = |position: &str| {
            position
                .split(['K', ':'])
                .filter_map(|word| word.parse::<u32>().ok())
                .any(|square| (140..200).contains(&square))
        };
        let fresh = (0..state.move_count())
            .find(|&index| !is_near(&state.position_after(index)) && seen.insert(state.position_after(index)));
        state.play(fresh.unwrap()).unwrap();
    }
    assert_eq!((state.ply(), &*state.outcome().unwrap().reason), (80, "no_progress"));
}
