//! A match's report as one page.

use std::collections::BTreeSet;

use maud::{Markup, PreEscaped, html};
use spielwerk_engine::Limits;
use spielwerk_games::options::Settings;
use spielwerk_protocol::{MatchSummary, SprtModel};

use super::{
    page_frame::document,
    page_tables::{count, crosstable, elo, interval, percent, table, thinking},
    plot::{Plot, Series},
    viewer::{self, Library},
};
use crate::{
    plan::Plan,
    score::Score,
    summary::remarks,
    tally::{Sample, Tally},
};

/// The folder beside the page, for the games that it does not hold itself.
pub(super) const REPLAYS: &str = "replays";

pub(super) fn page(tally: &Tally, summary: &MatchSummary, library: &mut Library) -> String {
    let (plan, ratings) = (tally.plan(), tally.ratings());
    let mut order: Vec<usize> = (0..plan.bots.len()).collect();
    order.sort_by(|&one, &other| ratings[other].elo.total_cmp(&ratings[one].elo));
    let title = match &plan.bots[..] {
        [first, second] => format!("{} against {}", first.name(), second.name()),
        [first, ..] if plan.gauntlet => format!("The gauntlet of {}", first.name()),
        bots => format!("A round robin of {} bots", bots.len()),
    };
    let names = Vec::from_iter(order.iter().map(|&bot| &*summary.standings[bot].name));
    let listed = Vec::from_iter(names.iter().map(|name| library.bot(name)));
    let cell = |row: usize, column: usize| {
        (record(&tally.against(order[row])[order[column]]), viewer::link(listed[row], listed[column]))
    };
    let body = html! {
        h1 { (title) }
        p { (plan.game) ", " (count(2 * tally.pairs())) " games" @if !tally.is_complete() { ", not finished" } }
        (verdict(tally))
        @for remark in remarks(summary) { p.verdict { (remark) } }
        h2 { "Standings" }
        (standings(tally, &order))
        p { small { "Elo is measured from the average of the other bots. Each ± spans a 95 % interval." } }
        h2 { "Crosstable" }
        (crosstable(&names, cell))
        h2 { @if plan.sprt.is_some() { "Log-likelihood ratio" } @else { "Elo" } " over the games" }
        (course(tally, &order).markup())
        @if summary.thinking.iter().any(|bot| bot.moves > 0) {
            h2 { "Thinking" }
            (thinking("Bot", &Vec::from_iter(order.iter().map(|&bot| summary.thinking[bot].clone()))))
        }
        h2 { "Conditions" }
        (conditions(tally))
        h2 { "Games" }
        style { (PreEscaped(viewer::STYLE)) }
        (viewer::games(library, REPLAYS, ""))
        script { (PreEscaped(viewer::script())) }
    };
    document(&title, &body)
}

fn verdict(tally: &Tally) -> Markup {
    let Some((sprt, state)) = tally.plan().sprt.zip(tally.sprt()) else { return html! {} };
    let word = state.passed.map_or("undecided", |passed| if passed { "passed" } else { "failed" });
    let model = if sprt.model == SprtModel::Normalized { "normalized" } else { "logistic" };
    html! {
        p class={ "verdict " (word) } {
            strong { "SPRT " (word) ". " }
            (format!("LLR {:.2} in ({:.2}, {:.2}), ", state.llr, state.lower, state.upper))
            (format!("for {} against {} {model} Elo. Pairs: {:?}.", sprt.elo1, sprt.elo0, tally.totals()[0].pentanomial))
        }
    }
}

fn record(score: &Score) -> [u64; 3] {
    [score.wins, score.draws, score.losses]
}

fn standings(tally: &Tally, order: &[usize]) -> Markup {
    let ratings = tally.ratings();
    let forfeits = |score: &Score| -> Vec<String> {
        score.forfeits.iter().map(|(cause, count)| format!("{count} {}", cause.name().replace('_', " "))).collect()
    };
    let rows = html! {
        @for &bot in order {
            @let score = &tally.totals()[bot];
            @let (points, points_error) = score.points_per_game();
            tr {
                th scope="row" { (tally.plan().bots[bot].name()) }
                td { (elo(ratings[bot])) }
                (interval(ratings[bot], &ratings))
                td { (percent(record(score))) }
                @for games in record(score) { td { (count(games)) } }
                td { (format!("{points:+.2} ").replace('-', "−")) small { (format!("± {points_error:.2}")) } }
                td { (format!("{:.1} %", 100.0 * score.estimate().los)) }
                td { @if score.forfeits.is_empty() { "0" } @else { (forfeits(score).join(", ")) } }
            }
        }
    };
    table(&["Bot", "Elo", "Interval", "Score", "Wins", "Draws", "Losses", "Points a game", "LOS", "Forfeits"], &rows)
}

