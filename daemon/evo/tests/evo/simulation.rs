use std::sync::atomic::{AtomicBool, Ordering};

use spielwerk_evo::{Control, Overrides, Table, exact_table, limits, simulate};

use crate::support::{Afresh, die_by_die, random_field, threads};
use crate::{clubs, example, with, wp};

fn rounds(rounds: u64, report_every: u64, rest: Overrides) -> Overrides {
    Overrides { rounds: Some(rounds), report_every: Some(report_every), ..rest }
}

/// Goals for, goals against and points, in the file's order.
fn by_club(mut table: Table) -> Vec<[f64; 3]> {
    table.rows.sort_by_key(|row| row.club);
    table.rows.iter().map(|row| [row.goals.unwrap()[0], row.goals.unwrap()[1], row.points[0]]).collect()
}

fn mean_and_its_variance(sample: &[f64]) -> (f64, f64) {
    let n = sample.len() as f64;
    let mean = sample.iter().sum::<f64>() / n;
    (mean, sample.iter().map(|x| (x - mean).powi(2)).sum::<f64>() / (n * (n - 1.0)))
}

/// Compares means, variances and covariances, so goals and points must also hang together as they do with dice.
#[test]
fn blocks_are_distributed_like_dice_and_centred_on_the_exact_table() {
    const RUNS: u64 = 3000;
    let field = [[10, 10, 30, 30, 10], [0, 10, 18, 18, 54], [0, 0, 39, 38, 13], [2, 1, 20, 25, 40]];
    for (total, every) in [(1, 0), (300, 0), (25, 10)] {
        let tournament = with(rounds(total, every, clubs(&field)));
        let exact = by_club(exact_table(&tournament, threads(1), |_| {})).concat();
        let luck =
            |table: Vec<[f64; 3]>| table.concat().iter().zip(&exact).map(|(x, mean)| x - mean).collect::<Vec<_>>();
        let blocks: Vec<_> =
            (0..RUNS).map(|seed| luck(by_club(simulate(&tournament, seed, threads(1), |_| {}, |_| {})))).collect();
        let thrown = |seed| die_by_die(&tournament, seed).iter().map(|club| club.map(|n| n as f64)).collect();
        let dice: Vec<_> = (0..RUNS).map(thrown).map(luck).collect();
        for i in 0..exact.len() {
            for runs in [&blocks, &dice] {
                let (mean, variance) = mean_and_its_variance(&runs.iter().map(|run| run[i]).collect::<Vec<_>>());
                assert!(mean.abs() <= 4.5 * variance.sqrt(), "{total} rounds: figure {i} is off by {mean}");
            }
            for j in 0..=i {
                let [a, b] = [&blocks, &dice]
                    .map(|runs| mean_and_its_variance(&runs.iter().map(|run| run[i] * run[j]).collect::<Vec<_>>()));
                assert!(
                    (a.0 - b.0).abs() <= 4.5 * (a.1 + b.1).sqrt(),
                    "{total} rounds: covariance {i}, {j}: {a:?}, {b:?}"
                );
            }
        }
    }
}

#[test]
fn a_billion_rounds_of_1000_wp_come_close_to_the_exact_table() {
    let tournament = random_field(12, rounds(limits::ROUNDS, 0, wp(1000)));
    let played = by_club(simulate(&tournament, 3, threads(1), |_| {}, |_| {}));
    for (played, exact) in
        played.concat().into_iter().zip(by_club(exact_table(&tournament, threads(1), |_| {})).concat())
    {
        assert!((played - exact).abs() <= 5.0 * (2.0 * exact).sqrt(), "{played} for {exact}");
    }
}

#[test]
fn the_exact_table_sums_the_odds() {
    let tournament = example(Overrides::default());
    for row in exact_table(&tournament, threads(1), |_| {}).rows {
        let points = tournament
            .clubs()
            .iter()
            .map(|club| Afresh::default().points(tournament.rules(), row.lineup.unwrap(), club.lineup));
        assert!((row.points[0] - 10_000.0 * (points.sum::<f64>() - 1.0)).abs() < 1e-6);
        assert!((row.points[0] + row.points[1] - 340_000.0).abs() < 1e-6);
    }
}

