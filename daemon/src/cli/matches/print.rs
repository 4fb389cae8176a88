//! A match's result as people read it.

use std::process::ExitCode;

use anyhow::Result;
use spielwerk_arena::remarks;
use spielwerk_protocol::{LuckAdjusted, MatchSummary, Standing, Thinking, Verdict};

use crate::cli::output;

pub(super) fn result(summary: &MatchSummary, json: bool) -> Result<()> {
    if !json {
        return output::line(text(summary));
    }
    remarks(summary).iter().for_each(output::note);
    output::json(summary)
}

pub(super) fn verdict_code(summary: &MatchSummary) -> ExitCode {
    match summary.sprt.as_ref().map(|sprt| sprt.verdict) {
        None | Some(Verdict::Pass) => ExitCode::SUCCESS,
        Some(Verdict::Fail) => 3.into(),
        Some(_) => 4.into(),
    }
}

fn text(summary: &MatchSummary) -> String {
    let mut order: Vec<usize> = (0..summary.standings.len()).collect();
    if order.len() > 2 {
        order.sort_by(|&one, &other| summary.standings[other].elo.total_cmp(&summary.standings[one].elo));
    }
    let head = ["bot", "Elo", "nElo", "LOS", "score", "wins", "draws", "losses", "points/game", "forfeits"];
    let table = output::headed(&head, order.iter().map(|&bot| row(&summary.standings[bot])), 1);
    let mut parts = vec![format!("{} games, seed {}", summary.games, summary.seed), table];
    if order.len() > 2 {
        parts.push(crosstable(summary, &order));
    }
    let adjusted = order.iter().filter_map(|&bot| without_luck(&summary.standings[bot]));
    if adjusted.clone().next().is_some() {
        parts.push(output::headed(&["without the luck", "score", "points/game"], adjusted, 1));
    }
    if summary.thinking.iter().any(|bot| bot.moves > 0) {
        let head = ["bot", "ms/move", "longest", "overruns", "depth", "nodes/s", "CPU s", "peak MiB"];
        parts.push(output::headed(&head, order.iter().map(|&bot| thinking(&summary.thinking[bot])), 1));
    }
    let remarks = Vec::from_iter(remarks(summary).iter().map(|remark| output::printable(remark)));
    parts.extend((!remarks.is_empty()).then(|| remarks.join("\n")));
    parts.extend(summary.sprt.iter().map(|sprt| {
        let verdict = match sprt.verdict {
            Verdict::Pass => "passed",
            Verdict::Fail => "failed",
            _ => "undecided",
        };
        format!(
            "SPRT {verdict}: LLR {:.2} in ({:.2}, {:.2}), pairs {:?}",
            sprt.llr, sprt.lower, sprt.upper, sprt.pentanomial
        )
    }));
    parts.join("\n\n")
}

fn row(bot: &Standing) -> Vec<String> {
    let forfeits: Vec<String> = bot.forfeit_reasons.iter().map(|(cause, count)| format!("{count} {cause}")).collect();
    vec![
        bot.name.clone(),
        format!("{:+.1} ± {:.1}", bot.elo, bot.elo_error),
        format!("{:+.1} ± {:.1}", bot.normalized_elo, bot.normalized_elo_error),
        format!("{:.1}%", 100.0 * bot.los),
        format!("{:.1}%", 100.0 * bot.score),
        bot.wins.to_string(),
        bot.draws.to_string(),
        bot.losses.to_string(),
        format!("{:+.3} ± {:.3}", bot.points_per_game, bot.points_error),
        if forfeits.is_empty() { "0".to_owned() } else { forfeits.join(", ") },
    ]
}

fn without_luck(bot: &Standing) -> Option<Vec<String>> {
    let LuckAdjusted { score, score_error, points_per_game, points_error, .. } = bot.luck_adjusted.as_ref()?;
    let score = format!("{:.1}% ± {:.1}", 100.0 * score, 100.0 * score_error);
    Some(vec![bot.name.clone(), score, format!("{points_per_game:+.3} ± {points_error:.3}")])
}

fn thinking(bot: &Thinking) -> Vec<String> {
    let known = |value: Option<f64>, digits: usize| value.map_or("-".to_owned(), |value| format!("{value:.digits$}"));
    vec![
        bot.name.clone(),
        format!("{:.2}", bot.mean_time),
        format!("{:.1}", bot.longest_time),
        bot.overruns.to_string(),
        known(bot.mean_depth, 1),
        known(bot.nodes_per_second.map(|rate| rate as f64), 0),
        known(bot.cpu_time.map(|time| time / 1000.0), 2),
        known(bot.peak_memory.map(|bytes| bytes as f64 / f64::from(1 << 20)), 1),
    ]
}

fn crosstable(summary: &MatchSummary, order: &[usize]) -> String {
    let name = |&bot: &usize| summary.standings[bot].name.clone();
    let cell = |bot: usize, opponent: usize| {
        summary.crosstable[bot][opponent].as_ref().map_or(String::new(), |met| format!("{:.1}%", 100.0 * met.score))
    };
    let head = [String::new()].into_iter().chain(order.iter().map(name)).collect();
    let rows = order
        .iter()
        .map(|bot| [name(bot)].into_iter().chain(order.iter().map(|&opponent| cell(*bot, opponent))).collect());
    output::columns(&[head].into_iter().chain(rows).collect::<Vec<_>>(), 1)
}
