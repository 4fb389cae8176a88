//! The stated error rates, by simulation. The games are made up, and go through the tally as real ones do.

use spielwerk_arena::{Contest, GameLog, Luck, PairResult, Plan, Score, Tally, plan, statistics::ratings};
use spielwerk_games::Rng;
use spielwerk_protocol::{Match, SprtModel, make};
use spielwerk_resources::Resources;

/// The chances of a loss and of a draw, for a bot that is as strong as its opponent and for one that is 100 Elo stronger.
const EQUAL: [f64; 2] = [0.25, 0.5];
const STRONGER: [f64; 2] = [0.11, 0.5];

fn two_bots(sprt: Option<[f64; 2]>) -> Plan {
    let request = make!(Match { game: "checkers".into(), sprt, sprt_model: sprt.map(|_| SprtModel::Logistic) });
    plan(&request, vec!["classic".parse().unwrap(), "random".parse().unwrap()], &Resources::default()).unwrap().0
}

fn result(rng: &mut Rng, [loss, draw]: [f64; 2]) -> i64 {
    rng.weighted([loss, draw, 1.0 - loss - draw]) as i64 - 1
}

/// A match between deterministic bots: each opening of the book has its two games, and they come again and again.
/// Without a book every game is a new one.
fn simulate(plan: &Plan, book: Option<u64>, chances: [f64; 2], seed: u64) -> Tally {
    let (mut tally, position) = (Tally::new(plan), plan.open(None).unwrap().position());
    while !tally.is_complete() {
        let opening = book.map_or(tally.pairs(), |size| tally.pairs() % size);
        let mut rng = Rng::new(seed, opening);
        let contests = [1, -1].map(|colour| {
            let game = GameLog { position: position.clone(), moves: vec![opening.to_string()], ..GameLog::default() };
            Contest { points: colour * result(&mut rng, chances), games: vec![game], ..Contest::default() }
        });
        tally.add([0, 1], &PairResult { pair: tally.pairs(), contests }).unwrap();
    }
    tally
}

fn share(runs: u64, holds: impl Fn(u64) -> bool) -> f64 {
    (0..runs).filter(|&run| holds(run)).count() as f64 / runs as f64
}

#[test]
fn an_sprt_errs_no_more_often_than_it_says_with_any_book() {
    let plan = two_bots(Some([0.0, 100.0]));
    for book in [Some(1), Some(5), Some(150), None] {
        let verdicts = |chances, verdict| {
            share(500, |seed| simulate(&plan, book, chances, seed).sprt().unwrap().passed == Some(verdict))
        };
        let (false_passes, false_fails) = (verdicts(EQUAL, true), verdicts(STRONGER, false));
        println!("book {book:?}: {false_passes} false passes, {false_fails} false fails");
        // 5 % and two standard errors of this simulation.
        assert!(false_passes < 0.07 && false_fails < 0.07, "{book:?}: {false_passes}, {false_fails}");
        assert!(book < Some(150) && book.is_some() || verdicts(STRONGER, true) > 0.9);
    }
}

#[test]
fn elo_intervals_cover_the_truth_with_any_book() {
    for (book, games) in [(Some(1), 100), (Some(5), 100), (Some(150), 600), (None, 2), (None, 10), (None, 100)] {
        let plan = Plan { games: Some(games), ..two_bots(None) };
        for (chances, elo) in [(EQUAL, 0.0), (STRONGER, 100.0)] {
            let covered = share(500, |seed| {
                let estimate = simulate(&plan, book, chances, seed).totals()[0].estimate();
                (estimate.elo - elo).abs() <= estimate.elo_error
            });
            println!("book {book:?}, {games} games, {elo} Elo: {covered} covered");
            assert!(covered > 0.93, "{book:?}, {games} games, {elo} Elo: {covered}");
        }
    }
}

#[test]
fn intervals_of_points_cover_the_truth_at_every_size() {
    // Wins in backgammon for money, with gammons and the cube.
    let (points, chances) = ([1, 2, 3, 4, 6, 8, 16], [0.4, 0.41, 0.005, 0.155, 0.005, 0.022, 0.003]);
    let mean: f64 = points.iter().zip(chances).map(|(&points, chance)| points as f64 * chance).sum();
    for (pairs, win) in [1, 2, 5, 20, 100, 1000].into_iter().flat_map(|pairs| [(pairs, 0.5), (pairs, 0.8)]) {
        let covered = share(2000, |seed| {
            let (mut score, mut rng) = (Score::default(), Rng::new(seed, pairs));
            let mut game = || (points[rng.weighted(chances)] * if rng.unit() < win { 1 } else { -1 }, None);
            (0..pairs).for_each(|_| score.add([game(), game()], 0.0));
            let (found, error) = score.points_per_game();
            (found - mean * (2.0 * win - 1.0)).abs() <= error
        });
        println!("{pairs} pairs, {win} won: {covered} covered");
        assert!(covered > 0.94, "{pairs} pairs, {win} won: {covered}");
    }
}

