//! The one rule for what counts as an independent observation: a repeated game is no new evidence.
//!
//! Every game counts towards the score. But `n` games that fall into groups of `m` copies each are only as precise as
//! n² / Σm² different ones (Kish's effective sample size). Elo, its interval and the SPRT all take that many.

use std::collections::HashMap;

/// The most games that are remembered while they have been seen only once.
const MAX_SINGLES: usize = 14_000;

/// The share of `games` that they are worth, given how many earlier games each has repeated, in all.
pub fn independent_share(games: u64, repeats: f64) -> f64 {
    if games == 0 { 1.0 } else { games as f64 / (games as f64 + 2.0 * repeats) }
}

/// Counts repeated games in bounded memory.
///
/// Beyond some thousand different games, only a random share of the new ones is remembered, and each of those stands for
/// the others. A game that has been repeated is never forgotten.
#[derive(Default)]
pub struct Repeats {
    seen: HashMap<u64, Seen>,
    singles: usize,
    /// One in 2^thinning new games is remembered.
    thinning: u32,
}

struct Seen {
    times: u32,
    /// The thinning that it had come through when it was first repeated.
    thinning: u32,
}

impl Repeats {
    /// Takes a game's fingerprint, which is a good hash. Says how many earlier games it repeats.
    pub fn add(&mut self, fingerprint: u64) -> f64 {
        if let Some(seen) = self.seen.get_mut(&fingerprint) {
            if seen.times == 1 {
                (seen.thinning, self.singles) = (self.thinning, self.singles - 1);
            }
            seen.times += 1;
            return f64::from(seen.times - 1) * f64::from(seen.thinning).exp2();
        }
        if fingerprint.trailing_zeros() >= self.thinning {
            self.seen.insert(fingerprint, Seen { times: 1, thinning: 0 });
            self.singles += 1;
        }
        if self.singles > MAX_SINGLES {
            self.thinning += 1;
            let kept =
                |(fingerprint, seen): &(u64, Seen)| seen.times > 1 || fingerprint.trailing_zeros() >= self.thinning;
            self.seen = self.seen.drain().filter(kept).collect();
            self.singles = self.seen.values().filter(|seen| seen.times == 1).count();
        }
        0.0
    }
}

#[cfg(test)]
mod tests {
    use spielwerk_games::Rng;

    use super::*;

    fn worth(different: u64, games: u64) -> f64 {
        let mut repeats = Repeats::default();
        let repeated = (0..games).map(|game| repeats.add(Rng::new(game % different, 0).word())).sum();
        games as f64 * independent_share(games, repeated)
    }

    #[test]
    fn games_are_worth_as_many_as_are_different() {
        assert_eq!([worth(8, 8), worth(8, 80), worth(1, 500), worth(200_000, 200_000)], [8.0, 8.0, 1.0, 200_000.0]);
        assert!((worth(100_000, 300_000) / 100_000.0 - 1.0).abs() < 0.03);
    }
}
