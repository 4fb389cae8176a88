//! What every game in the registry must satisfy, under its default rules and with each option changed.

use std::collections::HashMap;

use serde_json::{Value, json};
use spielwerk_engine::{Control, Limits, Task, registry};
use spielwerk_games::{
    Color, Rng, Table, Turn,
    options::{Kind, Options, Settings, settings},
    perft,
    record::{Hints, Recognised, Record, recognise},
};

/// A table for each rule set that differs from the defaults in one option at most. Some of those make no sense.
fn variants(entry: &registry::Entry) -> Vec<Box<dyn Table>> {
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

fn check_position(entry: &registry::Entry, table: &dyn Table, rng: &mut Rng) {
    let (text, moves) = (table.position(), table.moves());
    let again = (entry.family.open)(&table.rules(), Some(&text)).unwrap();
    assert_eq!((again.position(), again.hash(), again.rules()), (text.clone(), table.hash(), table.rules()));
    assert_eq!((again.moves(), again.turn(), again.stakes()), (moves.clone(), table.turn(), table.stakes()), "{text}");
    assert_eq!(table.perft(&[], 1, perft::Context { stop: &Default::default(), cache: None }), Ok(moves.len() as u64));
    assert_eq!(moves.iter().collect::<std::collections::HashSet<_>>().len(), moves.len(), "{text}");
    for index in (0..3).map(|_| rng.below(moves.len())) {
        assert_eq!(table.find_move(&moves[index]), Ok(index), "{} in {text}", moves[index]);
    }
    match table.turn() {
        Turn::Chance => {
            let probabilities: Vec<f64> = (0..moves.len()).map(|index| table.probability(index)).collect();
            assert!(
                probabilities.iter().all(|&share| share > 0.0)
                    && (probabilities.iter().sum::<f64>() - 1.0).abs() < 1e-9,
                "{text}"
            );
        }
        Turn::Player(side) => {
            assert_eq!(table.side(), Some(side));
            assert!(table.partial(&moves[rng.below(moves.len())]).unwrap().complete, "{text}");
        }
        Turn::Over => unreachable!(),
    }
}

fn check_record(entry: &registry::Entry, table: Box<dyn Table>) {
    let record = [Record::new(table, vec![("Event".to_owned(), "a \"b\" \\ ü".to_owned())])];
    let texts: Vec<_> =
        entry.family.formats.iter().filter_map(|format| Some((format, (format.write)(&record).ok()?))).collect();
    assert!(!texts.is_empty(), "no format holds {:?}", record[0].table.rules());
    for (format, text) in texts {
        let detected =
            recognise(&Vec::from_iter(registry::games().map(|entry| &entry.family)), &text, Hints::default());
        assert!(matches!(detected, Ok(Recognised::Record(it)) if it.name == format.name), "{text}");
        let read: Vec<Record> =
            (format.read)(&text).map(|game| game.unwrap_or_else(|bad| panic!("{bad:?} in {text}"))).collect();
        let gist = |Record { table, .. }: &Record| (table.position(), table.history(), table.outcome().cloned());
        assert_eq!(read.iter().map(gist).collect::<Vec<_>>(), [gist(&record[0])]);
        // A foreign format may leave out an option that has no effect.
        let is_ours = !["mat", "sgf"].contains(&format.name);
        assert!(!is_ours || read[0].table.rules() == record[0].table.rules());
        assert!(read[0].tags.contains(&record[0].tags[0]));
    }
}

#[test]
fn random_games_keep_every_promise() {
    for entry in registry::games() {
        for (number, mut table) in (0..).zip(variants(entry)) {
            let (mut rng, mut seen, start) = (Rng::new(number, 0), HashMap::new(), table.position());
            while table.turn() != Turn::Over && table.ply() < 600 {
                check_position(entry, &*table, &mut rng);
                assert_eq!(*seen.entry(table.hash()).or_insert_with(|| table.position()), table.position());
                let index = table.random_move(&mut rng);
                let expected = table.position_after(index);
                table.play(index).unwrap();
                assert_eq!(table.position(), expected);
            }
            assert_eq!(table.outcome().is_some(), table.move_count() == 0);
            assert!(
                table
                    .outcome()
                    .is_none_or(|outcome| outcome.winner.is_some() == (outcome.points_for(Color::White) != 0))
            );
            assert!(!table.board().is_null() && table.diagram().lines().count() > 3 && table.svg().ends_with("</svg>"));
            check_record(entry, table.clone());
            table.rewind(0);
            assert_eq!(table.position(), start);
        }
    }
}

#[test]
fn every_bot_names_an_allowed_move_even_when_stopped_at_once() {
    for entry in registry::games() {
        for kind in entry.bots(&Default::default()) {
            let (mut table, mut rng) = ((entry.family.open)(&Settings::new(), None).unwrap(), Rng::new(1, 0));
            let mut bot = (kind.create)(&*table, &Options::resolve(&kind.options, &Settings::new()).unwrap()).unwrap();
            while table.turn() != Turn::Over && table.ply() < 60 {
                assert!(bot.evaluate(&*table).unwrap().score.is_finite());
                if table.turn() != Turn::Chance {
                    let (control, moves) =
                        (Control::default(), (0..table.move_count()).rev().step_by(2).collect::<Vec<_>>());
                    if table.ply() % 3 == 0 {
                        control.stop();
                    }
                    let limits = Limits { nodes: Some(2_000), ..Limits::default() };
                    let task = Task {
                        limits,
                        control: &control,
                        moves: &moves,
                        multipv: 2,
                        threads: 1 + table.ply() % 2,
                        seed: 1,
                    };
                    let lines = bot.go(&*table, &task, &mut drop).unwrap().lines;
                    assert_eq!(lines.len(), moves.len().min(2), "{} {}", kind.name, table.position());
                    assert!(lines.is_sorted_by(|a, b| a.score >= b.score && a.index != b.index), "{lines:?}");
                    for line in lines {
                        assert!(moves.contains(&line.index) && table.move_text(line.index) == line.pv[0]);
                        let mut ahead = table.clone();
                        line.pv.iter().try_for_each(|text| ahead.replay(text)).unwrap();
                    }
                }
                table.play(table.random_move(&mut rng)).unwrap();
            }
        }
    }
}
