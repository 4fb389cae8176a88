use spielwerk_games::{
    Color, Game, Rng,
    checkers::{Board, Checkers, Custom, Position, Variant, Word},
};

use super::{Tables, index::Geometry, level::Check};
use crate::alphabeta::Known;

/// The plies to the end if they are `depth` at most, by trying every line.
fn plain_search<B: Board>(game: &Checkers<B>, position: &Position<B::Word>, depth: u32) -> Option<u32> {
    let mut moves = Vec::new();
    game.generate(position, &mut moves).unwrap();
    if moves.is_empty() || depth == 0 {
        return moves.is_empty().then_some(0);
    }
    best_of(moves.iter().map(|mv| plain_search(game, &game.play(position, mv), depth - 1)))
}

fn best_of(replies: impl Iterator<Item = Option<u32>>) -> Option<u32> {
    let replies: Vec<_> = replies.collect();
    let win = replies.iter().flatten().filter(|plies| *plies % 2 == 0).min().copied();
    win.or_else(|| replies.iter().try_fold(0, |longest, plies| Some(longest.max((*plies)?)))).map(|plies| plies + 1)
}

fn known(tables: &Tables, position: &Position<u64>, plies_left: i32) -> Known {
    tables.probe(position, plies_left).unwrap().unwrap()
}

/// The distance to mate.
fn plies(tables: &Tables, position: &Position<u64>) -> Option<u32> {
    match known(tables, position, i32::MAX) {
        Known::Mate { plies } => Some(plies.into()),
        _ => None,
    }
}

fn random_position(geometry: &Geometry, most: usize, rng: &mut Rng) -> Position<u64> {
    let (mut sides, mut kings, count) = ([0, 0], 0, 2 + rng.below(most - 1));
    for piece in 0..count {
        let (side, is_king) = (if piece < 2 { piece } else { rng.below(2) }, rng.below(2) == 0);
        let allowed = if is_king { geometry.board.squares() } else { [geometry.black_men, geometry.white_men][side] };
        let free: Vec<u32> = (allowed & !(sides[0] | sides[1])).bits().collect();
        let square = 1 << free[rng.below(free.len())];
        sides[side] |= square;
        kings |= if is_king { square } else { 0 };
    }
    let position = Position::new(Color::Black, sides[0], sides[1], kings);
    if rng.below(2) == 0 { position } else { position.passed() }
}

#[test]
fn tables_agree_with_a_plain_search_and_with_their_own_next_ply() {
    for (order, depth) in [(2, 13), (4, 7)] {
        let (geometry, game, mut rng) =
            (Geometry::new(Variant::English, order), Checkers::new(Custom::new(order)), Rng::new(1, 0));
        let (tables, mut short_ones) = (Tables::of_order(order).unwrap(), 0);
        for number in 0..20_000 {
            let (position, mut moves) = (random_position(&geometry, 4, &mut rng), Vec::new());
            let told = plies(&tables, &position);
            game.generate(&position, &mut moves).unwrap();
            let replies = moves.iter().map(|mv| plies(&tables, &game.play(&position, mv)));
            assert_eq!(told, if moves.is_empty() { Some(0) } else { best_of(replies) }, "{position:?}");
            if number < 600 {
                let found = plain_search(&game, &position, depth);
                assert_eq!(told.filter(|plies| *plies <= depth), found, "{position:?}");
                short_ones += u32::from(found.is_some());
            }
        }
        assert!(short_ones > 50, "{short_ones}");
    }
}

/// The result for the mover, as 1, 0 or -1.
fn result(tables: &Tables, position: &Position<u64>, plies_left: i32) -> i32 {
    match known(tables, position, plies_left) {
        Known::Mate { plies } | Known::Decided { plies, .. } => 2 * i32::from(plies % 2) - 1,
        Known::Draw => 0,
        Known::Unsure { .. } => panic!("{position:?}"),
    }
}

/// If each result follows from those a ply later, all are right. Under a limit of 12, many wins are cursed.
#[test]
fn results_follow_the_limit_on_plies_without_progress() {
    let mut hurried = Tables::empty(Variant::English, 3);
    for _ in 4..=5 {
        hurried.add(Box::new(hurried.solve_next_under(12, 2, &drop).0), Check::AtOnce).unwrap();
    }
    for (tables, most, limit) in [(hurried, 5, 12), (Tables::built_in(), 4, 80)] {
        let (game, mut rng, mut seen) = (Checkers::new(tables.geometry.board), Rng::new(2, 0), [0; 2]);
        for _ in 0..60_000 {
            let (position, mut moves) = (random_position(&tables.geometry, most, &mut rng), Vec::new());
            let left = limit.min(rng.below(limit as usize + 4) as i32);
            game.generate(&position, &mut moves).unwrap();
            let after = |mv| {
                -result(
                    &tables,
                    &game.play(&position, mv),
                    if game.makes_progress(&position, mv) { limit } else { left - 1 },
                )
            };
            let expected = if left == 0 && !moves.is_empty() { 0 } else { moves.iter().map(after).max().unwrap_or(-1) };
            assert_eq!(result(&tables, &position, left), expected, "{position:?} with {left} plies left");
            seen[0] += u32::from(expected == 0 && plies(&tables, &position).is_some());
            seen[1] += u32::from(matches!(known(&tables, &position, left), Known::Decided { .. }));
        }
        assert!(seen.iter().all(|&count| count > 300), "{seen:?}");
    }
}

