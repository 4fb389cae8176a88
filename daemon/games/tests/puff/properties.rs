//! Random rules and random positions. A failure prints both, and the seeds are fixed.

use serde_json::{Value, json};
use spielwerk_games::{GameState, Rng, Turn, options::Kind, puff::PUFF, record::Record};

use crate::{naive, open, puff, successors};

fn random_rules(rng: &mut Rng) -> Value {
    loop {
        let mut rules = json!({"match_length": rng.below(2) * 5});
        for spec in (PUFF.rules)() {
            match spec.kind {
                Kind::Choice(words) => rules[&*spec.name] = json!(words[rng.below(words.len())]),
                Kind::Boolean => rules[&*spec.name] = json!(rng.below(2) == 0),
                _ => {}
            }
        }
        rules["beavers"] = json!(rules["beavers"] == true && rules["cube"] == true && rules["match_length"] == 0);
        if rng.below(4) == 0 {
            rules["loaded"] = json!({"black": {"doubles": 1 + rng.below(8), "high": 1 + rng.below(6)}});
        }
        if open(&PUFF, rules.clone(), "start").is_ok() {
            return rules;
        }
    }
}

/// Stones crowded near White's home, where bearing off, hitting and the first point all meet.
fn random_position(rng: &mut Rng, rules: &Value) -> String {
    let (reach, mut white, mut black) = ([6, 7, 9, 14, 25][rng.below(5)], [0; 26], [0; 26]);
    (0..=rng.below(15)).for_each(|_| white[1 + rng.below(reach)] += 1);
    black[25] = 1;
    for _ in 0..rng.below(10) {
        let point = 1 + rng.below(reach.min(24));
        black[25 - point] += usize::from(white[point] == 0);
    }
    let list = |stones: [usize; 26]| (1..=25).map(|point| format!("{point}={}", stones[point])).collect::<Vec<_>>();
    let (one, other) = (1 + rng.below(6), 1 + rng.below(6));
    let mut text = format!("W:W{}:B{}:dice={one}{other}", list(white).join(","), list(black).join(","));
    if rules["general_pasch"] == true {
        text += &format!(":general={one}{other},21");
    }
    let options = [":part=2", ":pasch=W"].into_iter().filter(|_| rng.below(2) == 0);
    options.fold(text, |text, field| match open(&PUFF, rules.clone(), &(text.clone() + field)) {
        Ok(_) => text + field,
        Err(_) => text,
    })
}

fn check_plays(state: &dyn GameState, rng: &mut Rng) {
    let (rules, position) = (state.rules(), state.position());
    let context = format!("{position} under {}", json!(rules));
    let without_stakes = |text: &String| text.split(":cube").next().unwrap().split(":match").next().unwrap().to_owned();
    let mut listed: Vec<String> = successors(state).iter().map(without_stakes).collect();
    listed.sort();
    assert_eq!(listed, naive::successors(&rules, &position), "{context}");

    let index = rng.below(state.move_count());
    let text = state.move_text(index);
    assert_eq!(state.find_move(&text), Ok(index), "{text} in {context}");
    let mut so_far = String::new();
    for step in text.split(' ') {
        assert!(state.partial(&so_far).unwrap().next.iter().any(|next| next == step), "{text} in {context}");
        so_far += &format!(" {step}");
    }
    assert!(state.partial(&so_far).unwrap().complete, "{text} in {context}");

    // No step that is offered leads into a dead end.
    let mut so_far = String::new();
    while let next @ [_, ..] = &state.partial(&so_far).unwrap_or_else(|fault| panic!("{fault} in {context}")).next[..] {
        so_far += &format!(" {}", next[rng.below(next.len())]);
    }
    assert!(state.find_move(&so_far).is_ok(), "{so_far} in {context}");
}

#[test]
fn crowded_positions_have_the_plays_of_the_naive_generator() {
    for case in 0..300 {
        let mut rng = Rng::new(1, case);
        let rules = random_rules(&mut rng);
        for _ in 0..40 {
            check_plays(&*puff(rules.clone(), &random_position(&mut rng, &rules)), &mut rng);
        }
    }
}

#[test]
fn random_games_keep_the_rules_and_read_back() {
    for case in 0..60 {
        let mut rng = Rng::new(2, case);
        let rules = random_rules(&mut rng);
        let mut state = puff(rules.clone(), "start");
        while state.turn() != Turn::Over {
            if state.turn() == Turn::Chance {
                let total: f64 = (0..state.move_count()).map(|index| state.probability(index)).sum();
                assert!((total - 1.0).abs() < 1e-12, "{total} under {rules}");
            } else if state.position().contains("dice") {
                check_plays(&*state, &mut rng);
            }
            let index = state.random_move(&mut rng);
            state.play(if state.move_text(index) == "drop" && rng.below(20) > 0 { 0 } else { index }).unwrap();
            let again = puff(rules.clone(), &state.position());
            assert_eq!((again.hash(), again.outcome()), (state.hash(), state.outcome()), "{}", state.position());
        }
        let format = &PUFF.formats[0];
        let text = (format.write)(&[Record::new(state.clone(), Vec::new())]).unwrap();
        let read = (format.read)(&text).next().unwrap().unwrap().state;
        assert_eq!((read.rules(), read.history(), read.outcome()), (state.rules(), state.history(), state.outcome()));
    }
}