#[test]
fn threads_do_not_change_a_table() {
    let tournament = random_field(70, rounds(1000, 300, wp(90)));
    let tables =
        |n| (simulate(&tournament, 5, threads(n), |_| {}, |_| {}), exact_table(&tournament, threads(n), |_| {}));
    for n in [0, 2, 7] {
        assert_eq!(tables(n), tables(1));
    }
    assert_ne!(simulate(&tournament, 6, threads(1), |_| {}, |_| {}).rows, tables(1).0.rows);
}

/// Published tables name their seed: these figures must never change.
#[test]
fn a_seed_keeps_its_table() {
    let field = [[10, 10, 30, 10, 10], [0, 10, 14, 14, 42], [3, 1, 300, 400, 290], [0, 2, 290, 390, 316]];
    let table =
        |total, every| by_club(simulate(&with(rounds(total, every, clubs(&field))), 1999, threads(1), |_| {}, |_| {}));
    assert_eq!(
        table(10_000, 1000),
        [
            [0.0, 1008986.0, 5986.0],
            [4863.0, 3552982.0, 14014.0],
            [2283261.0, 110111.0, 40012.0],
            [2427407.0, 43452.0, 59988.0]
        ]
    );
    assert_eq!(
        table(limits::ROUNDS, 0),
        [
            [0.0, 100857265760.0, 606264911.0],
            [476196607.0, 355333163885.0, 1393735089.0],
            [228333338942.0, 10999971793.0, 4000873828.0],
            [242714229303.0, 4333363414.0, 5999126172.0]
        ]
    );
}

#[test]
fn ties_go_by_goal_difference_then_goals_then_file_order() {
    let order = |field: &[[u32; 5]]| {
        let tournament = with(rounds(1, 0, clubs(field)));
        let table = simulate(&tournament, 0, threads(1), |_| {}, |_| {});
        assert_eq!(table.rows, exact_table(&tournament, threads(1), |_| {}).rows);
        table.rows.iter().map(|row| row.club).collect::<Vec<_>>()
    };
    // With no keeper and no sweeper, every chance is a goal; the last club's keeper stops them all.
    assert_eq!(order(&[[0, 0, 0, 0, 2], [0, 0, 0, 4, 0], [0, 0, 0, 4, 0]]), [0, 1, 2]);
    assert_eq!(order(&[[0, 0, 0, 4, 0], [0, 0, 0, 0, 2], [0, 0, 0, 4, 0]]), [1, 0, 2]);
    assert_eq!(order(&[[0, 0, 0, 0, 2], [0, 0, 0, 4, 0], [14, 0, 0, 4, 0]]), [2, 1, 0]);
}

#[test]
fn reports_show_the_top_20_and_a_stop_keeps_the_last_one() {
    let tournament = random_field(25, rounds(35, 10, wp(90)));
    let mut reports = Vec::new();
    let table = simulate(&tournament, 1, threads(1), |report| reports.push(report.clone()), |_| {});
    assert_eq!(
        reports.iter().map(|report| (report.rounds, report.rows.len())).collect::<Vec<_>>(),
        [(10, 20), (20, 20), (30, 20)]
    );
    assert_eq!((table.rounds, table.stopped), (35, false));
    assert!(table.rows.iter().all(|row| row.points[0] + row.points[1] == 2.0 * 35.0 * 24.0));

    let stop = AtomicBool::new(false);
    let control = Control { threads: 2, stop: &stop };
    let table = simulate(&tournament, 1, control, |report| stop.store(report.rounds == 20, Ordering::Relaxed), |_| {});
    assert_eq!((table.rounds, table.stopped, table.rows.len()), (20, true, 25));
    assert_eq!(table.rows[..20], reports[1].rows);
    let exact = exact_table(&tournament, control, |_| {});
    assert_eq!((exact.rounds, exact.stopped, exact.rows[0].points), (0, true, [0.0; 2]));
}

#[test]
fn one_club_and_no_club_get_a_table_and_a_warning() {
    for field in [&[][..], &[[0, 0, 30, 30, 30]]] {
        let tournament = with(clubs(field));
        assert!(tournament.warnings()[0].message.ends_with("so a round has no match"));
        for table in
            [simulate(&tournament, 0, threads(2), |_| {}, |_| {}), exact_table(&tournament, threads(2), |_| {})]
        {
            assert_eq!((table.stopped, by_club(table)), (false, vec![[0.0; 3]; field.len()]));
        }
    }
}
