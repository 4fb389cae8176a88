//! Carrying on the match of a journal, which must be the very match that is asked for.

use serde_json::{Value, json};
use spielwerk_protocol::Match;
use spielwerk_resources::{BotSpec, Resources};

use crate::{build, plan::Plan};

/// Takes from the earlier plan what the request leaves open, so that a changed default does not make it another match.
pub(crate) fn adopt_defaults(plan: &mut Plan, request: &Match, earlier: &Plan) {
    if request.seed.is_none() {
        (plan.seed, plan.secret_dice) = (earlier.seed, earlier.secret_dice);
    }
    if request.dice.is_none() {
        plan.paired_dice = earlier.paired_dice;
    }
    if request.luck.is_none() {
        plan.luck = earlier.luck;
    }
    if request.opening_order.is_none() {
        plan.shuffled = earlier.shuffled;
    }
    if request.book.is_none() {
        plan.unbalanced = earlier.unbalanced;
    }
    if request.games.is_none() && request.sprt.is_none() {
        plan.games = earlier.games;
    }
}

/// The first setting in which two plans differ. The number of games may grow, and builds are compared apart.
pub(crate) fn difference(then: &Plan, now: &Plan) -> Option<String> {
    let comparable = |plan: &Plan| {
        let bots = plan.bots.iter().map(|bot| BotSpec { build: Default::default(), ..bot.clone() }).collect();
        // A later release may have further rule options.
        let rules = plan.open(None).map_or_else(|_| plan.rules.clone(), |state| state.rules());
        json!(Plan { bots, rules, games: None, skip_broken: false, skipped: Vec::new(), ..plan.clone() })
    };
    first_difference("", &comparable(then), &comparable(now))
}

/// The first bot whose build differs, in a sentence.
///
/// With `excuse_built_ins` those of this executable do not count, unless one is under test.
pub(crate) fn rebuilt(then: &Plan, now: &Plan, resources: &Resources, excuse_built_ins: bool) -> Option<String> {
    then.bots.iter().zip(&now.bots).enumerate().find_map(|(place, (old, new))| {
        let is_excused = excuse_built_ins && resources.is_built_in(new) && !(place == 0 && now.sprt.is_some());
        let change = build::change(&old.build, &new.build).filter(|_| !is_excused)?;
        Some(format!("the bot `{}` {change}", new.name()))
    })
}

fn first_difference(path: &str, then: &Value, now: &Value) -> Option<String> {
    match (then, now) {
        _ if then == now => None,
        (Value::Object(old), Value::Object(new)) => old
            .keys()
            .chain(new.keys())
            .find_map(|key| first_difference(&format!("{path}.{key}"), &then[key], &now[key])),
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            (0..old.len()).find_map(|index| first_difference(&format!("{path}[{index}]"), &old[index], &new[index]))
        }
        (Value::Array(old), Value::Array(new)) => {
            Some(format!("it has {} {}, not {}", old.len(), &path[1..], new.len()))
        }
        _ if path == ".openings" => Some("it was played with other openings".to_owned()),
        _ => Some(format!("its `{}` is {then}, not {now}", &path[1..])),
    }
}
