//! Who takes part in a match: each bot is started once, named, and left out if it is broken.

use std::collections::HashSet;

use spielwerk_engine::{BotError, Control};
use spielwerk_games::text::printable;
use spielwerk_protocol::{Error, ErrorCode};
use spielwerk_resources::{BotSpec, Log, MAX_NAME_CHARS, Resources, wire::game_error};

use crate::plan::{Plan, Skipped};

/// How a bot's start went: the name that it gave, or why it failed.
pub(crate) type Start = Result<Option<String>, String>;

/// Starts each bot and ends it again. A bot that does not start fails the match, unless the plan lets it be skipped.
pub(crate) fn try_bots(
    plan: &Plan,
    resources: &Resources,
    logs: &[Log],
    control: &Control,
) -> Result<Vec<Start>, Error> {
    let state = plan.open(None)?;
    let start = |(place, spec): (usize, &BotSpec)| {
        match resources.start(spec, &plan.conditions(logs.get(place).cloned()), &*state, control) {
            Ok(bot) => Ok(Ok(bot.own_name())),
            Err(BotError::Game(refusal)) => Err(game_error(refusal).at(spec.name())),
            // Without its first bot a gauntlet would be another match.
            Err(failure) if !plan.skip_broken || control.is_stopped() || plan.gauntlet && place == 0 => {
                Err(Error::new(ErrorCode::BotFailed, failure.to_string()))
            }
            Err(failure) => Ok(Err(failure.to_string())),
        }
    };
    plan.bots.iter().enumerate().map(start).collect()
}

/// A name for each bot: the one that it was given, else the first that no other bot would get of its own name, its
/// command's and its folder's. Bots that still share a name are told apart by numbers.
pub(crate) fn names(specs: &[BotSpec], own_names: &[Option<String>]) -> Vec<String> {
    let candidates = |(place, spec): (usize, &BotSpec)| {
        let folder = spec.location.program().and_then(|program| program.folder.as_ref()?.file_name()?.to_str());
        let own = own_names.get(place).and_then(Option::as_deref);
        [own, Some(&spec.name()), folder].map(|name| name.map(tidied).filter(|name| !name.is_empty()))
    };
    let candidates = Vec::from_iter(specs.iter().enumerate().map(candidates));
    let mut taken: HashSet<String> = specs.iter().filter_map(|spec| spec.name.clone()).collect();
    let name = |(spec, own): (&BotSpec, &[Option<String>; 3])| {
        let is_unique = |&rank: &usize| candidates.iter().filter(|other| other[rank] == own[rank]).count() == 1;
        let unique = (0..own.len()).filter(is_unique).filter_map(|rank| own[rank].clone());
        let numbered = (1..).map(|number| if number == 1 { spec.name() } else { format!("{} #{number}", spec.name()) });
        spec.name
            .clone()
            .or_else(|| unique.chain(numbered).find(|name| taken.insert(name.clone())))
            .expect("the numbers never end")
    };
    specs.iter().zip(&candidates).map(name).collect()
}

fn tidied(name: &str) -> String {
    printable(name).trim().chars().take(MAX_NAME_CHARS).collect()
}

/// The bots that did not start.
pub(crate) fn broken(plan: &Plan, starts: &[Start]) -> Vec<Skipped> {
    let skipped = |(place, start): (usize, &Start)| {
        Some(Skipped { place, name: plan.bots[place].name(), cause: start.clone().err()? })
    };
    starts.iter().enumerate().filter_map(skipped).collect()
}

/// What remains of a list with one item for each bot that was given.
pub(crate) fn without<T>(skipped: &[Skipped], items: Vec<T>) -> Vec<T> {
    let is_kept = |(place, _): &(usize, T)| skipped.iter().all(|bot| bot.place != *place);
    items.into_iter().enumerate().filter(is_kept).map(|(_, item)| item).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_bot_gets_the_first_name_that_is_its_alone() {
        let named = |bots: &[(&str, &str)]| {
            let specs = Vec::from_iter(bots.iter().map(|(spec, _)| spec.parse().unwrap()));
            names(&specs, &Vec::from_iter(bots.iter().map(|(_, own)| Some(own.to_string()))))
        };
        assert_eq!(
            named(&[("exec:./a", "Ann\u{202e}"), ("exec:./b,name=Bob", "x"), ("exec:./c", "Bob")]),
            ["Ann", "Bob", "c"]
        );
        assert_eq!(named(&[("exec:./new", "mine"), ("exec:./old", "mine")]), ["new", "old"]);
        assert_eq!(named(&[("exec:./bot,dir=e/a", ""), ("exec:./bot,dir=e/b", "")]), ["a", "b"]);
        assert_eq!(named(&[("random", ""), ("random", "")]), ["random", "random #2"]);
    }
}
