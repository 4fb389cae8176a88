use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use spielwerk_evo::ErrorKind::{BadInput, TooLarge};
use spielwerk_evo::{Control, Error, EvolveOptions, Overrides, Rounding, best_replies, evolve, solve};

use crate::support::{Afresh, all_lineups, field_of, highest, random_field, threads};
use crate::{clubs, example, with, wp};

#[test]
fn best_replies_are_those_of_an_exhaustive_search() {
    let odd_rules = Overrides { wp_per_level: Some(1), keeper_sides: Some(6), max_back_wp: Some(7), ..wp(40) };
    let giants = [[0, 0, 0, 0, 1500], [20, 0, 9, 9, 9], [1, 1, 5, 5, 5], [1, 1, 5, 5, 5]];
    for tournament in [
        example(Overrides::default()),
        random_field(9, Overrides { rounding: Some(Rounding::Down), ..odd_rules.clone() }),
        random_field(1, Overrides { rounding: Some(Rounding::Up), ..odd_rules }),
        random_field(3, Overrides { max_back_wp: Some(2), ..wp(450) }),
        with(Overrides { wp: Some(20), ..clubs(&giants) }),
    ] {
        let lineups = all_lineups(&tournament);
        let scores = Afresh::scores(tournament.rules(), &lineups, &field_of(&tournament));
        let mut ranking = scores.clone();
        ranking.sort_by(|a, b| b.total_cmp(a));
        for top in [1, 25, 100_000] {
            let best = best_replies(&tournament, top, threads(1), |_| {}).unwrap();
            assert_eq!(best.lineups.len(), lineups.len().min(top as usize));
            for (reply, points) in best.lineups.iter().zip(&ranking) {
                assert!((reply.points - points).abs() < 1e-10);
                assert!((reply.points - scores[lineups.binary_search(&reply.lineup).unwrap()]).abs() < 1e-10);
            }
            assert_eq!(best, best_replies(&tournament, top, threads(3), |_| {}).unwrap());
        }
    }
}

#[test]
fn no_lineup_beats_the_mix() {
    let walls = Overrides { keeper_sides: Some(4), ..wp(30) };
    let open_goals = Overrides { max_back_wp: Some(0), ..wp(60) };
    let turnited = Overrides { keeper_sides: Some(26), wp_per_level: Some(1), ..wp(30) };
    for rules in [wp(90), wp(3), walls, open_goals, turnited] {
        let tournament = with(rules);
        let mix = solve(&tournament, threads(2), |_| {}).unwrap();
        let (lineups, field) =
            (all_lineups(&tournament), mix.shares.iter().map(|s| (s.lineup, s.weight)).collect::<Vec<_>>());
        assert!(field.iter().all(|(lineup, weight)| *weight > 0.0 && lineups.contains(lineup)));
        assert!((field.iter().map(|share| share.1).sum::<f64>() - 1.0).abs() < 1e-12);
        let exploitability = highest(&Afresh::scores(tournament.rules(), &lineups, &field)) - 1.0;
        assert!(exploitability < 1e-6 && (exploitability - mix.exploitability).abs() < 1e-12, "{mix:?}");
        assert_eq!((mix.stopped, mix), (false, solve(&tournament, threads(1), |_| {}).unwrap()));
    }
}

#[test]
fn evolution_breeds_distinct_legal_lineups_that_beat_their_ancestors() {
    let (tournament, options) = (with(wp(90)), EvolveOptions { seed: 4, population: 40, generations: 60 });
    let evolution = evolve(&tournament, options, threads(1), |_| {}).unwrap();
    assert_eq!((evolution.history.len(), evolution.history[59].leader), (60, evolution.survivors[0]));
    let (legal, survivors) =
        (all_lineups(&tournament), evolution.survivors.iter().map(|s| s.lineup).collect::<Vec<_>>());
    assert_eq!(survivors.iter().filter(|lineup| legal.binary_search(lineup).is_ok()).collect::<HashSet<_>>().len(), 40);
    assert!(evolution.survivors.iter().any(|survivor| survivor.parent.is_some()));

    let founders =
        evolve(&tournament, EvolveOptions { generations: 1, ..options }, threads(1), |_| {}).unwrap().survivors;
    let founders: Vec<_> = founders.iter().map(|founder| (founder.lineup, 1.0 / 40.0)).collect();
    let points = Afresh::scores(tournament.rules(), &survivors, &founders).iter().sum::<f64>() / 40.0;
    assert!(points > 1.2, "{points}");
    assert_eq!(evolution, evolve(&tournament, options, threads(3), |_| {}).unwrap());
    assert_ne!(evolution, evolve(&tournament, EvolveOptions { seed: 5, ..options }, threads(1), |_| {}).unwrap());
}

