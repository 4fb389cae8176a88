//! A tally in the protocol's terms.

use std::collections::BTreeMap;

use spielwerk_arena::{Score, Tally, statistics::Rating};
use spielwerk_protocol::{Encounter, MatchEnd, MatchSummary, SprtSummary, Standing, Verdict, make};

/// `ended` says whether it is the final one.
pub(crate) fn summary(tally: &Tally, skipped: &BTreeMap<String, String>, ended: bool) -> MatchSummary {
    let (plan, totals) = (tally.plan(), tally.totals());
    let standings = plan.bots.iter().zip(totals).zip(tally.ratings());
    let sprt = tally.sprt().map(|sprt| {
        let verdict =
            sprt.passed.map_or(Verdict::Undecided, |passed| if passed { Verdict::Pass } else { Verdict::Fail });
        make!(SprtSummary {
            verdict,
            llr: sprt.llr,
            lower: sprt.lower,
            upper: sprt.upper,
            pentanomial: totals[0].pentanomial
        })
    });
    let reason = match &sprt {
        Some(sprt) if sprt.verdict != Verdict::Undecided => MatchEnd::Sprt,
        _ if tally.is_complete() => MatchEnd::Games,
        _ => MatchEnd::Stopped,
    };
    make!(MatchSummary {
        games: 2 * tally.pairs(),
        planned: plan.pairs().map(|pairs| 2 * pairs),
        seed: plan.seed,
        standings: standings.map(|((entrant, score), rating)| standing(&entrant.name, score, rating)).collect(),
        crosstable: (0..totals.len()).map(|bot| tally.against(bot).iter().map(encounter).collect()).collect(),
        skipped: skipped.clone(),
        sprt,
        reason: ended.then_some(reason),
    })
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
    })
}

fn encounter(score: &Score) -> Option<Encounter> {
    (score.games() > 0)
        .then(|| make!(Encounter { wins: score.wins, draws: score.draws, losses: score.losses, score: score.share() }))
}
