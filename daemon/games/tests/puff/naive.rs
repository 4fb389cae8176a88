//! The rules of a play once more, slow and obvious: every order of every step, from a position's text.

use std::collections::{BTreeSet, HashMap};

use spielwerk_games::options::Settings;

/// The mover's stones, then the other side's, each in its own numbering.
type Sides = [[u8; 26]; 2];

fn step(rules: &Settings, [mut own, mut other]: Sides, from: usize, die: usize) -> Option<Sides> {
    let rearmost = (1..=25).rfind(|&point| own[point] > 0)?;
    if own[from] == 0 || rearmost == 25 && from != 25 {
        return None;
    }
    own[from] -= 1;
    if from <= die {
        let too_early = rules["bear_off"] == "home" && rearmost > 6;
        let out_of_turn = from < die && rules["overshoot"] == "rearmost" && from != rearmost;
        return (!too_early && !out_of_turn).then_some([own, other]);
    }
    let to = from - die;
    own[to] += 1;
    match other[25 - to] {
        0 => {}
        1 => {
            other[25 - to] = 0;
            other[if rules["hit"] == "first_point" && own[1] == 0 { 24 } else { 25 }] += 1;
        }
        _ => return None,
    }
    Some([own, other])
}

/// Every end of a play with the dice in this order, and the dice that it used.
fn ends(rules: &Settings, start: Sides, dice: &[usize], may_stop: bool) -> Vec<(Sides, Vec<usize>)> {
    let (mut ends, mut level) = (Vec::new(), BTreeSet::from([start]));
    for (used, &die) in dice.iter().enumerate() {
        for sides in std::mem::take(&mut level) {
            let next: Vec<Sides> = (1..=25).filter_map(|from| step(rules, sides, from, die)).collect();
            if next.is_empty() || may_stop {
                ends.push((sides, dice[..used].to_vec()));
            }
            level.extend(next);
        }
    }
    ends.extend(level.into_iter().map(|sides| (sides, dice.to_vec())));
    ends
}

fn plays(rules: &Settings, start: Sides, dice: &[usize], may_stop: bool) -> Vec<(Sides, Vec<usize>)> {
    let mut plays = ends(rules, start, dice, may_stop);
    if rules["order"] != "low_first" && dice[0] != dice[1] {
        plays.extend(ends(rules, start, &[dice[1], dice[0]], may_stop));
    }
    if !may_stop {
        let worth = |used: &[usize]| match rules["order"] == "full" {
            true => (used.len(), used.iter().sum()),
            false => (used.len().min(1), 0),
        };
        let best = plays.iter().map(|(_, used)| worth(used)).max();
        plays.retain(|(_, used)| Some(worth(used)) == best);
    }
    plays
}

fn read_stones(text: &str) -> [u8; 26] {
    let mut stones = [0; 26];
    for (point, count) in text[1..].split(',').filter_map(|stack| stack.split_once('=')) {
        stones[point.parse().unwrap_or(25)] = count.parse().unwrap();
    }
    stones
}

fn write_stones(stones: [u8; 26]) -> String {
    let stacks = (1..=25).rev().filter(|&point| stones[point] > 0).map(|point| format!("{point}={}", stones[point]));
    stacks.collect::<Vec<_>>().join(",").replace("25=", "bar=")
}

/// The positions after every play, in order, without cube and match.
pub(crate) fn successors(rules: &Settings, position: &str) -> Vec<String> {
    let parts: Vec<&str> = position.split(':').collect();
    let fields: HashMap<&str, &str> = parts[3..].iter().filter_map(|field| field.split_once('=')).collect();
    let (mover, thrown, again) = (usize::from(parts[0] == "B"), fields["dice"], fields.contains_key("part"));
    let [high, low] = [0, 1].map(|index| usize::from(thrown.as_bytes()[index] - b'0'));
    let (doubles, pasch) = (rules["doubles"].as_str().unwrap(), fields.get("pasch").copied().unwrap_or(""));
    let is_long = doubles == "long" || doubles == "four" || doubles == "growing" && pasch.contains(parts[0]);
    let (dice, has_second_part) = if high == low {
        (vec![if again { 7 - high } else { high }; if is_long { 4 } else { 2 }], doubles != "four" && doubles != "two")
    } else {
        (vec![low, high], fields.get("general").is_some_and(|both| both.split(',').nth(mover) == Some(thrown)))
    };
    let start = [read_stones(parts[1 + mover]), read_stones(parts[2 - mover])];
    let after = |(sides, used): (Sides, Vec<usize>)| {
        let (whole, running) = (used.len() == dice.len(), sides[0] != [0; 26]);
        let goes_on = running && whole && has_second_part && !again;
        let throws_again =
            high == low && (rules["roll_again"] == "always" || rules["roll_again"] == "finished" && whole);
        let side = ["W", "B"][if goes_on || running && throws_again { mover } else { 1 - mover }];
        let mut text = format!("{side}:W{}:B{}", write_stones(sides[mover]), write_stones(sides[1 - mover]));
        if goes_on {
            text += &format!(":dice={thrown}:part=2");
        }
        let has_had = |color: &&str| pasch.contains(color) || *color == parts[0] && high == low && !goes_on;
        let pasch: String = ["W", "B"].into_iter().filter(has_had).collect();
        if doubles == "growing" && !pasch.is_empty() {
            text += &format!(":pasch={pasch}");
        }
        text + &fields.get("general").map_or(String::new(), |both| format!(":general={both}"))
    };
    let plays = plays(rules, start, &dice, again && rules["underside"] == "optional");
    plays.into_iter().map(after).collect::<BTreeSet<_>>().into_iter().collect()
}
