//! What sets the variants apart, in positions that show it.

use std::collections::HashSet;

use serde_json::{Value, json};
use spielwerk_games::{GameState, Rng, checkers::FAMILY, perft};

fn open(rules: Value, position: Option<&str>) -> Box<dyn GameState> {
    (FAMILY.open)(rules.as_object().unwrap(), position).unwrap()
}

fn variant(name: &str, position: &str) -> Box<dyn GameState> {
    open(json!({ "variant": name }), Some(position))
}

fn moves(name: &str, position: &str) -> String {
    let mut moves = variant(name, position).moves();
    moves.sort();
    moves.join(" ")
}

#[test]
fn each_variant_has_its_own_start_and_notation() {
    for (name, first_move, squares) in [
        ("english", "11-15", 32),
        ("international", "32-28", 50),
        ("brazilian", "c3-d4", 32),
        ("russian", "c3-d4", 32),
        ("pool", "11-15", 32),
        ("italian", "21-18", 32),
    ] {
        let state = open(json!({ "variant": name }), None);
        assert!(state.moves().contains(&first_move.to_owned()), "{name}");
        assert_eq!(state.board().as_array().unwrap().len().pow(2), 2 * squares, "{name}");
        assert_eq!(state.board()[0][0] != 0, name == "italian", "{name}");
    }
}

#[test]
fn a_man_that_passes_the_far_row_is_crowned_as_its_variant_says() {
    let position = "W:Wb6:Bc7,e7,g5";
    assert_eq!(moves("english", position), "9x2");
    assert_eq!(moves("brazilian", position), "b6xd8xf6xh4");
    assert_eq!(variant("brazilian", position).position_after(0), "B:Wh4:B");
    assert_eq!(variant("russian", position).position_after(0), "B:WKh4:B");
    assert_eq!(moves("russian", "W:Wb6:Bc7,f6"), "b6:d8:g5 b6:d8:h4");
}

#[test]
fn a_capture_that_the_variant_forbids_is_explained() {
    let refusal = |name, position, text| variant(name, position).find_move(text).unwrap_err().to_string();
    assert_eq!(moves("russian", "W:Wa1,g1:Bb2,d4,f2"), "a1:c3:e5 g1:e3:c5");
    assert_eq!(
        refusal("brazilian", "W:Wa1,h2:Bb2,d4,g3", "h2xf4"),
        "h2xf4 is not legal: White must capture the most pieces"
    );
    assert_eq!(refusal("russian", "W:WKa1,h2:Bg3", "a1-d4"), "a1-d4 is not legal: White must capture");
    assert_eq!(moves("italian", "W:W22:BK18"), "22-19");
}

#[test]
fn a_flying_capture_is_written_with_its_turns_and_read_in_any_form() {
    // The example of the PDN standard.
    let state = variant("international", "W:WK47:B14,19,29,31,42");
    assert!(
        state.moves().contains(&"47x38x24x13x36".to_owned()) && state.moves().contains(&"47x38x20x9x36".to_owned())
    );
    for text in ["47x38x24x13x36", "47x24x13x36", "47x33x24x13x36"] {
        assert_eq!(state.move_text(state.find_move(text).unwrap()), "47x38x24x13x36", "{text}");
    }
    assert!(state.find_move("47x36").unwrap_err().to_string().contains("is ambiguous"));
    assert_eq!(state.move_detail(state.find_move("47x20x36").unwrap())["captures"], json!([42, 29, 14, 31]));
}

#[test]
fn both_ways_round_a_loop_are_one_move() {
    let state = variant("international", "W:W38:B22,23,32,33");
    assert_eq!(state.move_count(), 1);
    assert_eq!(state.partial("38").unwrap().next.len(), 2);
    assert_eq!(["38x27x18x29x38", "38x29x18x27x38", "38x38"].map(|text| state.find_move(text)), [Ok(0), Ok(0), Ok(0)]);
}

#[test]
fn a_lattice_of_victims_is_refused_and_not_searched_for_ever() {
    let lattice = (1..24).step_by(2).flat_map(|row| (0..12).map(move |place| (13 * row + place + 2).to_string()));
    let position = format!("B:W{}:BK1", Vec::from_iter(lattice).join(","));
    let opened = (FAMILY.open)(json!({"variant": "international", "order": 13}).as_object().unwrap(), Some(&position));
    assert_eq!(opened.err().unwrap().to_string(), "a position has more than 65536 moves");
}

