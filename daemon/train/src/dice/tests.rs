use spielwerk_engine::{Endgames, registry};
use spielwerk_games::{
    Notation,
    options::Options,
    puff::{BACKGAMMON, PUFF, Stones},
};

use super::*;
use crate::fit::assert_gradient;

/// Backgammon's model, its shipped weights, and the examples of one game that they play.
fn sample() -> (Dice, Weights, Vec<Example>) {
    let model = Dice::new(&*(BACKGAMMON.open)(&Settings::new(), None).unwrap());
    let file = std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/../engine/weights/backgammon.weights")).unwrap();
    let weights = Weights::from_bytes(&file).unwrap();
    let games = model.play(&weights, Phase::LAST, vec![Rng::new(1, 0)], &|| ()).unwrap();
    let examples = model.examples(&games[0]).unwrap();
    assert!(examples.len() > 20);
    (model, weights, examples)
}

#[test]
fn the_engine_plays_the_nets_that_are_trained() {
    let (model, shipped, examples) = sample();
    let values = model.import(&shipped).unwrap();
    let kind = registry::trained(&model.export(&values), &Endgames::default()).unwrap();
    // The engine has a table for the last turns.
    for example in examples.iter().filter(|example| example.position.board().own.rearmost() > 6) {
        let state = (BACKGAMMON.open)(&Settings::new(), Some(&model.game.position_text(&example.position))).unwrap();
        let mut bot = (kind.create)(&*state, &Options::resolve(&kind.options, &Settings::new()).unwrap()).unwrap();
        let played = bot.evaluate(&*state).unwrap().terms["win"].as_f64().unwrap();
        let own = &values[NET_SIZE * Nets::index_for(example.position.board())..];
        let trained = passes::net(own, &[example], true, None).values[0];
        assert!((played - f64::from(trained)).abs() < 0.003, "{played}, {trained}");
        assert!((played - example.target.wins[0]).abs() < 0.1, "{played}, {:?}", example.target);
    }
}

#[test]
fn a_checkpoint_of_the_first_format_keeps_every_number() {
    let file =
        std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/fixtures/backgammon-1.weights")).unwrap();
    let (model, shipped) = (sample().0, Weights::from_bytes(&file).unwrap());
    let scales = [1.0, 0.5, 0.25, 0.125];
    let mut payload = Vec::new();
    let nets = Nets::read(&shipped).unwrap().to_floats();
    for (net, scale) in nets[..2].iter().flat_map(|net| scales.map(|it| (net, it))) {
        let wide = net.first.iter().map(|row| &row.0[..HIDDEN]).chain(net.second.iter().map(|row| &row.0[..]));
        let rows = wide.flatten().copied().chain(net.pruning.iter().flat_map(|row| row.0));
        payload.extend(rows.chain(net.narrow.concat()).flat_map(|weight| (scale * weight).to_le_bytes()));
    }
    let (Adam { values, average, first_moments, second_moments, .. }, _) =
        model.read_first_checkpoint(&payload).unwrap();
    for (numbers, scale) in [values, average, first_moments, second_moments].into_iter().zip(scales) {
        assert!(numbers.into_iter().eq(model.import(&shipped).unwrap().into_iter().map(|weight| scale * weight)));
    }
    assert!(model.read_first_checkpoint(&payload[4..]).is_none());
}

#[test]
fn the_gradient_is_the_slope_of_the_loss() {
    let (model, _, mut examples) = sample();
    let example = &mut examples[5];
    example.target.wins = [0.9, 0.3, 0.1];
    example.target.losses = [0.1, 0.05, 0.0];
    assert_gradient(&model, &model.untrained(&mut Rng::new(1, 1)), example, |values| {
        let outputs: [f32; 5] = passes::net(values, &[example], true, None).values.try_into().unwrap();
        let entropy = (outputs.into_iter().zip(passes::shares(example)))
            .map(|(output, (part, whole))| -part * output.ln() - (whole - part) * (1.0 - output).ln());
        let (missed, _) = passes::error_in_points(outputs, example, true);
        let guessed = passes::pruning_net(values, &[example], true, &mut vec![0.0; NET_SIZE]).values[0];
        f64::from(passes::ENTROPY * entropy.sum::<f32>())
            + (f64::from(missed).powi(2) + f64::from(guessed).powi(2)) / 2.0
    });
}

#[test]
fn games_from_varied_and_disputed_positions_are_read_back_from_there() {
    let (model, weights, usual) = sample();
    let phase = Phase { generation: 0, generations: 100, refines: true };
    let games = model.play(&weights, phase, (0..12).map(|game| Rng::new(1, game)).collect(), &|| ()).unwrap();
    let games = Vec::from_iter(games.iter().map(|game| model.examples(game).unwrap()));
    let is_set_up = Vec::from_iter(games.iter().map(|game| game[0].position.board() != usual[0].position.board()));
    assert_eq!(Vec::from_iter((0..12).filter(|&number| is_set_up[number])), [2, 5, 8, 9, 10, 11]);
    for disputed in &games[9..] {
        assert!(games[..9].iter().flatten().any(|earlier| earlier.position == disputed[0].position));
    }
}

#[test]
fn varied_starts_reach_backgames_and_late_hits() {
    let (model, _, usual) = sample();
    let mut rng = Rng::new(1, 0);
    let boards = Vec::from_iter((0..2000).map(|_| starts::varied(&model.game, &usual[0].position, &mut rng).board()));
    let share = |fits: &dyn Fn(Stones) -> bool| boards.iter().filter(|it| fits(it.own) || fits(it.other)).count() / 20;
    let has_two_anchors = share(&|stones| (stones.bands() >> 19).count_ones() > 1);
    let is_hit_late = share(&|stones| stones.off() > 4 && stones.rearmost() > 18);
    let has_outside_prime = share(&|stones| (7..20).any(|front| stones.bands() >> front & 31 == 31));
    let percents = [has_two_anchors, is_hit_late, has_outside_prime];
    assert!(percents[0] > 20 && percents[1] > 10 && percents[2] > 2, "{percents:?}");
}

#[test]
fn a_game_of_puff_is_read_back_to_its_end_and_a_false_move_is_noticed() {
    let model = Dice::new(&*(PUFF.open)(&Settings::new(), None).unwrap());
    let (weights, phase) = (sample().1, Phase { generation: 0, generations: 1, refines: false });
    for mut game in model.play(&weights, phase, (0..5).map(|game| Rng::new(1, game)).collect(), &|| ()).unwrap() {
        let last = model.examples(&game).unwrap().pop().unwrap();
        assert!(last.position.board().own.off() >= 7 && last.target.wins[0] == 1.0, "{:?}", last.position);
        game.moves[2] = u16::MAX;
        assert!(model.examples(&game).is_none());
    }
}
