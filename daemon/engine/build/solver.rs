//! Solving the one-sided bear-off table.

use std::array::from_fn;

use crate::index::{Behind, PLACES, POSITIONS, TURNS};

/// For each position, die and point, where that step leads. Where it is not legal, another stands in.
pub(crate) fn steps() -> Vec<[[u16; 6]; 6]> {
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

/// For each position from the place `goal` on, the chance of needing each number of turns to get to that place or below,
/// when every play makes the mean as low as it can be.
pub(crate) fn solve(steps: &[[[u16; 6]; 6]], goal: usize) -> Vec<[f32; TURNS]> {
    let mut rows = vec![from_fn(|needed| f32::from(needed == 0))];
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
                for (sum, chance) in row[1..].iter_mut().zip(&rows[reached as u32 as usize]) {
                    *sum += ways * chance;
                }
            }
        }
        row = row.map(|ways| ways / 36.0);
        let mean: f32 = row.iter().enumerate().map(|(needed, chance)| needed as f32 * chance).sum();
        standing[at] = u64::from(mean.to_bits()) << 32 | at as u64;
        rows.push(row);
    }
    rows
}