/// Plays on without a capture, a crowning or a repetition, with a man's step at these plies. Gives how the game ends.
fn wander(name: &str, position: &str, steps_of_men: &[usize]) -> (usize, String) {
    let kings = |text: &str| text.matches('K').count();
    let men = |text: &str| {
        Vec::from_iter(
            text[2..]
                .split([':', ','])
                .filter(|it| !it.contains('K'))
                .map(|it| it.trim_start_matches(['W', 'B']).to_owned()),
        )
    };
    let (mut state, mut rng, mut seen) = (variant(name, position), Rng::new(1, 0), HashSet::new());
    // Whoever holds the long diagonal at the start keeps it.
    let on_diagonal = |state: &dyn GameState| {
        let (board, size) = (state.board(), state.board().as_array().unwrap().len());
        (0..size).map(|row| board[row][size - 1 - row].as_i64().unwrap()).sum::<i64>()
    };
    while state.outcome().is_none() {
        let suits = |index: usize| {
            let (mut next, before, after) = (state.clone(), state.position(), state.position_after(index));
            next.play(index).unwrap();
            let is_calm = next.without_history().unwrap().moves().iter().all(|text| text.contains('-'));
            let moves_man = men(&after) != men(&before);
            is_calm
                && kings(&after) == kings(&before)
                && moves_man == steps_of_men.contains(&state.ply())
                && on_diagonal(&*next) == on_diagonal(&*state)
                && !seen.contains(&after)
        };
        let choices = Vec::from_iter((0..state.move_count()).filter(|&index| suits(index)));
        if choices.is_empty() {
            state.rewind(state.ply() - 1);
            continue;
        }
        state.play(choices[rng.below(choices.len())]).unwrap();
        seen.insert(state.position());
    }
    (state.ply(), state.outcome().unwrap().reason.to_string())
}

#[test]
fn each_variant_counts_its_own_draws() {
    let ends = |name, position, steps: &[usize], plies: usize, reason: &str| {
        assert_eq!(wander(name, position, steps), (plies, reason.to_owned()), "{name} {position}");
    };
    ends("international", "W:WK49,K50:BK3,K4", &[], 50, "no_progress");
    ends("international", "W:WK49,K50,47:BK3", &[10], 32, "ending_limit");
    ends("international", "W:WK50,47:BK3", &[4], 10, "ending_limit");
    ends("international", "W:WK49,K50,47,48:BK3", &[10], 61, "no_progress");
    ends("russian", "W:WKc1,Ke1:BKb8,Kd8", &[], 30, "no_progress");
    ends("russian", "W:WKc1,e1:BKb8", &[4], 10, "ending_limit");
    ends("brazilian", "W:WKc1,Ke1,Kg1:BKh8", &[], 10, "ending_limit");
    ends("russian", "W:WKc1,Ke1,Kg1,a3:BKb8", &[10], 30, "ending_limit");
    ends("russian", "W:WKc1,g1:BKb8,Kd8", &[20, 40], 60, "ending_limit");
    ends("pool", "W:WK30,K31:BK1,K2", &[], 60, "no_progress");
    ends("pool", "W:WK30,K31,K32:BK1", &[], 26, "ending_limit");
    ends("italian", "W:WK30,K31:BK1,K2", &[], 80, "no_progress");
}

#[test]
fn a_variants_draw_binds_neither_a_record_nor_perft() {
    let mut state = variant("international", "W:WK50:BK3");
    let count = |state: &dyn GameState| state.perft(&[], 4, perft::Context { stop: &Default::default(), cache: None });
    for text in ["50-45", "3-9", "45-40", "9-4", "40-35", "4-15", "35-49", "15-47", "49-16"] {
        state.play_text(text).unwrap();
    }
    assert_eq!(count(&*state), count(&*variant("international", &state.position())));
    state.play_text("47-36").unwrap();
    assert_eq!(state.outcome().unwrap().reason, "ending_limit");
    assert_eq!(state.without_history().unwrap().outcome(), None);
    state.replay("16-2").unwrap();
    assert_eq!(state.outcome().unwrap().reason, "ending_limit");
}
