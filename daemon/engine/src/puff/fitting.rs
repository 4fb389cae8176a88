//! Where the weights of [`Fitted`] come from: temporal-difference learning in self-play, from all zeros.
//!
//! After a change to the inputs or the classic values, this rewrites them, and fails once to say so:
//! `cargo test --release -p spielwerk-engine fitting -- --ignored`

use spielwerk_games::{
    Color, Game, Rng,
    options::settings,
    puff::{BACKGAMMON, Move, PUFF, Phase, Position, Puff, Variant},
};

use super::{
    chances::{Chances, Evaluator},
    expectimax::{Expectimax, Meter},
    fitted::{Fitted, INPUTS},
    stakes::Stakes,
    values::Values,
};
use crate::{Control, Limits, Task};

const GAMES: u32 = 60_000;

/// Moves the chances of a position towards those after its throw and play.
fn learn(fitted: &mut Fitted, game: &Puff, position: &Position, Chances { wins, losses }: Chances, rate: f32) {
    let board = position.board();
    let inputs = fitted.inputs(game, board);
    let odds = fitted.odds(board, &inputs, true);
    let cases =
        [(wins[0], 1.0), (wins[1], wins[0]), (wins[2], wins[1]), (losses[1], losses[0]), (losses[2], losses[1])];
    let rows = &mut fitted.weights[usize::from(board.has_contact())];
    let size: f32 = inputs.iter().map(|input| input * input).sum();
    for ((row, odds), (event, given)) in rows.iter_mut().zip(odds).zip(cases).filter(|((_, odds), _)| *odds > 0.0) {
        let step = rate * (event as f32 - given as f32 * odds) / size.sqrt();
        row.iter_mut().zip(inputs).for_each(|(weight, input)| *weight += step * input);
    }
}

fn fit(variant: Variant) -> Fitted {
    let family = if variant == Variant::Puff { PUFF } else { BACKGAMMON };
    // It plays for the game's usual stakes, but learns about gammons in either game.
    let tables = [settings([]), settings([("gammons", true.into())])].map(|rules| (family.open)(&rules, None).unwrap());
    let [usual, game] = [0, 1].map(|index| tables[index].typed::<Puff>().game());
    let prices = Stakes::new(usual, &usual.start(), Color::White, &Default::default()).prices();
    let control = Control::default();
    let task = Task { limits: Limits::default(), control: &control, moves: &[], multipv: 1, threads: 1, seed: 0 };
    let meter = Meter::new(&task);

    let mut fitted = Fitted { values: Values::tuned(variant), weights: [[[0.0; INPUTS]; 5]; 2] };
    for number in 0..GAMES {
        let left = (GAMES - number) as f32 / GAMES as f32;
        let (mut rng, mut position) = (Rng::new(1, number.into()), game.start().before_throw());
        while position.phase() != Phase::Lost {
            let throws: Vec<_> = game.throws(position.viewer()).collect();
            let (dice, _) = throws[rng.weighted(throws.iter().map(|&(_, probability)| probability))];
            let thrown = game.play(&position, &Move::Throw(dice));
            let next = Expectimax::new(game, &fitted, prices, &meter).play_out_dice(thrown).unwrap().0;
            let target = fitted.for_white(game, &next).turned_for(position.viewer());
            learn(&mut fitted, game, &position, target, 0.002 + 0.3 * left * left);
            position = next;
        }
    }
    fitted
}

#[test]
#[ignore = "it plays 120,000 games"]
fn the_shipped_weights_are_those_of_self_play() {
    let is_stale = [Variant::Puff, Variant::Backgammon].map(|variant| {
        let rounded = |row: [f32; INPUTS]| row.map(|weight| (weight * 1e4).round() / 1e4 + 0.0).to_vec();
        let weights = fit(variant).weights.map(|rows| rows.map(rounded));
        let text = serde_json::to_string(&weights).unwrap().replace("],", "],\n") + "\n";
        let path = format!("{}/src/puff/fitted/{}.json", env!("CARGO_MANIFEST_DIR"), variant.name());
        let is_stale = std::fs::read_to_string(&path).unwrap() != text;
        if is_stale {
            std::fs::write(path, text).unwrap();
        }
        is_stale
    });
    assert_eq!(is_stale, [false; 2], "the weights were out of date, and have been rewritten");
}
