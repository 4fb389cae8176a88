//! Summing up how somebody played.

use std::{collections::HashMap, ops::AddAssign};

use spielwerk_protocol::{MoveVerdict, Performance, make};

use super::cube;

/// The performance ratings below which backgammon players speak of each class.
const GRADES: [(f64, &str); 6] = [
    (2.5, "world champion"),
    (5.0, "world class"),
    (7.5, "expert"),
    (12.5, "advanced"),
    (17.5, "intermediate"),
    (22.5, "casual player"),
];

/// Adds to a total that exists once something has been added.
pub(super) fn add<T: AddAssign + Default>(total: &mut Option<T>, amount: Option<T>) {
    if let Some(amount) = amount {
        *total.get_or_insert_default() += amount;
    }
}

pub(super) fn count(player: &mut Performance, verdict: &MoveVerdict, is_decision: bool, in_points: bool) {
    player.decisions += usize::from(is_decision);
    player.cost += verdict.cost;
    player.inaccuracies += usize::from(verdict.mark == "?!");
    player.mistakes += usize::from(verdict.mark == "?");
    player.blunders += usize::from(verdict.mark == "??");
    if in_points {
        let is_play = !cube::is_action(&verdict.played);
        add(&mut player.plays, Some(usize::from(is_play && !verdict.forced)));
        add(&mut player.play_cost, Some(if is_play { verdict.cost } else { 0.0 }));
        add(&mut player.cube_cost, Some(if is_play { 0.0 } else { verdict.cost }));
        add(&mut player.match_cost, verdict.best_match_chance.zip(verdict.match_chance).map(|(best, own)| best - own));
        let errors = player.cube_errors.get_or_insert_default();
        if let Some(of_kind) = verdict.cube_error.map(|kind| errors.entry(kind).or_default()) {
            (of_kind.count, of_kind.cost) = (of_kind.count + 1, of_kind.cost + verdict.cost);
        }
    }
}

/// Derives the rating and the grade from the totals.
pub(super) fn rate(player: &mut Performance) {
    let has_dice = player.plays.is_some();
    let scale = if has_dice { 500.0 } else { 100.0 };
    player.rating = (player.decisions > 0).then(|| scale * player.cost / player.decisions as f64);
    let grade = |rating| GRADES.iter().find(|(limit, _)| rating < *limit).map_or("beginner", |(_, grade)| grade).into();
    player.grade = player.rating.filter(|_| has_dice).map(grade);
}

/// The totals for each name, in the order in which the names first appear.
pub fn by_name<'a>(performances: impl IntoIterator<Item = &'a Performance>) -> Vec<Performance> {
    let (mut totals, mut places) = (Vec::new(), HashMap::new());
    for part in performances {
        let place = *places.entry(&part.name).or_insert_with(|| {
            totals.push(make!(Performance { name: part.name.clone() }));
            totals.len() - 1
        });
        merge(&mut totals[place], part);
    }
    totals.iter_mut().for_each(rate);
    totals
}

fn merge(total: &mut Performance, part: &Performance) {
    total.decisions += part.decisions;
    total.cost += part.cost;
    total.inaccuracies += part.inaccuracies;
    total.mistakes += part.mistakes;
    total.blunders += part.blunders;
    total.points += part.points;
    add(&mut total.plays, part.plays);
    add(&mut total.play_cost, part.play_cost);
    add(&mut total.cube_cost, part.cube_cost);
    add(&mut total.luck, part.luck);
    add(&mut total.adjusted_points, part.adjusted_points);
    add(&mut total.match_cost, part.match_cost);
    add(&mut total.match_luck, part.match_luck);
    add(&mut total.match_result, part.match_result);
    add(&mut total.match_adjusted, part.match_adjusted);
    if let Some(errors) = &part.cube_errors {
        let totals = total.cube_errors.get_or_insert_default();
        for (kind, of_kind) in errors {
            let sum = totals.entry(*kind).or_default();
            (sum.count, sum.cost) = (sum.count + of_kind.count, sum.cost + of_kind.cost);
        }
    }
}