#[test]
fn evolution_plays_the_clubs_too_and_fits_into_a_tiny_space() {
    let tournament = with(Overrides { wp: Some(5), ..clubs(&[[1, 0, 1, 1, 1], [0, 0, 1, 1, 3]]) });
    let survivors =
        evolve(&tournament, EvolveOptions { generations: 1, ..EvolveOptions::default() }, threads(1), |_| {})
            .unwrap()
            .survivors;
    assert_eq!(survivors.len(), 8);
    let field: Vec<_> = survivors.iter().map(|survivor| (survivor.lineup, 1.0)).chain(field_of(&tournament)).collect();
    let with_itself = Afresh::scores(tournament.rules(), &[survivors[0].lineup], &field)[0];
    assert!((survivors[0].points - (with_itself - 1.0) / 9.0).abs() < 1e-12);
    assert_eq!(evolve(&with(wp(3)), EvolveOptions::default(), threads(1), |_| {}).unwrap().survivors[0].points, 1.0);
}

#[test]
fn a_stopped_search_returns_its_best_so_far() {
    let (tournament, stop) = (example(Overrides::default()), AtomicBool::new(false));
    let control = Control { threads: 1, stop: &stop };
    let best = best_replies(&tournament, 3, control, |_| stop.store(true, Relaxed)).unwrap();
    assert_eq!((best.stopped, best.lineups.len()), (true, 3));
    assert_eq!(solve(&tournament, control, |_| {}).map(|mix| (mix.stopped, mix.exploitability)), Ok((true, 1.0)));

    stop.store(false, Relaxed);
    let mix = solve(&tournament, control, |step| stop.store(step.iteration == 2, Relaxed)).unwrap();
    let field: Vec<_> = mix.shares.iter().map(|share| (share.lineup, share.weight)).collect();
    let best_reply = highest(&Afresh::scores(tournament.rules(), &all_lineups(&tournament), &field));
    assert!(mix.stopped && (best_reply - 1.0 - mix.exploitability).abs() < 1e-12);

    stop.store(false, Relaxed);
    let evolution =
        evolve(&tournament, EvolveOptions::default(), control, |step| stop.store(step.generation == 3, Relaxed))
            .unwrap();
    assert_eq!((evolution.stopped, evolution.history.len(), evolution.survivors.len()), (true, 3, 100));
}

#[test]
fn impossible_and_oversized_searches_are_refused() {
    let best = |tournament, top| best_replies(&tournament, top, threads(1), |_| {}).unwrap_err();
    let mix = |rules| solve(&with(rules), threads(1), |_| {}).unwrap_err();
    let evolved = |population, generations| {
        evolve(&with(wp(90)), EvolveOptions { seed: 0, population, generations }, threads(1), |_| {}).unwrap_err()
    };
    for (Error { kind, place, .. }, expected) in [
        (best(with(wp(90)), 1), (BadInput, "clubs")),
        (best(example(wp(90)), 0), (BadInput, "top")),
        (best(example(wp(0)), 1), (BadInput, "rules.wp")),
        (best(with(Overrides { wp: Some(1500), ..clubs(&vec![[0; 5]; 5000]) }), 1), (TooLarge, "rules.wp")),
        (mix(wp(1)), (BadInput, "rules.wp")),
        (mix(Overrides { wp_per_level: Some(1), ..wp(1500) }), (TooLarge, "rules.wp")),
        (evolved(1, 1), (BadInput, "population")),
        (evolved(2, u64::MAX), (TooLarge, "generations")),
    ] {
        assert_eq!((kind, place.to_string().as_str()), expected);
    }
}