/// A match of a dice game that is a walk between 0 and 1, the first bot's chance. Throws move it fairly, and each
/// mistake of the other bot moves it up a little. Only a noisy measure of each throw is known.
fn simulate_dice(plan: &Plan, advantage: f64, seed: u64) -> Tally {
    let (mut tally, position, mut rng) = (Tally::new(plan), plan.open(None).unwrap().position(), Rng::new(seed, 0));
    while !tally.is_complete() {
        let contests = [1, -1].map(|colour| {
            let (mut chance, mut luck) = (0.5 + 2.0 * advantage * rng.unit(), 0.0);
            for last in [false, false, true] {
                let room = chance.min(1.0 - chance);
                let swing = if last { f64::from(rng.unit() < chance) - chance } else { room * (rng.unit() - 0.5) };
                (chance, luck) = (chance + swing, luck + swing * (0.6 + 0.8 * rng.unit()));
            }
            let game =
                GameLog { position: position.clone(), moves: vec![rng.word().to_string()], ..GameLog::default() };
            let (points, score) = (colour * (2 * chance.round() as i64 - 1), colour as f32 * luck as f32);
            Contest { points, games: vec![game], luck: Some(Luck { score, points: 2.0 * score }), ..Contest::default() }
        });
        tally.add([0, 1], &PairResult { pair: tally.pairs(), contests }).unwrap();
    }
    tally
}

#[test]
fn results_without_the_luck_keep_their_error_rates_on_far_fewer_games() {
    let (advantage, elo) = (0.0431, 30.0);
    for games in [2, 10, 40, 200] {
        let plan = Plan { games: Some(games), ..two_bots(None) };
        let covered = share(1000, |seed| {
            let tally = simulate_dice(&plan, advantage, seed);
            let estimate = tally.totals()[0].estimate();
            (estimate.elo - elo).abs() <= estimate.elo_error
        });
        println!("{games} games without the luck: {covered} covered");
        assert!(covered > 0.935, "{games} games: {covered}");
    }
    let plan = two_bots(Some([0.0, elo]));
    for (advantage, wrong) in [(0.0, true), (advantage, false)] {
        let runs = Vec::from_iter((0..1000).map(|seed| simulate_dice(&plan, advantage, seed)));
        let errors = runs.iter().filter(|run| run.sprt().unwrap().passed == Some(wrong)).count();
        let games = runs.iter().map(|run| 2 * run.pairs()).sum::<u64>() / 1000;
        println!("an advantage of {advantage}: {errors} wrong verdicts in 1000, after {games} games");
        // With the luck left in, this test takes some 700 games.
        assert!(errors < 65 && games < 120, "{errors}, {games}");
    }
}

#[test]
fn a_round_robins_intervals_cover_the_truth_from_the_first_round_on() {
    let elos = [-300.0, -200.0, -120.0, -50.0, 0.0, 0.0, 50.0, 120.0, 200.0, 300.0f64];
    let pairings = Vec::from_iter((0..10).flat_map(|first| (first + 1..10).map(move |second| [first, second])));
    for pairs in [1, 5, 50] {
        let covered = |seed| {
            let mut rng = Rng::new(seed, pairs);
            let mut play = |bots @ [first, second]: [usize; 2]| {
                let (win, mut counts) = (1.0 / (1.0 + 10f64.powf((elos[second] - elos[first]) / 400.0)), [0.0; 5]);
                (0..pairs).for_each(|_| counts[2 * (0..2).filter(|_| rng.unit() < win).count()] += 1.0);
                (bots, counts)
            };
            let found = ratings(10, &Vec::from_iter(pairings.iter().copied().map(&mut play)));
            // The others' average lies a ninth further away than that of all.
            found.iter().zip(elos).filter(|(rating, elo)| (rating.elo - elo * 10.0 / 9.0).abs() <= rating.error).count()
        };
        let covered = (0..300).map(covered).sum::<usize>() as f64 / 3000.0;
        println!("ten bots, {pairs} pairs a pairing: {covered} covered");
        assert!(covered > 0.935 && (pairs < 50 || covered < 0.97), "{pairs} pairs: {covered}");
    }
}
