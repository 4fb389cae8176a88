//! The bots of Puff and backgammon.

mod cube;

use std::time::Duration;

use serde_json::{Value, json};
use spielwerk_engine::{
    Bot, Clock, Control, Limits, Reason, Report, Rollout, RolloutPlan, Task, Weights, puff::net::Nets, registry,
};
use spielwerk_games::{Color, GameState, Rng, Turn, options::Options};

const OPENING: &str = "W:W24=2,13=5,8=3,6=5:B24=2,13=5,8=3,6=5:dice=31";

fn state(game: &str, rules: Value, position: &str) -> Box<dyn GameState> {
    (registry::game(game).unwrap().family.open)(rules.as_object().unwrap(), Some(position).filter(|it| *it != "start"))
        .unwrap()
}

fn bot(state: &dyn GameState, name: &str, options: Value) -> Box<dyn Bot> {
    let kind = registry::game(state.name())
        .unwrap()
        .bots(&Default::default())
        .into_iter()
        .find(|kind| kind.name == name)
        .unwrap();
    (kind.create)(state, &Options::resolve(&kind.options, options.as_object().unwrap()).unwrap()).unwrap()
}

fn depth(depth: u32) -> Limits {
    Limits { depth: Some(depth), ..Limits::default() }
}

fn go(bot: &mut dyn Bot, state: &dyn GameState, change: impl FnOnce(&mut Task<'_>)) -> Report {
    let (control, moves) = (Control::default(), Vec::from_iter(0..state.move_count()));
    let mut task =
        Task { limits: depth(1), control: &control, moves: &moves, multipv: 1, threads: 1, seed: 1, book: false };
    change(&mut task);
    bot.go(state, &task, &mut drop).unwrap()
}

fn search(game: &str, position: &str, change: impl FnOnce(&mut Task<'_>)) -> Report {
    let state = state(game, json!({}), position);
    go(&mut *bot(&*state, "spielwerk", json!({})), &*state, change)
}

#[test]
fn the_classic_terms_are_those_of_the_manual() {
    let values = json!({
        "opponent_waiting": 7, "blot_threat": 8, "threat_range": 4, "borne_off": 3, "threat_weight": 2,
        "runner_range": 2, "runner_bonus": 5, "bands": 11, "blot_advance": 0.5, "home_stones": 13,
    });
    // The single stone on 10 has two enemies 1 point before it and one 5; that on 3 has the two on the bar 3 before it.
    let (position, nearness) = ("W:Wbar=1,13=2,10=1,6=3,3=1:Bbar=2,20=1,16=2", 2.0 * 4.0 / 4.0 + 2.0 * 2.0 / 4.0);
    for (bear_off, threat, home) in [("home", 8.0 * nearness, 52.0), ("anywhere", 8.0 * nearness - 5.0, 0.0)] {
        let state = state("puff", json!({"bear_off": bear_off}), position);
        let evaluation = bot(&*state, "classic", values.clone()).evaluate(&*state).unwrap();
        let expected = json!({
            "opponent_waiting": 14.0, "borne_off": 21.0, "threat": -2.0 * threat, "bands": 22.0, "blot_advance": -18.5,
            "home_stones": home,
        });
        assert_eq!((evaluation.score, json!(evaluation.terms)), (38.5 - 2.0 * threat + home, expected));
    }
}

#[test]
fn classic_counts_wasted_pips_and_breaks_ties_by_order() {
    let state = state("puff", json!({}), "W:W6=1,1=1:B6=2:dice=54");
    let choice = |wasted_pips: i32| {
        let values = json!({"blot_advance": 0, "wasted_pips": wasted_pips});
        go(&mut *bot(&*state, "classic", values), &*state, |_| ()).lines.remove(0).pv.remove(0)
    };
    assert_eq!([choice(1), choice(-1), choice(0)], ["6/2 2/off", "6/2 1/off", &state.move_text(0)]);
}

#[test]
fn classic_never_doubles_and_drops_only_far_behind() {
    for (position, expected) in [
        ("W:W1=3:B6=15:cube=1", "no_double"),
        ("B:W6=10:B6=12:cube=1:double=offered", "take"),
        ("B:W6=10:B6=13:cube=1:double=offered", "drop"),
    ] {
        let state = state("backgammon", json!({}), position);
        assert_eq!(go(&mut *bot(&*state, "classic", json!({})), &*state, |_| ()).lines[0].pv, [expected]);
    }
}

#[test]
fn the_last_throw_is_counted_exactly() {
    // Stones on 5 and 2 are off in 19 throws of 36, and the other side needs any throw.
    let report = search("backgammon", "W:W5=1,2=1:B1=1:cube=1", |task| (task.limits, task.multipv) = (depth(3), 2));
    let [double, hold] = &report.lines[..] else { panic!("{report:?}") };
    assert_eq!(double.pv, ["double"]);
    let found = [double.probabilities.unwrap().win, double.score, hold.score];
    assert!(found.iter().zip([19.0, 4.0, 2.0]).all(|(found, ways)| (found - ways / 36.0).abs() < 1e-6), "{found:?}");
}

fn chances(game: &str, rules: Value, position: &str) -> [f64; 5] {
    let state = state(game, rules, position);
    let terms = bot(&*state, "spielwerk", json!({})).evaluate(&*state).unwrap().terms;
    ["win", "win_gammon", "win_backgammon", "lose_gammon", "lose_backgammon"].map(|name| terms[name].as_f64().unwrap())
}

#[test]
fn a_bear_off_is_exact_at_a_glance() {
    for (position, expected) in [
        ("W:W5=1,2=1:B1=1", [19.0 / 36.0, 0.0, 0.0, 0.0, 0.0]),
        // Black is off in two turns, or with a double in one, and White in three turns less one for each double.
        ("W:W1=6:B1=4", [1.0 / 6.0 * 5.0 / 6.0 + 5.0 / 6.0 * 5.0 / 6.0 / 6.0, 0.0, 0.0, 0.0, 0.0]),
        // Of White's one throw, 17 in 36 take a stone off the 6-point.
        ("W:W6=15:B1=1", [0.0, 0.0, 0.0, 19.0 / 36.0, 0.0]),
    ] {
        let found = chances("backgammon", json!({}), position);
        assert!(
            found.iter().zip(expected).all(|(found, chance)| (found - chance).abs() < 1e-6),
            "{position}: {found:?}"
        );
    }
}

#[test]
fn only_what_can_happen_has_a_chance() {
    for (rules, position, possible) in [
        (json!({}), OPENING, [true; 4]),
        (json!({"gammons": false}), OPENING, [false; 4]),
        (json!({}), "W:W6=7,5=7:B24=2,6=13", [true, true, false, false]),
        (json!({}), "W:W12=2,6=13:B12=2,6=13", [true, false, true, false]),
        (json!({}), "W:W2=5:B21=2,6=13", [true, true, false, false]),
    ] {
        let [_, gammons @ ..] = chances("backgammon", rules, position);
        assert_eq!(gammons.map(|chance| chance > 0.0), possible, "{position}");
    }
}

#[test]
fn the_opening_plays_are_those_of_the_books() {
    for (dice, play) in [("31", "8/5 6/5"), ("42", "8/4 6/4"), ("53", "8/3 6/3"), ("61", "13/7 8/7"), ("65", "24/13")] {
        let position = OPENING.replace("31", dice);
        let expected = state("backgammon", json!({}), &position).find_move(play).unwrap();
        assert_eq!(search("backgammon", &position, |_| ()).lines[0].index, expected, "{dice}");
    }
}

#[test]
fn checker_play_knows_the_score() {
    // Staying for a last shot is the only way to win, and running saves the gammon, which costs nothing at match point.
    let stays = |score: &str| {
        let position = format!("W:W22=1,6=6,5=4,4=4:B6=2,4=2,1=4:dice=43:{score}");
        !search("backgammon", &position, |task| task.limits = depth(2)).lines[0].pv[0].contains("22/")
    };
    assert_eq!([stays("match=1,0,0"), stays("match=9,7,7")], [true, false]);
}

fn roll_out(position: &str, games: u32, change: impl FnOnce(&mut Task<'_>)) -> Rollout {
    roll_out_by(position, plan(games), change)
}

fn plan(games: u32) -> RolloutPlan {
    RolloutPlan { games, depth: 1, truncate: None, early_stop: false }
}

fn roll_out_by(position: &str, plan: RolloutPlan, change: impl FnOnce(&mut Task<'_>)) -> Rollout {
    let state = state("backgammon", json!({}), position);
    let (control, moves) = (Control::default(), Vec::from_iter(0..state.move_count()));
    let mut task =
        Task { limits: depth(1), control: &control, moves: &moves, multipv: 2, threads: 1, seed: 1, book: false };
    change(&mut task);
    bot(&*state, "spielwerk", json!({})).roll_out(&*state, &task, plan, &mut drop).unwrap()
}

#[test]
fn rollouts_scatter_as_their_standard_error_says() {
    let position = "W:W8=2,6=2,5=2:B21=1,4=2,3=2:cube=1";
    let only_hold = |task: &mut Task<'_>| task.moves = &task.moves[..1];
    let rollouts = Vec::from_iter((0..40).map(|seed| {
        roll_out(position, 16, |task| {
            only_hold(task);
            task.seed = seed;
        })
    }));
    let mean = |of: &dyn Fn(&Rollout) -> f64| rollouts.iter().map(of).sum::<f64>() / rollouts.len() as f64;
    let score = mean(&|rollout| rollout.report.lines[0].score);
    let scatter = mean(&|rollout| (rollout.report.lines[0].score - score).powi(2)).sqrt();
    let stated = mean(&|rollout| rollout.standard_errors[0].powi(2)).sqrt();
    // With the luck left in, it would be over 0.2.
    assert!((0.7..1.4).contains(&(scatter / stated)) && stated < 0.15, "{scatter}, {stated}");
}

#[test]
fn a_rollout_is_the_same_on_any_threads_and_ends_at_a_limit() {
    let alone = roll_out(OPENING, 10, |_| ());
    assert_eq!((alone.games[0], &*alone.report.lines[0].pv[0], alone.standard_errors.len()), (10, "8/5 6/5", 2));
    assert_eq!(alone, roll_out(OPENING, 10, |task| task.threads = 3));
    let cut = roll_out(OPENING, 1000, |task| task.limits.nodes = Some(alone.report.nodes));
    assert_eq!((cut.games[0], cut.report.reason), (8, Reason::Nodes));
    let stopped = roll_out(OPENING, 1000, |task| task.control.stop());
    assert_eq!((stopped.games.len(), stopped.report.reason, stopped.standard_errors.len()), (0, Reason::Stopped, 0));
}

#[test]
fn an_early_stop_spares_the_games_of_a_bad_play() {
    let position = "W:W8=1,7=1,6=2,5=2:B21=1,4=2,3=2:dice=21";
    let stopping = |threads| {
        roll_out_by(position, RolloutPlan { early_stop: true, ..plan(144) }, |task| {
            (task.multipv, task.threads) = (9, threads)
        })
    };
    let (stopped, whole) = (stopping(1), roll_out(position, 144, |task| task.multipv = 9));
    assert!(stopped.games.last() == Some(&72) && whole.games.iter().all(|&games| games == 144), "{stopped:?}");
    assert_eq!(stopped.report.lines[0].index, whole.report.lines[0].index);
    assert_eq!(stopped, stopping(3));
}

#[test]
fn a_rollout_that_is_cut_after_one_throw_is_a_search_of_depth_2() {
    let rolled = roll_out_by(OPENING, RolloutPlan { truncate: Some(1), ..plan(4) }, |_| ());
    let searched = search("backgammon", OPENING, |task| task.limits = depth(2));
    assert!((rolled.report.lines[0].score - searched.lines[0].score).abs() < 1e-9, "{rolled:?}, {searched:?}");
}

#[test]
fn deeper_players_take_more_nodes_for_much_the_same_result() {
    let position = "W:W8=2,6=2,5=2:B21=1,4=2,3=2:cube=1";
    let [shallow, deep] = [1, 3].map(|depth| roll_out_by(position, RolloutPlan { depth, ..plan(12) }, |_| ()));
    assert!(deep.report.nodes > 10 * shallow.report.nodes, "{deep:?}, {shallow:?}");
    let gap = (deep.report.lines[0].score - shallow.report.lines[0].score).abs();
    assert!(gap <= 3.0 * deep.standard_errors[0].hypot(shallow.standard_errors[0]), "{deep:?}, {shallow:?}");
}

#[test]
fn a_position_before_a_throw_is_searched_and_rolled_out() {
    // A single stone has one play for each throw, so the pruning net has no say.
    let stones = "W:W17=1:B9=1,6=1";
    let by_depth = |plies| search("backgammon", stones, |task| task.limits = depth(plies));
    let (shallow, deep) = (by_depth(1), by_depth(2));
    assert!(deep.depth == 2 && deep.lines[0].pv.is_empty() && deep.lines[0].score != shallow.lines[0].score);
    let throws = state("backgammon", json!({}), stones);
    let after = |throw: usize| search("backgammon", &throws.position_after(throw), |_| ()).lines[0].score;
    let mean: f64 = (0..21).map(|throw| throws.probability(throw) * after(throw)).sum();
    assert!((deep.lines[0].score - mean).abs() < 1e-6, "{deep:?}, {mean}");

    let rolled = roll_out(stones, 40, |_| ());
    assert!(rolled.games == [40] && rolled.standard_errors[0] > 0.0, "{rolled:?}");
    assert!((rolled.report.lines[0].score - mean).abs() < 0.1, "{rolled:?}, {mean}");
}

#[test]
fn an_obvious_decision_takes_none_of_the_clock() {
    let day = Duration::from_secs(86_400);
    let clock = Some(Clock { time: day, increment: day, ..Clock::default() });
    let on_the_clock =
        |position: &str| search("backgammon", position, |task| task.limits = Limits { clock, ..depth(3) });
    let no_double = on_the_clock("W:W24=2,13=5,8=3,6=5:B24=2,13=5,8=2,6=4,5=2:cube=1");
    assert_eq!((&*no_double.lines[0].pv[0], no_double.depth, no_double.reason), ("no_double", 2, Reason::Time));
    assert_eq!(on_the_clock(&OPENING.replace("31", "43")).depth, 3);
}

#[test]
fn a_play_without_a_rival_is_searched_alone_for_the_same_score() {
    let [alone, compared] =
        [1, 2].map(|lines| search("backgammon", OPENING, |task| (task.limits, task.multipv) = (depth(3), lines)));
    assert_eq!((&alone.lines[0], alone.depth, compared.lines.len()), (&compared.lines[0], 3, 2));
    assert!(3 * alone.nodes < 2 * compared.nodes, "{} and {}", alone.nodes, compared.nodes);
}

#[test]
fn weights_that_do_not_fit_are_refused() {
    let whole = Nets::quantised(&Default::default()).to_weights("puff", Default::default());
    let (size, nan) = (whole.payload.len(), f32::NAN.to_le_bytes());
    assert!(registry::trained(&whole, &Default::default()).is_ok());
    for (weights, why) in [
        (Weights { layout: "other".into(), ..whole.clone() }, "the layout `other`"),
        (Weights { payload: vec![0; size - 1], ..whole.clone() }, "not the size"),
        (Weights { payload: vec![0; size + 1], ..whole.clone() }, "not the size"),
        (Weights { payload: [&whole.payload[4..], &nan].concat(), ..whole.clone() }, "not from -4 to 4"),
    ] {
        assert!(registry::trained(&weights, &Default::default()).err().unwrap().to_string().contains(why), "{why}");
    }
}

#[test]
fn cube_decisions_are_those_of_the_books() {
    let layout = "W24=2,13=5,8=3,6=5:B24=2,13=5,8=3,6=5";
    let (even, ahead, far_ahead) = ("W12=4,8=3,6=4,5=4", "W9=4,8=3,6=4,5=4", "W6=7,5=4,4=4");
    let other = "B12=4,8=3,6=4,5=4";
    for (position, expected) in [
        (format!("W:{layout}:cube=1"), "no_double"),
        (format!("B:{layout}:cube=1:double=offered"), "take"),
        (format!("W:{even}:{other}:cube=1"), "no_double"),
        (format!("W:{ahead}:{other}:cube=1"), "double"),
        (format!("B:{far_ahead}:{other}:cube=1:double=offered"), "drop"),
        // Too good: a gammon is all but certain.
        ("W:W2=3,1=3:B12=15:cube=1".to_owned(), "no_double"),
        // After the Crawford game the trailer doubles at once, and the leader never.
        (format!("W:{layout}:cube=1:match=5,1,4"), "double"),
        (format!("W:{far_ahead}:{other}:cube=1:match=5,4,1"), "no_double"),
        // A drop would lose the match.
        (format!("B:{far_ahead}:{other}:cube=2,W:double=offered:match=5,3,0"), "take"),
    ] {
        let report = search("backgammon", &position, |task| (task.limits, task.multipv) = (depth(2), 2));
        assert_eq!(report.lines[0].pv, [expected], "{position}: {report:?}");
    }
}

#[test]
fn an_underside_is_part_of_the_play() {
    let report = search("puff", "W:W6=2,5=2:B1=1:dice=11", |_| ());
    assert_eq!((report.lines[0].mate_plies, report.depth), (None, 1));
    let report = search("puff", "W:W6=2,1=2:B1=1:dice=11", |task| task.limits = depth(5));
    assert_eq!((&*report.lines[0].pv[0], report.lines[0].score), ("1/off 1/off", 1.0));
    assert_eq!((report.lines[0].mate_plies, report.reason), (Some(2), Reason::Proven));
}

#[test]
fn threads_change_nothing_but_the_time() {
    for (game, position) in [("backgammon", OPENING), ("puff", "B:Wbar=9,23=2,20=4:B24=2,22=2,15=1,9=2:dice=33")] {
        let with =
            |threads| search(game, position, |task| (task.limits, task.multipv, task.threads) = (depth(2), 4, threads));
        let alone = with(1);
        assert_eq!(alone, with(3));
        assert!(alone.lines.len() == 4 && alone.lines.is_sorted_by(|a, b| a.score >= b.score));
    }
}

#[test]
fn every_limit_ends_the_search() {
    for threads in [1, 2] {
        let within = |limits| search("backgammon", OPENING, |task| (task.limits, task.threads) = (limits, threads));
        let by_nodes = within(Limits { nodes: Some(30_000), ..Limits::default() });
        assert!(by_nodes.reason == Reason::Nodes && (28_000..=30_000).contains(&by_nodes.nodes), "{by_nodes:?}");
        assert_eq!(
            within(Limits { movetime: Some(Duration::from_millis(20)), ..Limits::default() }).reason,
            Reason::Time
        );
        let stopped = search("backgammon", OPENING, |task| {
            (task.limits, task.threads) = (Limits::default(), threads);
            task.control.stop();
        });
        assert_eq!((stopped.reason, &*stopped.lines[0].pv[0]), (Reason::Stopped, "8/5 6/5"));
    }
}

/// The first player's points a game at depth 1, over pairs of games with the same dice.
fn margin(game: &str, players: [(&str, Value); 2], pairs: u64) -> f64 {
    let start = state(game, json!({}), "start");
    let mut bots = players.map(|(name, options)| bot(&*start, name, options));
    let mut points = 0;
    for (pair, first) in (0..pairs).flat_map(|pair| Color::BOTH.map(|first| (pair, first))) {
        let (mut state, mut dice) = (start.clone(), Rng::new(5, pair));
        while state.turn() != Turn::Over {
            let index = match state.turn() {
                Turn::Player(side) => go(&mut *bots[usize::from(side != first)], &*state, |_| ()).lines[0].index,
                _ => state.random_move(&mut dice),
            };
            state.play(index).unwrap();
        }
        points += state.outcome().unwrap().points_for(first);
    }
    points as f64 / (2 * pairs) as f64
}

#[test]
fn the_bots_rank_as_they_should() {
    for game in ["puff", "backgammon"] {
        let margins = [
            margin(game, [("spielwerk", json!({})), ("classic", json!({}))], 100),
            margin(game, [("classic", json!({})), ("random", json!({}))], 30),
            margin(game, [("spielwerk", json!({"level": 9})), ("spielwerk", json!({"level": 1}))], 30),
        ];
        assert!(margins.iter().all(|&margin| margin > 0.1), "{game}: {margins:?}");
    }
}
