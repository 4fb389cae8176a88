//! Duell against a naive twin, and its records.

mod naive;
mod records;

use proptest::{prelude::*, test_runner::RngSeed};
use spielwerk_games::{Game, Rng, duell, options::settings};

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn every_rule_set_moves_like_the_naive_rules(ranks in 8..=9i32, king_captures: bool, any_die: bool, seed: u64) {
        let goal = if any_die { "any" } else { "king" };
        let rules = settings([("ranks", ranks.into()), ("king_captures", king_captures.into()), ("goal", goal.into())]);
        let (mut state, mut rng) = ((duell::FAMILY.open)(&rules, None).unwrap(), Rng::new(seed, 0));
        while state.ply() < 90 {
            let board = naive::Board::read(&state.position(), ranks, king_captures, any_die);
            let (mut ours, mut theirs): (Vec<_>, Vec<_>) = (
                (0..state.move_count()).map(|index| (state.move_text(index), state.position_after(index))).collect(),
                board.moves().into_iter().map(|(text, after)| (text, after.text())).collect(),
            );
            ours.sort();
            theirs.sort();
            prop_assert_eq!(&ours, &theirs);
            if ours.is_empty() {
                break;
            }
            // What the search asks of a position is also what its moves show.
            let typed = state.typed::<duell::Duell>();
            let (game, position, mut captures) = (typed.game(), typed.current(), Vec::new());
            game.generate_captures(position, &mut captures);
            prop_assert_eq!(captures.len(), ours.iter().filter(|(text, _)| text.contains('x')).count());
            prop_assert_eq!(game.count_moves(position, &mut Vec::new()), Ok(ours.len()));
            prop_assert_eq!(game.can_win(position, position.side()), board.moves().iter().any(|(_, after)| after.is_decided()));
            state.play(state.random_move(&mut rng)).unwrap();
        }
    }
}
