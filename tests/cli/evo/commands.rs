use super::{EXAMPLE, Folder};

#[test]
fn the_example_odds_and_line_ups_are_printed() {
    let folder = Folder::with(EXAMPLE);
    assert_eq!(folder.evo("example").ok(), EXAMPLE);
    assert!(folder.evo("odds 10-10-30-30-10 0-10-18-18-54").ok().contains("50.395 %  22.820 %  26.785 %"));
    assert_eq!(folder.evo("lineups --wp 300 --limit 0 --json").json()["count"], 1_091_104);
    assert_eq!(folder.evo("lineups liga --all").ok().lines().count(), 70_348);
    folder.evo("odds 1-2-3 0-10-18-18-54").refused("five whole numbers");
    folder.evo("solve --rule rounding=sideways").refused("--rule rounding");
    folder.evo("solve --wp 0").refused("rules.wp");
}

#[test]
fn the_best_reply_gets_the_points_that_its_odds_promise() {
    let folder = Folder::with(EXAMPLE);
    let text = folder.evo("best --against 9-9-18-18-18 --top 1").ok();
    let [lineup, points] = text.lines().nth(1).unwrap().split_whitespace().collect::<Vec<_>>()[..] else { panic!() };
    let odds = folder.evo(&format!("odds {lineup} 9-9-18-18-18 --json")).json();
    assert_eq!(points, format!("{:.4}", 2.0 * odds["win"].as_f64().unwrap() + odds["draw"].as_f64().unwrap()));
}

#[test]
fn an_evolution_repeats_with_its_seed_and_a_mix_is_unbeatable() {
    let folder = Folder::with(EXAMPLE);
    let first = folder.evo("evolve liga --population 12 --generations 9").ok();
    let seed = first.trim_end().rsplit_once("Generation 9, seed ").unwrap().1;
    assert_eq!(folder.evo(&format!("evolve liga --population 12 --generations 9 --seed {seed}")).ok(), first);
    let solved = folder.evo("solve --wp 30 --json").json();
    let weights: f64 = solved["mix"].as_array().unwrap().iter().map(|part| part["weight"].as_f64().unwrap()).sum();
    assert!((weights - 1.0).abs() < 1e-9 && solved["exploitability"].as_f64().unwrap() < 1e-3);
}
