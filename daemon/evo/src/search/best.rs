//! The best replies to a field, among all legal line-ups.

use std::collections::BTreeMap;

use super::scorer::{Batch, Scorer};
use crate::lineups::Back;
use crate::rules::Side;
use crate::{Control, Error, Lineup, Lineups, Place, Progress, Tournament, limits};

/// Line-ups scored together: enough to share much work, and few enough to notice a stop within milliseconds.
const BATCH: usize = 16_384;
/// Far more than a sum's rounding error, so that no line-up is dropped that could still tie.
const SLACK: f64 = 1e-7;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reply {
    pub lineup: Lineup,
    /// The expected points in one round against all the clubs.
    pub points: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct BestReplies {
    /// The best first; equals stand in the order of [`Lineups`].
    pub lineups: Vec<Reply>,
    /// If so, they are the best only of the line-ups that were reached.
    pub stopped: bool,
}

/// The `top` legal line-ups with the most expected points against the tournament's clubs.
pub fn best_replies(
    tournament: &Tournament,
    top: u64,
    control: Control,
    progress: impl FnMut(Progress),
) -> Result<BestReplies, Error> {
    let lineups = Lineups::at_least_one(tournament)?;
    let top = Place::field("top").within("the number of best replies", top, 1..=limits::PAGE)?;
    if tournament.clubs().is_empty() {
        return Err(Place::field("clubs").bad("a best reply needs at least one club to play against"));
    }
    let pairings = lineups.count() * tournament.clubs().len() as u64;
    tournament.wp_place().within("the number of legal line-ups times clubs", pairings, 0..=limits::BEST_PAIRINGS)?;
    let mut field = BTreeMap::new();
    tournament.clubs().iter().for_each(|club| *field.entry(club.lineup).or_insert(0.0) += 1.0);
    let lineups = Search::new(&lineups, field, top as usize, usize::MAX).run(control, progress);
    Ok(BestReplies { lineups, stopped: control.stopped() })
}

pub(super) struct Search<'a> {
    lineups: &'a Lineups,
    /// The opponents and their weights.
    field: Vec<(Side, f64)>,
    top: usize,
    /// How many of the replies may come from one batch. Few make for variety.
    top_per_batch: usize,
    most_wp: usize,
}

/// What one thread has found.
struct Finds {
    scorer: Scorer,
    replies: Vec<Reply>,
    /// A line-up with fewer points is not among the best.
    bar: f64,
}

impl<'a> Search<'a> {
    pub(super) fn new(
        lineups: &'a Lineups,
        field: impl IntoIterator<Item = (Lineup, f64)>,
        top: usize,
        top_per_batch: usize,
    ) -> Self {
        let rules = lineups.rules();
        let mut field: Vec<_> =
            field.into_iter().map(|(lineup, weight)| (rules.side(lineup), weight, rules.cost(lineup))).collect();
        // Heavy and tight opponents come first, because they show soonest which line-ups are hopeless.
        field.sort_by(|a, b| b.1.total_cmp(&a.1).then(a.0.leak.total_cmp(&b.0.leak)));
        let most_wp = field.iter().fold(u64::from(rules.wp), |most, opponent| most.max(opponent.2)) as usize;
        let field = field.into_iter().map(|(side, weight, _)| (side, weight)).collect();
        Self { lineups, field, top, top_per_batch, most_wp }
    }

    pub(super) fn run(&self, control: Control, progress: impl FnMut(Progress)) -> Vec<Reply> {
        // The winners' keeper and sweeper tend to be at their limits, so starting there raises the bar early.
        let mut backs = self.lineups.backs().to_vec();
        let top_level = backs.last().map_or(0, |back| back.keeper);
        backs.sort_by_key(|back| back.keeper.min(top_level - back.keeper) + back.sweeper.min(top_level - back.sweeper));
        let finds = control.share(
            backs.len(),
            || Finds {
                scorer: Scorer::new(self.lineups.rules().rounding, self.most_wp),
                replies: Vec::new(),
                bar: 0.0,
            },
            |finds, task| self.search_back(backs[task], finds, control),
            progress,
        );
        let mut replies = finds.into_iter().flat_map(|finds| finds.replies).collect();
        keep_best(&mut replies, self.top);
        replies.sort_unstable_by(better);
        replies
    }

    fn search_back(&self, back: Back, finds: &mut Finds, control: Control) {
        let mut runs = self.lineups.runs(back).peekable();
        while runs.peek().is_some() && !control.stopped() {
            let mut batch = Batch::default();
            while let Some((defence, midfields, rest)) = runs.next_if(|_| batch.points.len() < BATCH) {
                batch.points.resize(batch.points.len() + midfields.len(), 0.0);
                batch.rows[0].resize(batch.points.len(), defence as i16);
                batch.rows[1].extend(midfields.clone().map(|midfield| midfield as i16));
                batch.rows[2].extend(midfields.map(|midfield| (rest - midfield) as i16));
            }
            self.search_batch(back, batch, finds, control);
        }
    }

    fn search_batch(&self, back: Back, mut batch: Batch, finds: &mut Finds, control: Control) {
        let side = self.lineups.rules().side(back.with_rows([0; 3]));
        let mut points_left: f64 = self.field.iter().map(|(_, weight)| 2.0 * weight).sum();
        for opponents in self.field.chunks(2) {
            for &(opponent, weight) in opponents {
                if batch.points.is_empty() || control.stopped() {
                    return;
                }
                finds.scorer.add(&mut batch, side, opponent, weight);
                points_left -= 2.0 * weight;
            }
            // Drop those who would miss the bar even by winning all the matches left.
            if finds.bar > points_left {
                batch.retain(finds.bar - points_left - SLACK);
            }
        }
        let reply = |(index, &points): (usize, &f64)| Reply {
            lineup: back.with_rows(batch.rows.each_ref().map(|row| row[index] as u32)),
            points,
        };
        let mut replies = batch.points.iter().enumerate().map(reply).collect();
        keep_best(&mut replies, self.top_per_batch);
        finds.replies.append(&mut replies);
        if finds.replies.len() > self.top {
            keep_best(&mut finds.replies, self.top);
            finds.bar = finds.replies[self.top - 1].points;
        }
    }
}

fn better(a: &Reply, b: &Reply) -> std::cmp::Ordering {
    b.points.total_cmp(&a.points).then_with(|| a.lineup.cmp(&b.lineup))
}

/// If any reply is dropped, the worst of those kept stands last.
fn keep_best(replies: &mut Vec<Reply>, top: usize) {
    if replies.len() > top {
        replies.select_nth_unstable_by(top - 1, better);
        replies.truncate(top);
    }
}
