//! The one-sided bear-off table: for up to 15 stones at home, how likely each number of turns is to bear them off.

use std::{array::from_fn, sync::LazyLock};

use spielwerk_games::puff::{Board, HOME, STONES, Stones};

use super::chances::Chances;

const POSITIONS: usize = 54_264;
/// Those with a stone off come first.
const WITH_ONE_OFF: usize = 38_760;
/// Fifteen stones on the 6-point take 30 turns at most.
const TURNS: usize = 32;

/// For each point of the home, how many stones are on it or behind it.
type Behind = [u8; HOME as usize];

pub(super) struct BearOff {
    last_stone: Turns,
    first_stone: Turns,
}

/// The chance of needing each number of turns to reach a goal, when every play makes the mean as low as it can be.
struct Turns {
    /// The positions up to this place have reached it.
    goal: usize,
    /// From that place on.
    rows: Vec<[f32; TURNS]>,
}

impl BearOff {
    /// The first call computes it.
    pub(super) fn shared() -> &'static Self {
        static TABLE: LazyLock<BearOff> = LazyLock::new(|| {
            let steps = steps();
            BearOff { last_stone: Turns::new(&steps, 0), first_stone: Turns::new(&steps, WITH_ONE_OFF - 1) }
        });
        &TABLE
    }

    #[inline]
    pub(super) fn covers(board: Board) -> bool {
        board.own.rearmost().max(board.other.rearmost()) <= HOME
    }

    /// Those of the side that is about to throw.
    pub(super) fn chances(&self, board: Board) -> Chances {
        let [own, other] = [board.own, board.other].map(|stones| place(behind(stones)));
        let side = |winner: usize, loser: usize, delay: usize| {
            let needed = self.last_stone.of(winner);
            [&self.last_stone, &self.first_stone].map(|turns| before(needed, turns.of(loser), delay))
        };
        let (wins, losses) = (side(own, other, 0), side(other, own, 1));
        // Rounding aside, the whole is 1.
        let degrees = |[any, gammon]: [f64; 2]| [any, gammon.min(any), 0.0].map(|part| part / (wins[0] + losses[0]));
        Chances { wins: degrees(wins), losses: degrees(losses) }
    }
}

/// The chance that the second needs at least `delay` more turns than the first.
fn before(first: &[f32; TURNS], second: &[f32; TURNS], delay: usize) -> f64 {
    let (mut at_least, mut chance) = (0.0, 0.0);
    for turns in (1..TURNS - delay).rev() {
        at_least += f64::from(second[turns + delay]);
        chance += f64::from(first[turns]) * at_least;
    }
    chance
}

fn behind(stones: Stones) -> Behind {
    from_fn(|at| (at as u8 + 1..=HOME).map(|point| stones.on(point)).sum())
}

/// Numbers the positions without gaps, so that every step leads to a lower place.
fn place(behind: Behind) -> usize {
    (0..behind.len()).map(|at| PLACES[at][usize::from(behind[at])]).sum()
}

/// For each point, the ways to put fewer than so many stones on it and behind it.
const PLACES: [[usize; STONES as usize + 1]; HOME as usize] = {
    let mut ways = [[0; STONES as usize + 1]; HOME as usize];
    let mut at = ways.len();
    while at > 0 {
        at -= 1;
        let mut stones = 1;
        while stones <= STONES as usize {
            ways[at][stones] = ways[at][stones - 1] + if at + 1 == ways.len() { 1 } else { ways[at + 1][stones] };
            stones += 1;
        }
    }
    ways
};

/// For each position, die and point, where that step leads. Where it is not legal, another stands in.
fn steps() -> Vec<[[u16; 6]; 6]> {
    let (mut steps, mut behind) = (vec![[[0; 6]; 6]; POSITIONS], Behind::default());
    for (place, steps) in steps.iter_mut().enumerate().skip(1) {
        let grown = (1..behind.len()).rfind(|&at| behind[at] < behind[at - 1]).unwrap_or(0);
        behind[grown] += 1;
        behind[grown + 1..].fill(0);
        let rearmost = behind.iter().rposition(|&stones| stones > 0).expect("only the first position is empty");
        // How far the place falls as a stone leaves each point and all below it.
        let mut falls = [0; 7];
        for at in 0..=rearmost {
            let stones = usize::from(behind[at]);
            falls[at + 1] = falls[at] + PLACES[at][stones] - PLACES[at][stones - 1];
        }
        for (die, steps) in (1..).zip(steps) {
            for (at, step) in steps.iter_mut().enumerate() {
                let is_legal = at < rearmost && at + 1 >= die && behind[at] > behind[at + 1];
                let point = 1 + if is_legal { at } else { rearmost };
                *step = (place - falls[point] + falls[point.saturating_sub(die)]) as u16;
            }
        }
    }
    steps
}

