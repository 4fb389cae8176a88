//! Checkers against a naive twin, and its records.

mod game_types;
mod naive;
mod notes;
mod pdn;
mod results;
mod variants;

use std::collections::HashSet;

use proptest::{prelude::*, test_runner::RngSeed};
use serde_json::json;
use spielwerk_games::{
    Error, GameState, Rng,
    checkers::FAMILY,
    options::{Settings, settings},
    perft,
};

fn open(order: u32, position: Option<&str>) -> Result<Box<dyn GameState>, Error> {
    (FAMILY.open)(&settings([("order", order.into())]), position)
}

/// Every route of the twin names a move that leads to its position, and the moves are those routes and no others.
fn assert_agrees(state: &dyn GameState, routes: &[naive::Route<'_>], each_route_is_a_move: bool) {
    let position = state.position();
    for route in routes {
        let index = state.find_move(&route.text()).unwrap_or_else(|error| panic!("{position}: {error}"));
        assert_eq!(state.position_after(index), route.after.fen(), "{} in {position}", route.text());
    }
    let texts: HashSet<String> = routes.iter().map(naive::Route::text).collect();
    for (index, text) in state.moves().into_iter().enumerate() {
        assert!(texts.contains(&text) && state.find_move(&text) == Ok(index), "{text} in {position}");
    }
    let results: HashSet<_> = routes.iter().map(naive::Route::result).collect();
    let count = if each_route_is_a_move { routes.len() } else { results.len() };
    let counted = state.perft(&[], 1, perft::Context { stop: &Default::default(), cache: None });
    assert_eq!((state.move_count(), counted), (count, Ok(count as u64)), "{position}");
}

fn play_beside_the_twin(rules: &Settings, density: f64, seed: u64) {
    let (rules, mut rng) = ((FAMILY.open)(rules, None).unwrap().rules(), Rng::new(seed, 0));
    let is_english = spielwerk_games::checkers::Rules::read(&rules).unwrap().is_english();
    let mut board = naive::Board::random(&rules, density, &mut rng);
    for _ in 0..12 {
        let mut routes = board.routes();
        assert_agrees(&*(FAMILY.open)(&rules, Some(&board.fen())).unwrap(), &routes, is_english);
        if routes.is_empty() {
            break;
        }
        board = routes.swap_remove(rng.below(routes.len())).after;
    }
}

const VARIANTS: [&str; 6] = ["english", "international", "brazilian", "russian", "pool", "italian"];

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn every_order_moves_like_the_naive_rules(order in 2..=13u32, density in 0.05..0.6, seed: u64) {
        play_beside_the_twin(&settings([("order", order.into())]), density, seed);
    }

    #[test]
    fn every_variant_moves_like_the_naive_rules(density in 0.1..0.7, seed: u64) {
        for variant in VARIANTS {
            play_beside_the_twin(&settings([("variant", variant.into())]), density, seed);
        }
    }

    #[test]
    fn any_traits_move_like_the_naive_rules(order in 2..=8u32, density in 0.1..0.5, seed: u64, switches: [bool; 5]) {
        let mut rng = Rng::new(seed, 1);
        let mut one_of = |words: &[&'static str]| words[rng.below(words.len())];
        let rules = json!({
            "variant": one_of(&VARIANTS),
            "order": order,
            "notation": if switches[0] { "algebraic" } else { "numeric" },
            "flying_kings": switches[1],
            "land_behind": switches[2],
            "backward_captures": switches[3],
            "men_capture_kings": switches[4],
            "capture_choice": one_of(&["free", "king", "most", "italian"]),
            "crowning": one_of(&["stop", "end", "passing"]),
        });
        play_beside_the_twin(rules.as_object().unwrap(), density, seed);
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

    let (mut state, mut seen) = (open(13, Some("B:WK338:BK1")).unwrap(), HashSet::new());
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
