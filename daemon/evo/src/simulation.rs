//! The tournament played with dice, a block of rounds at a time.

use spielwerk_games::Rng;

use crate::odds::Pairing;
use crate::random::{binomial, stream};
use crate::round_robin::round_robin;
use crate::table::{Tally, add_tallies, ranked};
use crate::{Control, Progress, Table, Tournament};

const INTERIM_ROWS: usize = 20;

/// Plays the tournament, and hands `report` the top 20 after every [`Tournament::report_every`] rounds.
///
/// Progress counts pairings, once for each block. A stopped run returns the whole table as it stood at the last report.
pub fn simulate(
    tournament: &Tournament,
    seed: u64,
    control: Control,
    mut report: impl FnMut(&Table),
    mut progress: impl FnMut(Progress),
) -> Table {
    let (sides, rounds, interval) = (tournament.sides(), tournament.rounds(), tournament.report_every());
    let full_block = if interval == 0 { rounds } else { interval };
    let table = |totals: &[Tally], rounds, top, stopped| Table {
        rows: ranked(tournament, totals, 1.0, top),
        rounds,
        seed: Some(seed),
        stopped,
    };
    let mut totals = vec![Tally::default(); sides.len()];
    let mut played = 0;
    while played < rounds {
        let block = full_block.min(rounds - played);
        let referee = |host: usize| {
            let mut rng = stream(seed, played << 32 | host as u64);
            move |pairing: &Pairing| play_block(pairing, block, &mut rng)
        };
        let (earlier, blocks) = (played / full_block, rounds.div_ceil(full_block));
        let step =
            |Progress { done, total }| progress(Progress { done: earlier * total + done, total: blocks * total });
        let Some(tallies) = round_robin(tournament.rules(), &sides, sides.len(), control, referee, step) else {
            break;
        };
        add_tallies(&mut totals, &tallies);
        played += block;
        if block == interval {
            report(&table(&totals, played, INTERIM_ROWS, false));
        }
    }
    table(&totals, played, usize::MAX, played < rounds)
}

/// Draws the outcome of many matches between two sides, with goals and points in their true joint distribution.
///
/// All the matches climb through the goal counts together. At each count, binomial draws say in how many of them a side
/// scores no more, and a match is decided when the first side drops out. That is five draws a count, however many
/// matches there are.
fn play_block(pairing: &Pairing, matches: u64, rng: &mut Rng) -> Tally {
    let [a, b] = &pairing.goals;
    let mut count = a.fewest.min(b.fewest);
    // The matches in which both sides have reached `count` goals, and those in which only one has.
    let (mut level, mut ahead) = (matches, [0; 2]);
    let (mut goals, mut wins) = ([matches * count as u64; 2], [0; 2]);
    while level + ahead[0] + ahead[1] > 0 {
        let ends = [a.ends_at(count), b.ends_at(count)];
        let a_ends = binomial(rng, level, ends[0]);
        let drawn = binomial(rng, a_ends, ends[1]);
        let only_b_ends = binomial(rng, level - a_ends, ends[1]);
        level -= a_ends + only_b_ends;
        for (side, won) in [only_b_ends, a_ends - drawn].into_iter().enumerate() {
            ahead[side] = ahead[side] - binomial(rng, ahead[side], ends[side]) + won;
            wins[side] += won;
            goals[side] += level + ahead[side];
        }
        count += 1;
    }
    let points = [matches + wins[0] - wins[1], matches + wins[1] - wins[0]];
    Tally { goals: goals.map(i128::from), points: points.map(i128::from) }
}
