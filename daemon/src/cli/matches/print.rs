//! A match as people read it, while it runs and when it has ended.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use spielwerk_arena::{PairResult, Tally};
use spielwerk_protocol::{MatchSummary, Standing, Verdict};

use crate::cli::output;

/// Without a terminal, such as in a pipeline's log, there is a line this often.
const LOG_INTERVAL: Duration = Duration::from_secs(10);
const MAX_FORFEIT_LINES: u32 = 20;

pub(super) struct Progress {
    bar: ProgressBar,
    logged: Instant,
    forfeits: u32,
}

impl Progress {
    pub(super) fn new(tally: &Tally) -> Self {
        if tally.pairs() > 0 {
            eprintln!("resuming after {} games", 2 * tally.pairs());
        }
        let bar = output::progress_bar(2 * tally.plan().pairs().unwrap_or(0));
        if tally.plan().games.is_none() {
            bar.set_style(
                ProgressStyle::with_template("{spinner} {elapsed} {wide_msg}").expect("the template is valid"),
            );
        }
        Self { bar, logged: Instant::now(), forfeits: 0 }
    }

    pub(super) fn show(&mut self, summary: &MatchSummary) {
        let Some(leader) = summary.standings.iter().max_by(|a, b| a.elo.total_cmp(&b.elo)) else { return };
        let Standing { name, wins, draws, losses, elo, elo_error, .. } =
            if summary.standings.len() == 2 { &summary.standings[0] } else { leader };
        let test = summary
            .sprt
            .as_ref()
            .map_or(String::new(), |sprt| format!(", LLR {:.2} in ({:.2}, {:.2})", sprt.llr, sprt.lower, sprt.upper));
        let line =
            format!("{} games: {name} +{wins} ={draws} -{losses}, Elo {elo:+.0} ± {elo_error:.0}{test}", summary.games);
        if self.bar.is_hidden() && self.logged.elapsed() >= LOG_INTERVAL {
            self.logged = Instant::now();
            eprintln!("{line}");
        }
        self.bar.set_position(summary.games);
        self.bar.set_message(line);
    }

    pub(super) fn note_forfeits(&mut self, result: &PairResult) {
        for (game, fault) in (2 * result.pair + 1..)
            .zip(&result.contests)
            .filter_map(|(game, contest)| Some((game, contest.forfeit.as_ref()?)))
        {
            self.forfeits += 1;
            let last = if self.forfeits == MAX_FORFEIT_LINES { " (further forfeits are only counted)" } else { "" };
            if self.forfeits <= MAX_FORFEIT_LINES {
                self.bar.suspend(|| {
                    eprintln!(
                        "game {game} is forfeited ({}): {}{last}",
                        fault.cause.name(),
                        output::printable(&fault.detail)
                    )
                });
            }
        }
    }
}

pub(super) fn summary(summary: &MatchSummary) -> String {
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
    parts.extend(summary.skipped.iter().map(|(name, cause)| output::printable(&format!("left out {name}: {cause}"))));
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