/// The log-likelihood ratio if there is a test, and else the ratings. Of two bots, one tells all.
fn course(tally: &Tally, order: &[usize]) -> Plot {
    let last = tally.sample();
    let samples = Vec::from_iter(tally.samples().iter().filter(|sample| sample.pairs < last.pairs).chain([&last]));
    let curve = |bot: usize, value: &dyn Fn(&Sample) -> f64| Series {
        name: tally.plan().bots[bot].name(),
        points: samples.iter().map(|sample| (2.0 * sample.pairs as f64, value(sample))).collect(),
        errors: Vec::new(),
    };
    let rating = |bot: usize| curve(bot, &|sample| sample.ratings[bot].elo);
    let (y_title, series, levels) = match (tally.sprt(), order) {
        (Some(sprt), _) => {
            let bounds = vec![("pass".to_owned(), sprt.upper), ("fail".to_owned(), sprt.lower)];
            ("Log-likelihood ratio", vec![curve(0, &|sample| sample.llr.unwrap_or(0.0))], bounds)
        }
        (None, [_, _]) => {
            let errors = samples.iter().map(|sample| sample.ratings[0].error).collect();
            ("Elo, with its 95 % interval", vec![Series { errors, ..rating(0) }], vec![("even".to_owned(), 0.0)])
        }
        (None, _) => ("Elo", order.iter().map(|&bot| rating(bot)).collect(), Vec::new()),
    };
    Plot { x_title: "Games".to_owned(), y_title: y_title.to_owned(), series, levels, unsettled: 0.1 }
}

fn conditions(tally: &Tally) -> Markup {
    let plan = tally.plan();
    let listed = |settings: &Settings| -> Vec<String> {
        settings
            .iter()
            .map(|(name, value)| format!("{name}={}", value.as_str().map_or(value.to_string(), str::to_owned)))
            .collect()
    };
    let has_dice = plan.open(None).is_ok_and(|start| start.turn() == spielwerk_games::Turn::Chance);
    let openings = |plan: &Plan| match (&plan.openings, plan.unbalanced) {
        (Some(_), _) => "from a book".to_owned(),
        (None, true) => "generated and unbalanced".to_owned(),
        (None, false) => "generated and balanced".to_owned(),
    };
    let seed = |plan: &Plan| {
        format!("{}{}", plan.seed, if has_dice && !plan.paired_dice { ", with independent dice" } else { "" })
    };
    let of_all = |describe: &dyn Fn(&Plan) -> String| {
        Vec::from_iter(BTreeSet::from_iter(tally.sources().iter().map(describe))).join("; ")
    };
    html! {
        dl {
            dt { "Rules" } dd { (listed(&plan.rules).join(", ")) }
            dt { "Openings" } dd { (of_all(&openings)) ", each played with both colours" }
            dt { "Seed" } dd { (of_all(&seed)) }
            @for bot in &plan.bots {
                dt { (bot.name()) }
                dd { ([vec![bot.location.to_string()], limits(bot.limits), listed(&bot.options)].concat().join(", ")) }
            }
        }
    }
}

fn limits(Limits { depth, nodes, movetime, clock }: Limits) -> Vec<String> {
    let clock = clock.map(|tc| {
        let moves = tc.moves_to_go.map_or(String::new(), |moves| format!(" for {moves} moves"));
        format!("{:?} + {:?}{moves}", tc.time, tc.increment)
    });
    let (depth, nodes) = (depth.map(|depth| format!("depth {depth}")), nodes.map(|nodes| format!("{nodes} nodes")));
    [depth, nodes, movetime.map(|time| format!("{time:?} a move")), clock].into_iter().flatten().collect()
}
