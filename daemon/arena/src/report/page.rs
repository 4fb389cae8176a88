//! A match's report as one page that needs nothing else.

use maud::{DOCTYPE, Markup, PreEscaped, html};
use spielwerk_engine::Limits;
use spielwerk_games::options::Settings;
use spielwerk_protocol::{MatchSummary, SprtModel};

use super::plot::{color, plot};
use crate::{plan::Plan, score::Score, summary::remarks, tally::Tally};

pub(super) fn page(tally: &Tally, summary: &MatchSummary) -> String {
    let (plan, ratings) = (tally.plan(), tally.ratings());
    let mut order: Vec<usize> = (0..plan.bots.len()).collect();
    order.sort_by(|&one, &other| ratings[other].elo.total_cmp(&ratings[one].elo));
    let title = match &plan.bots[..] {
        [first, second] => format!("{} against {}", first.name(), second.name()),
        [first, ..] if plan.gauntlet => format!("The gauntlet of {}", first.name()),
        bots => format!("A round robin of {} bots", bots.len()),
    };
    let markup = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                h1 { (title) }
                p { (plan.game) ", " (2 * tally.pairs()) " games" @if !tally.is_complete() { ", not finished" } }
                (verdict(tally))
                @for remark in remarks(summary) { p.verdict { (remark) } }
                h2 { "Standings" }
                .scroll { (standings(tally, &order)) }
                p { small { "Elo is measured from the average of the other bots. Each ± spans a 95 % interval." } }
                h2 { "Crosstable" }
                .scroll { (crosstable(tally, &order)) }
                p { small { "The row's score against the column, and its wins, draws and losses." } }
                h2 { @if plan.sprt.is_some() { "Log-likelihood ratio" } @else { "Elo" } " over the games" }
                .scroll { (plot(tally)) }
                h2 { "Conditions" }
                (conditions(plan))
            }
        }
    };
    markup.into_string()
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

fn name(tally: &Tally, bot: usize) -> Markup {
    html! { span.dot style={ "background:" (color(bot)) } {} (tally.plan().bots[bot].name()) }
}

fn standings(tally: &Tally, order: &[usize]) -> Markup {
    let ratings = tally.ratings();
    let forfeits = |score: &Score| -> Vec<String> {
        score.forfeits.iter().map(|(cause, count)| format!("{count} {}", cause.name().replace('_', " "))).collect()
    };
    html! {
        table {
            thead { tr { @for head in ["Bot", "Elo", "Score", "Wins", "Draws", "Losses", "Points a game", "LOS", "Forfeits"] { th { (head) } } } }
            @for &bot in order {
                @let (score, rating) = (&tally.totals()[bot], ratings[bot]);
                @let (points, points_error) = score.points_per_game();
                tr {
                    th scope="row" { (name(tally, bot)) }
                    td { (format!("{:+.0} ", rating.elo)) small { (format!("± {:.0}", rating.error)) } }
                    td { (format!("{:.1} %", 100.0 * score.share())) }
                    @for count in [score.wins, score.draws, score.losses] { td { (count) } }
                    td { (format!("{points:+.2} ")) small { (format!("± {points_error:.2}")) } }
                    td { (format!("{:.1} %", 100.0 * score.estimate().los)) }
                    td { @if score.forfeits.is_empty() { "0" } @else { (forfeits(score).join(", ")) } }
                }
            }
        }
    }
}

fn crosstable(tally: &Tally, order: &[usize]) -> Markup {
    let shade = |share: f64| {
        format!("background:rgb(var(--{}) / {:.2})", if share > 0.5 { "good" } else { "bad" }, (share - 0.5).abs())
    };
    html! {
        table.cross {
            thead { tr { td {} @for &bot in order { th { (tally.plan().bots[bot].name()) } } } }
            @for &bot in order {
                tr {
                    th scope="row" { (name(tally, bot)) }
                    @for score in order.iter().map(|&opponent| &tally.against(bot)[opponent]) {
                        @if score.games() == 0 { td {} } @else {
                            td style=(shade(score.share())) {
                                (format!("{:.1} %", 100.0 * score.share()))
                                small { (format!("+{} ={} −{}", score.wins, score.draws, score.losses)) }
                            }
                        }
                    }
                }
            }
        }
    }
}

fn conditions(plan: &Plan) -> Markup {
    let listed = |settings: &Settings| -> Vec<String> {
        settings
            .iter()
            .map(|(name, value)| format!("{name}={}", value.as_str().map_or(value.to_string(), str::to_owned)))
            .collect()
    };
    html! {
        dl {
            dt { "Rules" } dd { (listed(&plan.rules).join(", ")) }
            dt { "Openings" } dd { @if plan.openings.is_some() { "given" } @else { "generated" } ", each played with both colours" }
            dt { "Seed" } dd { (plan.seed) @if !plan.paired_dice { ", with independent dice" } }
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
