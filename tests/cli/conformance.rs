//! What every game in the registry must satisfy, under its default rules and with each option changed.

use std::collections::HashMap;

use serde_json::{Value, json};
use spielwerk_engine::{Control, Limits, Task, registry};
use spielwerk_games::{
    Color, GameState, Rng, Turn,
    options::{Kind, Options, Settings, settings},
    perft,
    record::{Hints, Recognised, Record, recognise},
};

/// A state for each rule set that differs from the defaults in one option at most. Some of those make no sense.
fn variants(entry: &registry::Entry) -> Vec<Box<dyn GameState>> {
    let mut rule_sets = vec![Settings::new()];
    for spec in (entry.family.rules)() {
        let values: Vec<Value> = match &spec.kind {
            Kind::Boolean => vec![json!(true), json!(false)],
            Kind::Integer { min, max } => vec![json!(min), json!(max.min(&7))],
            Kind::Choice(choices) => choices.iter().map(|choice| json!(choice)).collect(),
            _ => Vec::new(),
        };
        rule_sets.extend(
            values.into_iter().filter(|value| *value != spec.default).map(|value| settings([(&spec.name, value)])),
        );
    }
    let tables: Vec<_> = rule_sets.iter().filter_map(|rules| (entry.family.open)(rules, None).ok()).collect();
    assert!(tables.len() > 1 && 2 * tables.len() > rule_sets.len(), "{}", entry.family.name);
    tables
}

fn check_position(entry: &registry::Entry, state: &dyn GameState, rng: &mut Rng) {
    let (text, moves) = (state.position(), state.moves());
    let again = (entry.family.open)(&state.rules(), Some(&text)).unwrap();
    assert_eq!((again.position(), again.hash(), again.rules()), (text.clone(), state.hash(), state.rules()));
    assert_eq!((again.moves(), again.turn(), again.stakes()), (moves.clone(), state.turn(), state.stakes()), "{text}");
    assert_eq!(state.perft(&[], 1, perft::Context { stop: &Default::default(), cache: None }), Ok(moves.len() as u64));
    assert_eq!(moves.iter().collect::<std::collections::HashSet<_>>().len(), moves.len(), "{text}");
    for index in (0..3).map(|_| rng.below(moves.len())) {
        assert_eq!(state.find_move(&moves[index]), Ok(index), "{} in {text}", moves[index]);
    }
    match state.turn() {
        Turn::Chance => {
            let probabilities: Vec<f64> = (0..moves.len()).map(|index| state.probability(index)).collect();
            assert!(
                probabilities.iter().all(|&share| share > 0.0)
                    && (probabilities.iter().sum::<f64>() - 1.0).abs() < 1e-9,
                "{text}"
            );
        }
        Turn::Player(side) => {
            assert_eq!(state.side(), Some(side));
            assert!(state.partial(&moves[rng.below(moves.len())]).unwrap().complete, "{text}");
        }
        Turn::Over => unreachable!(),
    }
}

fn check_record(entry: &registry::Entry, state: Box<dyn GameState>) {
    let record = [Record::new(state, vec![("Event".to_owned(), "a \"b\" \\ ü".to_owned())])];
    let texts: Vec<_> =
        entry.family.formats.iter().filter_map(|format| Some((format, (format.write)(&record).ok()?))).collect();
    assert!(!texts.is_empty(), "no format holds {:?}", record[0].state.rules());
    for (format, text) in texts {
        let detected =
            recognise(&Vec::from_iter(registry::games().map(|entry| &entry.family)), &text, Hints::default());
        assert!(matches!(detected, Ok(Recognised::Record(it)) if it.name == format.name), "{text}");
        let read: Vec<Record> =
            (format.read)(&text).map(|game| game.unwrap_or_else(|bad| panic!("{bad:?} in {text}"))).collect();
        let gist = |Record { state, .. }: &Record| (state.position(), state.history(), state.outcome().cloned());
        assert_eq!(read.iter().map(gist).collect::<Vec<_>>(), [gist(&record[0])]);
        // A foreign format may leave out an option that has no effect.
        let is_ours = !["mat", "sgf"].contains(&format.name);
        assert!(!is_ours || read[0].state.rules() == record[0].state.rules());
        assert!(read[0].tags.contains(&record[0].tags[0]));
    }
}

#[test]
fn random_games_keep_every_promise() {
    for entry in registry::games() {
        for (number, mut state) in (0..).zip(variants(entry)) {
            let (mut rng, mut seen, start) = (Rng::new(number, 0), HashMap::new(), state.position());
            while state.turn() != Turn::Over && state.ply() < 600 {
                check_position(entry, &*state, &mut rng);
                assert_eq!(*seen.entry(state.hash()).or_insert_with(|| state.position()), state.position());
                let index = state.random_move(&mut rng);
                let expected = state.position_after(index);
                state.play(index).unwrap();
                assert_eq!(state.position(), expected);
            }
            assert_eq!(state.outcome().is_some(), state.move_count() == 0);
            assert!(
                state
                    .outcome()
                    .is_none_or(|outcome| outcome.winner.is_some() == (outcome.points_for(Color::White) != 0))
            );
            assert!(!state.board().is_null() && state.diagram().lines().count() > 3 && state.svg().ends_with("</svg>"));
            check_record(entry, state.clone());
            state.rewind(0);
            assert_eq!(state.position(), start);
        }
    }
}

#[test]
fn every_bot_names_an_allowed_move_even_when_stopped_at_once() {
    for entry in registry::games() {
        for kind in entry.bots(&Default::default()) {
            let (mut state, mut rng) = ((entry.family.open)(&Settings::new(), None).unwrap(), Rng::new(1, 0));
            let mut bot = (kind.create)(&*state, &Options::resolve(&kind.options, &Settings::new()).unwrap()).unwrap();
            while state.turn() != Turn::Over && state.ply() < 60 {
                assert!(bot.evaluate(&*state).unwrap().score.is_finite());
                if state.turn() != Turn::Chance {
                    let (control, moves) =
                        (Control::default(), (0..state.move_count()).rev().step_by(2).collect::<Vec<_>>());
                    if state.ply() % 3 == 0 {
                        control.stop();
                    }
                    let limits = Limits { nodes: Some(2_000), ..Limits::default() };
                    let task = Task {
                        limits,
                        control: &control,
                        moves: &moves,
                        multipv: 2,
                        threads: 1 + state.ply() % 2,
                        seed: 1,
                        book: false,
                    };
                    let lines = bot.go(&*state, &task, &mut drop).unwrap().lines;
                    assert_eq!(lines.len(), moves.len().min(2), "{} {}", kind.name, state.position());
                    assert!(lines.is_sorted_by(|a, b| a.score >= b.score && a.index != b.index), "{lines:?}");
                    for line in lines {
                        assert!(moves.contains(&line.index) && state.move_text(line.index) == line.pv[0]);
                        let mut ahead = state.clone();
                        line.pv.iter().try_for_each(|text| ahead.replay(text)).unwrap();
                    }
                }
                state.play(state.random_move(&mut rng)).unwrap();
            }
        }
    }
}
