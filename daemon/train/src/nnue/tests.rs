use spielwerk_engine::training::NetKind;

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

fn expected(model: &Nnue, values: &[f32], example: &Example, material: f32) -> f64 {
    let encoded = spielwerk_engine::nnue::Encoded { material, ..example.encoded };
    Activations::default().forward(model.architecture, values, example.features.iter().copied(), encoded).into()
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
            // In a chase of kings, the hand-written terms take over.
            if !evaluation.terms.contains_key("net") {
                continue;
            }
            let played = evaluation.score as f32 * model.encoder.odds_per_unit() - example.encoded.material;
            let trained = expected(&model, &rounded, example, 0.0);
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
        let (expected, target) =
            (expected(&model, values, example, example.encoded.material), f64::from(example.target));
        (expected - target).powi(2) / 2.0 - 0.02 * (target * expected.ln() + (1.0 - target) * (1.0 - expected).ln())
    });
}

#[test]
fn a_checkpoint_of_duell_from_before_the_tallies_keeps_its_net() {
    let file = std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/fixtures/duell-1.weights")).unwrap();
    let (model, weights) = (sample("duell").0, Weights::from_bytes(&file).unwrap());
    let Architecture { features, tallies, .. } = model.architecture;
    let old = Architecture { features: features - tallies, tallies: 0, ..model.architecture };
    let payload = postcard::to_stdvec(&(old.dequantise(&weights).unwrap(), Vec::<Vec<Game>>::new())).unwrap();
    let (adam, _) = model.read_first_checkpoint(&payload).unwrap();
    assert!(adam.values.len() == model.architecture.size() && adam.values == model.import(&weights).unwrap());
}