impl Turns {
    fn new(steps: &[[[u16; 6]; 6]], goal: usize) -> Self {
        let mut turns = Self { goal, rows: Vec::with_capacity(POSITIONS - goal) };
        turns.rows.push(from_fn(|needed| f32::from(needed == 0)));
        // For each position and die, the best place after one, two and three steps. With the mean of turns above it
        // in one word, the best is the least.
        let mut best = vec![[[0u64; 3]; 6]; POSITIONS - goal];
        let mut standing = vec![0u64; POSITIONS - goal];
        for (at, steps) in steps[goal..].iter().enumerate().skip(1) {
            let least = |die: usize, after: &dyn Fn(usize) -> u64| {
                steps[die].iter().fold(u64::MAX, |least, &to| least.min(after(usize::from(to).saturating_sub(goal))))
            };
            let mut row = [0.0; TURNS];
            for high in 0..6 {
                let [one, two] = [0, 1].map(|made| least(high, &|to| best[to][high][made]));
                best[at][high] = [least(high, &|to| standing[to]), one, two];
                for low in 0..=high {
                    let (reached, ways) = match high == low {
                        true => (least(high, &|to| best[to][high][2]), 1.0),
                        false => (least(high, &|to| best[to][low][0]).min(least(low, &|to| best[to][high][0])), 2.0),
                    };
                    for (sum, chance) in row[1..].iter_mut().zip(&turns.rows[reached as u32 as usize]) {
                        *sum += ways * chance;
                    }
                }
            }
            row = row.map(|ways| ways / 36.0);
            let mean: f32 = row.iter().enumerate().map(|(needed, chance)| needed as f32 * chance).sum();
            standing[at] = u64::from(mean.to_bits()) << 32 | at as u64;
            turns.rows.push(row);
        }
        turns
    }

    fn of(&self, place: usize) -> &[f32; TURNS] {
        &self.rows[place.saturating_sub(self.goal)]
    }
}

#[cfg(test)]
mod tests {
    use spielwerk_games::{
        Game, Rng,
        puff::{BACKGAMMON, Move, Puff},
    };

    use super::*;

    #[test]
    fn each_mean_is_one_turn_more_than_that_after_the_best_legal_plays() {
        let (table, mut rng) = (BearOff::shared(), Rng::new(1, 0));
        for stones in (0..300).map(|number| 15 - number % 20 * 3 / 4) {
            let mut counts = [0; 6];
            (0..stones).for_each(|_| counts[rng.below(6)] += 1);
            let stacks = (1..).zip(counts).filter(|(_, count)| *count > 0).map(|(at, count)| format!("{at}={count}"));
            let text = format!("W:W{}:B1=1", Vec::from_iter(stacks).join(","));
            let opened = (BACKGAMMON.open)(&Default::default(), Some(&text)).unwrap();
            let (game, position) = (opened.typed::<Puff>().game(), opened.typed::<Puff>().current());
            for turns in [&table.last_stone, &table.first_stone].into_iter().take(if stones == 15 { 2 } else { 1 }) {
                let mean = |stones| (0..).zip(turns.of(place(behind(stones)))).map(|(n, p)| n as f32 * p).sum::<f32>();
                let after = game.throws(position.viewer()).map(|(dice, probability)| {
                    let (thrown, mut plays) = (game.play(position, &Move::Throw(dice)), Vec::new());
                    game.generate(&thrown, &mut plays).unwrap();
                    let means = plays.iter().map(|play| mean(game.play(&thrown, play).board().other));
                    probability as f32 * means.fold(f32::MAX, f32::min)
                });
                assert!((mean(position.board().own) - 1.0 - after.sum::<f32>()).abs() < 1e-4, "{text}");
            }
        }
    }
}
