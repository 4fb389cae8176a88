//! The cube, beside a solver that knows nothing but the rules.

use std::collections::HashMap;

use serde_json::{Value, json};
use spielwerk_engine::CubeAnalysis;
use spielwerk_games::{
    Game, Rng,
    puff::{Move, Phase, Position, Puff},
};

use crate::{bot, depth, go, roll_out, search, state};

/// The viewer's points for money, by trying everything.
fn solve(game: &Puff, position: &Position, known: &mut HashMap<u64, f64>) -> f64 {
    if position.phase() == Phase::Lost {
        return game.outcome(position).points_for(position.viewer()) as f64;
    }
    if let Some(&points) = known.get(&game.hash(position)) {
        return points;
    }
    let mut moves = Vec::new();
    game.generate(position, &mut moves).unwrap();
    let values = moves.iter().map(|mv| game.probability(position, mv) * solve_move(game, position, mv, known));
    let points = if game.is_chance(position) { values.sum() } else { values.fold(f64::MIN, f64::max) };
    known.insert(game.hash(position), points);
    points
}

fn solve_move(game: &Puff, position: &Position, mv: &Move, known: &mut HashMap<u64, f64>) -> f64 {
    let next = game.play(position, mv);
    solve(game, &next, known) * if next.viewer() == position.viewer() { 1.0 } else { -1.0 }
}

/// The true score of each legal move.
fn truths(position: &str) -> Vec<f64> {
    let (state, mut known) = (state("backgammon", json!({}), position), HashMap::new());
    let history = state.typed::<Puff>();
    history.legal().iter().map(|mv| solve_move(history.game(), history.current(), mv, &mut known)).collect()
}

fn analysis(rules: Value, position: &str, plies: u32) -> (String, CubeAnalysis) {
    let state = state("backgammon", rules, position);
    let mut bot = bot(&*state, "spielwerk", json!({}));
    let best = go(&mut *bot, &*state, |task| task.limits = depth(plies)).lines.remove(0).pv.remove(0);
    (best, bot.cube_analysis().unwrap())
}

#[test]
fn a_bear_off_of_six_stones_a_side_is_exact_at_any_depth() {
    let mut rng = Rng::new(1, 0);
    for case in 0..30 {
        let mut home = || {
            let mut counts = [0; 6];
            (0..1 + case % 6).for_each(|_| counts[rng.below(6).min(rng.below(6))] += 1);
            Vec::from_iter((1..).zip(counts).map(|(point, count)| format!("{point}={count}"))).join(",")
        };
        let fields = ["cube=1", "cube=2,W", "cube=2,B:double=offered", "cube=4,B:dice=21", "dice=31"][case % 5];
        let position = format!("W:W{}:B{}:{fields}", home(), home());
        let truths = truths(&position);
        for plies in [1, 3] {
            for line in search("backgammon", &position, |task| (task.limits, task.multipv) = (depth(plies), 99)).lines {
                assert!((line.score - truths[line.index]).abs() < 1e-5, "{position}: {line:?}, {truths:?}");
            }
        }
    }
}

#[test]
fn a_close_bear_off_is_a_take() {
    for plies in 1..4 {
        let (best, cube) = analysis(json!({}), "XGID=-AA-AA---------------baa--:0:0:1:D:0:0:0:0:10", plies);
        assert!(best == "take" && (cube.take - 0.924).abs() < 0.0005, "{cube:?}");
    }
}

#[test]
fn the_error_of_a_rollout_covers_the_truth() {
    let four_turns_each = "XGID=-H----------------------h-:0:0:1:00:0:0:0:0:10";
    assert_eq!(Vec::from_iter(truths(four_turns_each).iter().map(|truth| (1e3 * truth).round())), [761.0, 917.0]);
    for position in [
        four_turns_each,
        "W:W1=10:B1=10:cube=1",
        "W:W1=12:B1=11:cube=2,W",
        "W:W2=4,1=4:B2=3,1=5:cube=1",
        "W:W3=1,2=3,1=5:B2=2,1=7:cube=2,W",
        "W:W8=1,1=1:B9=1:cube=1",
        "W:W12=1:B7=1,2=1:cube=1",
    ] {
        let (truths, rolled) = (truths(position), roll_out(position, 216, |_| ()));
        for (line, error) in rolled.report.lines.iter().zip(&rolled.standard_errors) {
            let truth = truths[line.index];
            assert!((line.score - truth).abs() <= 3.0 * error + 1e-5, "{position}: {line:?} ± {error}, not {truth}");
        }
    }
}

/// At this depth every line ends in the two-sided table, so the nets have no say.
#[test]
fn a_search_sees_the_redoubles() {
    for position in ["W:W1=8:B1=8:cube=1", "W:W8=1,1=1:B9=1:cube=1", "W:W12=1:B10=1:cube=2,W"] {
        let (truths, report) =
            (truths(position), search("backgammon", position, |it| (it.limits, it.multipv) = (depth(5), 2)));
        assert!(
            report.lines.iter().all(|line| (line.score - truths[line.index]).abs() < 1e-6),
            "{report:?}, {truths:?}"
        );
    }
}

#[test]
fn both_sides_get_the_same_analysis() {
    let stones = "W13=2,8=3,6=4,5=3,4=3:B24=2,13=5,8=3,6=5";
    for terms in ["cube=1", "cube=2,W:match=9,2,4"] {
        let (_, doubler) = analysis(json!({}), &format!("W:{stones}:{terms}"), 2);
        let (_, taker) = analysis(json!({}), &format!("B:{stones}:{terms}:double=offered"), 2);
        let gap = (doubler.no_double - taker.no_double).abs() + (doubler.take - taker.take).abs();
        assert!(gap < 1e-9 && doubler.drop == taker.drop, "{doubler:?}, {taker:?}");
    }
}

#[test]
fn the_free_drop_is_taken_after_a_bad_opening() {
    let after_31 = "W:W24=2,13=4,10=1,9=1,8=2,6=5:B24=2,13=5,8=2,6=4,5=2:cube=1:double=offered";
    let answers = ["match=7,6,5", "match=7,6,4"].map(|score| analysis(json!({}), &format!("{after_31}:{score}"), 2).0);
    assert_eq!(answers, ["drop", "take"]);
}

#[test]
fn beavers_and_raccoons_are_scored_exactly() {
    for stones in ["W6=2:B1=1", "W5=1,2=1:B1=1", "W6=1,5=1:B6=1,1=1"] {
        for (side, fields) in [
            ('W', "cube=1"),
            ('B', "cube=1:double=offered"),
            ('W', "cube=2,B:double=beavered"),
            ('B', "cube=4,B:double=raccooned"),
        ] {
            let state = state("backgammon", json!({"beavers": true}), &format!("{side}:{stones}:{fields}"));
            let (history, mut bot) = (state.typed::<Puff>(), bot(&*state, "spielwerk", json!({})));
            let lines = go(&mut *bot, &*state, |task| task.multipv = 3).lines;
            assert!(lines.len() == state.move_count() && bot.evaluate(&*state).unwrap().score == lines[0].score);
            for line in lines {
                let truth =
                    solve_move(history.game(), history.current(), &history.legal()[line.index], &mut HashMap::new());
                assert!((line.score - truth).abs() < 1e-5, "{}: {line:?}, not {truth}", state.position());
            }
        }
    }
}
