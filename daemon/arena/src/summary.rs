//! A tally in the protocol's terms.

use spielwerk_protocol::{
    Encounter, LuckAdjusted, MatchEnd, MatchSummary, SprtSummary, Standing, Thinking, Verdict, make,
};

use crate::{results::Effort, score::Score, statistics::Rating, tally::Tally};

/// `ended` says whether it is the final one.
pub fn summary(tally: &Tally, ended: bool) -> MatchSummary {
    let (plan, totals) = (tally.plan(), tally.totals());
    let names = Vec::from_iter(plan.bots.iter().map(|bot| bot.name()));
    let (standings, efforts) = (names.iter().zip(totals).zip(tally.ratings()), names.iter().zip(tally.efforts()));
    let sprt = tally.sprt().map(|sprt| {
        make!(SprtSummary {
            verdict: sprt.passed.map_or(Verdict::Undecided, |passed| if passed {
                Verdict::Pass
            } else {
                Verdict::Fail
            }),
            llr: sprt.llr,
            llr_without_forfeits: Some(sprt.llr_without_forfeits).filter(|&llr| llr != sprt.llr),
            lower: sprt.lower,
            upper: sprt.upper,
            pentanomial: totals[0].pentanomial
        })
    });
    make!(MatchSummary {
        games: 2 * tally.pairs(),
        independent_games: (totals.iter().map(Score::independent_games).sum::<f64>() / 2.0).round() as u64,
        planned: plan.pairs().map(|pairs| 2 * pairs),
        seed: plan.seed,
        standings: standings.map(|((name, score), rating)| standing(name, score, rating)).collect(),
        crosstable: (0..totals.len()).map(|bot| tally.against(bot).iter().map(encounter).collect()).collect(),
        thinking: efforts.clone().map(|(name, effort)| thinking(name, effort)).collect(),
        notices: efforts.filter_map(|(name, effort)| Some((name.clone(), effort.notice.clone()?))).collect(),
        skipped: plan.skipped.iter().map(|bot| (bot.name.clone(), bot.cause.clone())).collect(),
        sprt,
        reason: ended.then(|| tally.end().unwrap_or(MatchEnd::Stopped)),
    })
}

pub(crate) fn thinking(name: &str, effort: &Effort) -> Thinking {
    let ratio = |sum: f64, count: f64| (sum > 0.0 && count > 0.0).then(|| sum / count);
    make!(Thinking {
        name: name.to_owned(),
        moves: effort.moves,
        mean_time: ratio(effort.time, effort.moves as f64).unwrap_or(0.0),
        longest_time: effort.longest,
        overruns: effort.overruns,
        mean_depth: ratio(effort.depths as f64, effort.searches as f64),
        nodes_per_second: ratio(effort.nodes as f64, effort.time / 1000.0).map(|rate| rate as u64),
        cpu_time: effort.cpu_time,
        peak_memory: effort.peak_memory,
    })
}

/// What a reader of the summary must know beyond its figures, in sentences.
pub fn remarks(summary: &MatchSummary) -> Vec<String> {
    let mut remarks = Vec::from_iter(summary.skipped.iter().map(|(name, cause)| format!("left out {name}: {cause}")));
    remarks.extend(summary.notices.iter().map(|(name, notice)| format!("{name}: {notice}")));
    for Thinking { name, overruns, longest_time, .. } in summary.thinking.iter().filter(|bot| bot.overruns > 0) {
        remarks.push(format!("{name} overran its time in {overruns} moves; the longest took {longest_time:.0} ms."));
    }
    if summary.independent_games * 20 < summary.games * 19 {
        let (games, worth) = (summary.games, summary.independent_games);
        remarks.push(format!("Games were repeated: these {games} are as much evidence as {worth} different ones."));
    }
    if let Some(llr) = summary.sprt.as_ref().and_then(|sprt| sprt.llr_without_forfeits) {
        remarks.push(format!(
            "The baseline forfeited games. Had it won them, the LLR would be {llr:.2}; a pass needs that too."
        ));
    }
    match summary.reason {
        Some(MatchEnd::Repeats) => {
            remarks.push("The test cannot decide on these games. It needs more openings.".to_owned())
        }
        Some(MatchEnd::Forfeits) => {
            remarks.push("The test cannot decide until the baseline finishes its games.".to_owned())
        }
        _ => {}
    }
    remarks
}

fn standing(name: &str, score: &Score, rating: Rating) -> Standing {
    let (estimate, (points_per_game, points_error)) = (score.estimate(), score.points_per_game());
    make!(Standing {
        name: name.to_owned(),
        games: score.games(),
        wins: score.wins,
        draws: score.draws,
        losses: score.losses,
        forfeits: score.forfeits.values().sum(),
        forfeit_reasons: score.forfeits.iter().map(|(cause, count)| (cause.name().to_owned(), *count)).collect(),
        score: score.share(),
        points_per_game,
        points_error,
        elo: rating.elo,
        elo_error: rating.error,
        normalized_elo: estimate.normalized_elo,
        normalized_elo_error: estimate.normalized_elo_error,
        los: estimate.los,
        pentanomial: score.pentanomial,
        luck_adjusted: score.without_luck().map(|[(score, score_error), (points_per_game, points_error)]| {
            make!(LuckAdjusted { score, score_error, points_per_game, points_error })
        }),
    })
}

fn encounter(score: &Score) -> Option<Encounter> {
    (score.games() > 0)
        .then(|| make!(Encounter { wins: score.wins, draws: score.draws, losses: score.losses, score: score.share() }))
}
