use std::collections::HashSet;

use spielwerk_engine::{nnue::Encoded, training::NetKind};

use super::*;
use crate::{fit::assert_gradient, training_of};

type Position = (Box<dyn GameState>, Example);

/// A game's model, and the quiet positions of a random game with their examples.
fn sample(game: &str) -> (Nnue, Vec<Position>) {
    let mut state = (registry::game(game).unwrap().family.open)(&Settings::new(), None).unwrap();
    let NetKind::Nnue { encoder, self_play } = training_of(game).unwrap().net else { panic!("{game}") };
    let (model, mut rng, mut positions) =
        (Nnue::new(&*state, encoder(&*state), self_play(&*state)), Rng::new(1, 0), Vec::new());
    while state.outcome().is_none() {
        let (index, mut features) = (state.random_move(&mut rng), Vec::new());
        if let Some(encoded) = model.encoder.encode(&*state, index, &mut features) {
            positions.push((state.duplicate(), Example { features: features.into(), encoded, target: 0.9 }));
        }
        state.play(index).unwrap();
    }
    assert!(positions.len() > 5);
    (model, positions)
}

/// The expected result, and the prior of each move.
fn outputs(model: &Nnue, values: &[f32], example: &Example, material: f32) -> (f64, Vec<f32>) {
    let (encoded, mut activations) = (Encoded { material, ..example.encoded }, Activations::default());
    let (features, moves) = example.features_and_moves();
    activations.see(model.architecture, features.iter().copied(), &model.opposites);
    let expected = activations.forward(model.architecture, values, encoded);
    (
        expected.into(),
        if moves.is_empty() { Vec::new() } else { activations.priors(model.architecture, values, moves).into() },
    )
}

#[test]
fn the_engine_plays_the_net_that_is_trained() {
    for game in ["checkers", "duell"] {
        let (model, positions) = sample(game);
        let mut values = model.untrained(&mut Rng::new(1, 1));
        // Louder outputs, so that a mix-up cannot hide in the rounding.
        model.buckets(&mut values).flat_map(|(_, rest)| &mut rest[HIDDEN..]).for_each(|weight| *weight *= 4.0);
        let weights = model.export(&values);
        let (rounded, mut bot, mut loudest) = (model.import(&weights).unwrap(), model.bot(&weights).unwrap(), 0f32);
        for (state, example) in &positions {
            let evaluation = bot.evaluate(&**state).unwrap();
            let played = evaluation.score as f32 * model.encoder.odds_per_unit() - example.encoded.material;
            let (trained, _) = outputs(&model, &rounded, example, 0.0);
            assert!((played - (trained / (1.0 - trained)).ln() as f32).abs() < 0.08, "{game}: {played}");
            loudest = loudest.max(played.abs());
        }
        assert!(loudest > 0.4, "{game}: {loudest}");
    }
}

#[test]
fn the_gradient_is_the_slope_of_the_loss() {
    let (model, positions) = sample("checkers");
    let example = &positions[3].1;
    assert_gradient(&model, &model.untrained(&mut Rng::new(1, 1)), example, |values| {
        let ((expected, priors), target) =
            (outputs(&model, values, example, example.encoded.material), f64::from(example.target));
        let cross_entropy = -(target * expected.ln() + (1.0 - target) * (1.0 - expected).ln());
        (expected - target).powi(2) / 2.0 + 0.02 * cross_entropy - f64::from(priors[0]).ln()
    });
}

#[test]
fn a_checkpoint_of_duell_from_before_the_tallies_keeps_its_net() {
    let file = std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/fixtures/duell-1.weights")).unwrap();
    let (model, weights) = (sample("duell").0, Weights::from_bytes(&file).unwrap());
    let old = model.architecture.first_shape();
    let payload = postcard::to_stdvec(&(old.dequantise(&weights).unwrap(), Vec::<Vec<Game>>::new())).unwrap();
    let (adam, _) = model.read_first_checkpoint(&payload).unwrap();
    let values = model.widened(adam.values);
    assert!(values.len() == model.architecture.size() && values == model.import(&weights).unwrap());
}

#[test]
fn a_net_of_one_perspective_judges_as_before_and_can_learn_a_policy() {
    let (model, positions) = sample("checkers");
    let narrow = Nnue { architecture: model.architecture.first_shape(), ..sample("checkers").0 };
    let old = narrow.untrained(&mut Rng::new(1, 1));
    let values = model.widened(old.clone());
    let mut gradient = vec![0.0; values.len()];
    for (_, example) in &positions {
        let mut activations = Activations::default();
        activations.see(narrow.architecture, example.features_and_moves().0.iter().copied(), &[]);
        let before = activations.forward(narrow.architecture, &old, example.encoded);
        assert!((outputs(&model, &values, example, example.encoded.material).0 - f64::from(before)).abs() < 1e-6);
        model.pass(&values, &[example], Some(&mut gradient));
    }
    assert!(gradient[model.architecture.policy_head()].iter().any(|&slope| slope != 0.0));
}

#[test]
fn games_of_the_same_net_go_apart_even_without_an_opening() {
    let mut model = sample("checkers").0;
    model.self_play.opening_plies = 2;
    let weights = model.export(&model.untrained(&mut Rng::new(1, 1)));
    let games = model.play(&weights, Phase::LAST, (0..100).map(|game| Rng::new(1, game)).collect(), &|| ()).unwrap();
    let courses: HashSet<Vec<u16>> = games.iter().map(|game| game.0.iter().map(|ply| ply.index).collect()).collect();
    assert!(courses.len() > 90, "{}", courses.len());
}
