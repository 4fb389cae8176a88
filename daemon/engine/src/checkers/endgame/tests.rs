use spielwerk_games::{
    Color, Game, Rng,
    checkers::{Checkers, Custom},
};

use super::*;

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

fn plies<B: Board>(board: B, position: &Position<B::Word>) -> Option<u32> {
    match recall(board, None, position).unwrap() {
        Known::Draw => None,
        Known::EndsIn(plies) => Some(plies),
    }
}

fn random_position(geometry: &Geometry, rng: &mut Rng) -> Position<u64> {
    let (mut sides, mut kings, count) = ([0, 0], 0, 2 + rng.below(3));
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
        let (geometry, game, mut rng) = (Geometry::new(order), Checkers::new(Custom::new(order)), Rng::new(1, 0));
        let mut short_ones = 0;
        for number in 0..20_000 {
            let (position, mut moves) = (random_position(&geometry, &mut rng), Vec::new());
            let told = plies(geometry.board, &position);
            game.generate(&position, &mut moves).unwrap();
            let replies = moves.iter().map(|mv| plies(geometry.board, &game.play(&position, mv)));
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

#[test]
fn the_embedded_tables_are_what_solving_gives() {
    let (mut solved, embedded) = (Tables::none(), Tables::built_in());
    let census = solved.solve_next(2, &drop);
    // Chinook's counts for two, three and four pieces, less the positions in which one side has none.
    assert_eq!(census.wins + census.draws + census.losses, 3_488 + 196_032 + 6_209_316);
    assert_eq!(census.longest, 109);
    for material in Material::all(2..=BUILT_IN) {
        let unpacked = file::unpack(embedded.slices[material.number()].packed, solved.geometry.size(material));
        assert!(unpacked.as_ref().ok() == solved.slices[material.number()].values.get(), "{material:?}");
    }
}

#[test]
fn a_file_is_taken_whole_or_not_at_all() {
    let mut solved = Tables::empty(3);
    solved.solve_next(1, &drop);
    let (file, mut read) = (solved.latest_file(), Tables::empty(3));
    assert_eq!(read.add_file(&file[..file.len() - 9]).unwrap_err().to_string(), "it is cut short");
    let mismatch = Tables::none().add_file(&file).unwrap_err().to_string();
    assert_eq!(mismatch, "it holds the tables of 4 pieces for order 3, not those of 4 for order 4");
    assert_eq!((read.pieces(), read.add_file(&file)), (1, Ok(())));
    assert!(read.slices.iter().zip(&solved.slices).all(|(read, solved)| read.values == solved.values));
}