/// The same with flying kings and the limits of their endings, along random games so that the counts run out.
#[test]
fn international_results_follow_from_those_a_ply_later() {
    let mut tables = Tables::empty(Variant::International, 3);
    for _ in 4..=5 {
        tables.add(Box::new(tables.solve_next(2, &drop).0), Check::AtOnce).unwrap();
    }
    let (game, mut rng, mut late_wins) = (tables.geometry.game(), Rng::new(6, 0), 0);
    let verdict = |position: &Position<u64>| result(&tables, position, game.plies_left(position).unwrap().into());
    for _ in 0..20_000 {
        let mut position = random_position(&tables.geometry, 5, &mut rng);
        loop {
            let mut moves = Vec::new();
            game.generate(&position, &mut moves).unwrap();
            let at_the_end = || -i32::from(game.outcome(&position).winner.is_some());
            let best = moves.iter().map(|mv| -verdict(&game.play(&position, mv))).max();
            assert_eq!(verdict(&position), best.unwrap_or_else(at_the_end), "{position:?}");
            late_wins += u32::from(verdict(&position) != verdict(&game.without_past(&position)));
            // Neither side gives anything away, but the winner is in no hurry.
            let unhurried = |mv: &_| -verdict(&game.without_past(&game.play(&position, mv)));
            let kept = moves.iter().map(unhurried).max();
            moves.retain(|mv| Some(unhurried(mv)) == kept);
            let Some(mv) = moves.get(rng.below(moves.len())) else { break };
            position = game.play(&position, mv);
        }
    }
    assert!(late_wins > 20, "{late_wins}");
}

fn assert_same_answers(one: &Tables, other: &Tables, plies_left: i32) {
    let mut rng = Rng::new(3, 0);
    for position in (0..100_000).map(|_| random_position(&one.geometry, 4, &mut rng)) {
        assert_eq!(known(one, &position, plies_left), known(other, &position, plies_left), "{position:?}");
    }
}

#[test]
fn the_embedded_tables_are_what_solving_gives() {
    let mut solved = Tables::none(Variant::English);
    let (file, census) = solved.solve_next(2, &drop);
    // Chinook's counts for two, three and four pieces, less the positions in which one side has none.
    assert_eq!(census.wins + census.draws + census.losses, 3_488 + 196_032 + 6_209_316);
    assert_eq!(census.longest, 109);
    solved.add(Box::new(file), Check::AtOnce).unwrap();
    [10, 80].into_iter().for_each(|plies_left| assert_same_answers(&solved, &Tables::built_in(), plies_left));
}

#[test]
fn a_file_of_the_first_format_gives_every_distance_to_mate_and_claims_no_late_win() {
    let (mut old, mut rng) = (Tables::none(Variant::English), Rng::new(4, 0));
    old.add_file(concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/fixtures/checkers-4-1.tables").as_ref(), 0).unwrap();
    assert_same_answers(&old, &Tables::built_in(), i32::MAX);
    let mut positions = std::iter::repeat_with(|| random_position(&old.geometry, 4, &mut rng));
    let long = positions.find(|position| plies(&old, position) == Some(31)).unwrap();
    assert_eq!(
        [known(&old, &long, 31), known(&old, &long, 30)],
        [Known::Mate { plies: 31 }, Known::Unsure { plies: 31 }]
    );
}

#[test]
fn a_file_is_taken_whole_or_not_at_all() {
    let (mut read, file) =
        (Tables::empty(Variant::English, 3), Tables::empty(Variant::English, 3).solve_next(1, &drop).0);
    for check in [Check::AtOnce, Check::WhenRead] {
        assert_eq!(
            read.add(Box::new(file[..file.len() - 9].to_vec()), check).unwrap_err().to_string(),
            "it is cut short"
        );
        let mismatch = Tables::none(Variant::English).add(Box::new(file.clone()), check).unwrap_err().to_string();
        assert_eq!(mismatch, "it holds the tables of 4 pieces for order 3, not those of 4 for order 4");
        let mismatch = Tables::empty(Variant::International, 3).add(Box::new(file.clone()), check).unwrap_err();
        assert_eq!(mismatch.to_string(), "it holds the tables of another variant");
    }
    let mut damaged = file.clone();
    damaged[file.len() / 2] ^= 1;
    assert!(read.add(Box::new(damaged.clone()), Check::AtOnce).is_err());
    assert_eq!((read.next_pieces(), read.add(Box::new(damaged), Check::WhenRead)), (4, Ok(())));
    let mut rng = Rng::new(5, 0);
    assert!((0..100_000).any(|_| read.probe(&random_position(&read.geometry, 4, &mut rng), 5).is_err()));
}
