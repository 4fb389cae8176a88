//! The expected points of many line-ups with one keeper and sweeper against one opponent.
//!
//! Between two given back rows, a match depends only on its two numbers of chances. Thousands of line-ups share a few
//! hundred such pairs, so each pair is worked out once, as a dot product of two lists that are themselves shared.

use std::collections::HashMap;

use crate::Rounding;
use crate::goals::Goals;
use crate::rules::Side;

/// Rarer goal counts do not reach the last bit of a sum of points.
const CUTOFF: f64 = 1e-17;
/// The lists of points are dropped when they hold more numbers than this, which bounds a thread's memory.
const MOST_CACHED: usize = 8 << 20;

/// Line-ups that share their keeper and sweeper, stored by columns so that the chances are computed in vectors.
#[derive(Default)]
pub(super) struct Batch {
    pub rows: [Vec<i16>; 3],
    pub points: Vec<f64>,
}

impl Batch {
    /// Keeps the line-ups that have at least `floor` points.
    pub(super) fn retain(&mut self, floor: f64) {
        let [defence, midfield, attack] = &mut self.rows;
        let mut kept = 0;
        for index in 0..self.points.len() {
            let points = self.points[index];
            (defence[kept], midfield[kept], attack[kept]) = (defence[index], midfield[index], attack[index]);
            self.points[kept] = points;
            kept += usize::from(points >= floor);
        }
        self.rows.iter_mut().for_each(|row| row.truncate(kept));
        self.points.truncate(kept);
    }
}

pub(super) struct Scorer {
    rounding: Rounding,
    /// A pair's key is its own chances shifted by this, plus the opponent's.
    shift: u32,
    /// By the opponent's leak and the own chances: the expected points for each number of goals conceded.
    points_if_conceding: HashMap<u64, Vec<Vec<f64>>>,
    cached: usize,
    /// By the opponent's chances: the goals that the current back row concedes.
    conceded: Vec<Goals>,
    back: Option<Side>,
    /// By key: the pair's points, and the last line-up that has it. Only the entries of `keys` are current.
    pair_points: Vec<f64>,
    last_user: Vec<u32>,
    keys: Vec<u32>,
    new_keys: Vec<u32>,
    scored: Goals,
}

impl Scorer {
    /// No side has more chances than WP, so `most_wp` bounds them.
    pub(super) fn new(rounding: Rounding, most_wp: usize) -> Self {
        let shift = (most_wp + 1).next_power_of_two().ilog2();
        Self {
            rounding,
            shift,
            points_if_conceding: HashMap::new(),
            cached: 0,
            conceded: vec![Goals::default(); most_wp + 1],
            back: None,
            pair_points: vec![0.0; (most_wp + 1) << shift],
            last_user: vec![0; (most_wp + 1) << shift],
            keys: Vec::new(),
            new_keys: Vec::new(),
            scored: Goals::default(),
        }
    }

    /// Adds `weight` matches against `opponent` to the points of a batch that has the keeper and sweeper of `back`.
    pub(super) fn add(&mut self, batch: &mut Batch, back: Side, opponent: Side, weight: f64) {
        if self.back.replace(back).is_some_and(|last| last.leak != back.leak) {
            self.conceded.iter_mut().for_each(|goals| goals.probabilities.clear());
        }
        self.keys.resize(batch.points.len(), 0);
        fill_keys(&mut self.keys, &batch.rows, [back, opponent], self.rounding, self.shift);
        self.find_pairs();
        self.evaluate_pairs(back, opponent);
        let pair_points = &self.pair_points[..];
        for (points, &key) in batch.points.iter_mut().zip(&self.keys) {
            *points += weight * pair_points[key as usize];
        }
    }

    /// Fills `new_keys` with each of the `keys` once, without a branch that no predictor could guess.
    fn find_pairs(&mut self) {
        let last_user = &mut self.last_user[..];
        self.keys.iter().zip(0..).for_each(|(&key, index)| last_user[key as usize] = index);
        self.new_keys.clear();
        for (keys, start) in self.keys.chunks(64).zip((0..).step_by(64)) {
            let is_last = |(bit, &key): (usize, &u32)| u64::from(last_user[key as usize] as usize == start + bit);
            let mut lasts = keys.iter().enumerate().map(is_last).rfold(0, |lasts, bit| 2 * lasts + bit);
            while lasts != 0 {
                self.new_keys.push(keys[lasts.trailing_zeros() as usize]);
                lasts &= lasts - 1;
            }
        }
    }

    fn evaluate_pairs(&mut self, back: Side, opponent: Side) {
        if self.cached > MOST_CACHED {
            self.points_if_conceding.clear();
            self.cached = 0;
        }
        let lists = self.points_if_conceding.entry(opponent.leak.to_bits()).or_insert_with(|| {
            self.cached += 3 * self.conceded.len();
            vec![Vec::new(); self.conceded.len()]
        });
        for &key in &self.new_keys {
            let (own, other) = (key as usize >> self.shift, key as usize & ((1 << self.shift) - 1));
            let (points, conceded) = (&mut lists[own], &mut self.conceded[other]);
            if points.is_empty() {
                self.scored.set(own, opponent.leak, CUTOFF);
                let scored = &self.scored;
                points.extend((0..=scored.most()).map(|goals| scored.at_least(goals) + scored.at_least(goals + 1)));
                self.cached += points.len();
            }
            if conceded.probabilities.is_empty() {
                conceded.set(other, back.leak, CUTOFF);
            }
            let points = points.get(conceded.fewest..).unwrap_or_default();
            self.pair_points[key as usize] =
                points.iter().zip(&conceded.probabilities).fold(0.0, |sum, (a, b)| sum + a * b);
        }
    }
}

/// Each line-up's pair of chances. As a function of its own, with plain slices, it is compiled to vector code.
#[inline(never)]
fn fill_keys(keys: &mut [u32], rows: &[Vec<i16>; 3], [back, opponent]: [Side; 2], rounding: Rounding, shift: u32) {
    let chances = rounding.chances();
    for (((key, &defence), &midfield), &attack) in keys.iter_mut().zip(&rows[0]).zip(&rows[1]).zip(&rows[2]) {
        let own = chances([defence, midfield, attack], opponent.rows, opponent.sweeper_wp);
        let other = chances(opponent.rows, [defence, midfield, attack], back.sweeper_wp);
        *key = u32::from(own) << shift | u32::from(other);
    }
}
