//! From the findings of the steps to each game's review.

use spielwerk_engine::puff::Appraiser;
use spielwerk_games::{Color, record::Record};
use spielwerk_protocol::{GameReview, Performance, make};
use spielwerk_resources::wire::game_color;

use super::{
    annotate::annotate,
    performance::{add, count, rate},
    steps::{Finding, Step},
};
use crate::records::describe;

/// `findings` are in order, each with its step's index. Those of a job that was stopped have gaps.
pub(crate) fn conclude(
    records: Vec<Record>,
    steps: &[Step],
    findings: Vec<(usize, Finding)>,
    with_records: bool,
) -> Vec<GameReview> {
    let (mut by_game, mut missing) = (Vec::from_iter(records.iter().map(|_| Vec::new())), vec![0_usize; records.len()]);
    steps.iter().for_each(|step| missing[step.game] += 1);
    for (index, finding) in findings {
        by_game[steps[index].game].push(finding);
        missing[steps[index].game] -= 1;
    }
    let games = records.into_iter().zip(by_game).zip(missing).map(|((mut record, findings), missing)| {
        let mut review = game_review(&record, findings, missing == 0);
        if with_records {
            annotate(&mut record, &review);
            review.record = Some(describe(record));
        }
        review
    });
    games.collect()
}

fn game_review(record: &Record, findings: Vec<Finding>, is_whole: bool) -> GameReview {
    let (mut review, mut players) = (GameReview::default(), Color::BOTH.map(|side| newcomer(record, side)));
    for Finding { verdict, is_decision, in_points, throws, problem } in findings {
        for luck in throws {
            let player = &mut players[luck.side as usize];
            add(&mut player.luck, Some(luck.points));
            add(&mut player.match_luck, luck.match_chance);
        }
        if let Some(verdict) = verdict {
            count(&mut players[game_color(verdict.side) as usize], &verdict, is_decision, in_points);
            review.moves.push(verdict);
        }
        review.problem = problem;
    }
    if is_whole {
        take_out_luck(record, &mut players);
    }
    players.iter_mut().for_each(rate);
    [review.white, review.black] = players;
    review
}

fn newcomer(Record { state, tags, .. }: &Record, side: Color) -> Performance {
    let is_name = |name: &str| !["", "?"].contains(&name.trim());
    let named = tags.iter().find(|(tag, name)| tag.eq_ignore_ascii_case(side.name()) && is_name(name));
    // The result of a problem is its author's claim, and nobody's achievement.
    let points = state.outcome().filter(|_| state.ply() > 0).map_or(0, |outcome| outcome.points_for(side));
    make!(Performance { name: named.map_or(side.to_string(), |(_, name)| name.trim().to_owned()), points })
}

/// Adds the result of a finished dice game less the luck, in points or in chances of winning the match.
fn take_out_luck(Record { state, .. }: &Record, players: &mut [Performance; 2]) {
    let Some(appraiser) = Appraiser::new(&**state).filter(|_| state.outcome().is_some() && state.ply() > 0) else {
        return;
    };
    let mut start = state.duplicate();
    start.rewind(0);
    let luck = players.each_ref().map(|it| [it.luck, it.match_luck].map(Option::unwrap_or_default));
    for (side, player) in Color::BOTH.into_iter().zip(players) {
        let [in_points, in_match] = [0, 1].map(|unit| luck[side as usize][unit] - luck[!side as usize][unit]);
        let chance = |score| appraiser.match_chance(&*start, side, score);
        match chance(appraiser.worth(&*start, side, player.points)).zip(chance(appraiser.score(&*start, side))) {
            Some((after, before)) => {
                (player.match_result, player.match_adjusted) = (Some(after - before), Some(after - before - in_match));
            }
            None => player.adjusted_points = Some(player.points as f64 - in_points),
        }
    }
}
