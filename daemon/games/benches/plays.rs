//! Backgammon plays a second, beside the `bkgm` crate: all 21 throws in the contact positions of random games.
//!
//! `cargo bench -p spielwerk-games --features bench-peer`

use std::{collections::HashSet, hint::black_box};

use bkgm::{ClassicRules, dice::ALL_21, legal_positions_with};
use cpu_time::ThreadTime;
use spielwerk_games::{
    Game, Rng,
    options::Settings,
    puff::{BACKGAMMON, BAR, Move, Phase, Position, Puff},
};

/// `bkgm` returns a new list for every throw, so it gets the allocator that its own benchmarks use.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const POSITIONS: usize = 5_000;
const ROUNDS: usize = 15;

fn contact_positions(game: &Puff) -> Vec<Position> {
    let (mut rng, mut positions, mut position, mut moves) = (Rng::new(1, 0), Vec::new(), game.start(), Vec::new());
    while positions.len() < POSITIONS {
        moves.clear();
        game.generate(&position, &mut moves).unwrap();
        let drawn = match game.is_chance(&position) {
            true => rng.weighted(moves.iter().map(|mv| game.probability(&position, mv))),
            false => rng.below(moves.len()),
        };
        position = game.play(&position, &moves[drawn]);
        if !position.board().has_contact() {
            position = game.start();
        } else if position.phase() == Phase::Throw {
            positions.push(position);
        }
    }
    positions
}

fn for_bkgm(position: &Position) -> bkgm::Position<15> {
    let board = position.board();
    let mut points = [0; 26];
    board.own.stacks().for_each(|(point, count)| points[usize::from(point)] = count as i8);
    board.other.stacks().for_each(|(point, count)| points[usize::from(BAR - point)] = -(count as i8));
    points.try_into().unwrap()
}

/// Each play holds the board that it leaves, as each of `bkgm`'s does.
fn our_plays(game: &Puff, positions: &[Position]) -> usize {
    let (mut moves, mut plays) = (Vec::new(), 0);
    for position in positions {
        for (dice, _) in game.throws(position.viewer()) {
            moves.clear();
            game.generate(&game.play(position, &Move::Throw(dice)), &mut moves).unwrap();
            plays += black_box(&moves).len();
        }
    }
    plays
}

fn their_plays(positions: &[bkgm::Position<15>]) -> usize {
    let plays = |position, dice| black_box(legal_positions_with::<ClassicRules, 15>(position, &dice)).len();
    positions.iter().flat_map(|&position| ALL_21.map(|(dice, _)| plays(position, dice))).sum()
}

/// `bkgm` lists a few plays twice, and is credited with both above.
fn distinct_plays(positions: &[bkgm::Position<15>]) -> usize {
    let plays =
        |position, dice| HashSet::<_>::from_iter(legal_positions_with::<ClassicRules, 15>(position, &dice)).len();
    positions.iter().flat_map(|&position| ALL_21.map(|(dice, _)| plays(position, dice))).sum()
}

fn main() {
    let state = (BACKGAMMON.open)(&Settings::new(), None).unwrap();
    let game = state.typed::<Puff>().game();
    let ours = contact_positions(game);
    let theirs: Vec<_> = ours.iter().map(for_bkgm).collect();
    let generators: [(&str, &dyn Fn() -> usize); 2] =
        [("spielwerk", &|| our_plays(game, &ours)), ("bkgm", &|| their_plays(&theirs))];
    let mut best = [(0, 0.0f64); 2];
    for _ in 0..ROUNDS {
        for ((_, generate), best) in generators.iter().zip(&mut best) {
            let start = ThreadTime::now();
            let plays = generate();
            *best = (plays, best.1.max(plays as f64 / start.elapsed().as_secs_f64()));
        }
    }
    for ((name, _), (plays, rate)) in generators.iter().zip(best) {
        println!("{name:<10} {plays} plays, {:.1} million a CPU second", rate / 1e6);
    }
    println!("ratio      {:.2}", best[0].1 / best[1].1);
    assert_eq!(best[0].0, distinct_plays(&theirs), "the two generators disagree");
}
