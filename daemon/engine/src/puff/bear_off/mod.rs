//! The one-sided bear-off table: for up to 15 stones at home, how likely each number of turns is to bear them off.
//!
//! The build script solves it.

mod index;

use std::{array::from_fn, sync::LazyLock};

use spielwerk_games::puff::{Board, HOME, Stones};

use self::index::{Behind, PLACES, POSITIONS, TURNS, WITH_ONE_OFF};
use super::chances::Chances;
use crate::shipped::shipped;

/// The chance of needing each number of turns to reach a goal.
struct Turns {
    /// The positions up to this place have reached the goal, and share the first row.
    goal: usize,
    /// Where each row begins, as a `u32`.
    starts: &'static [u8],
    /// A row is the fewest turns in a byte, and then the chances from there on, as `f32`s.
    rows: &'static [u8],
}

static LAST_STONE: LazyLock<Turns> = LazyLock::new(|| Turns {
    goal: 0,
    starts: shipped!(built "last_stone.starts"),
    rows: shipped!(built "last_stone.rows"),
});

static FIRST_STONE: LazyLock<Turns> = LazyLock::new(|| Turns {
    goal: WITH_ONE_OFF - 1,
    starts: shipped!(built "first_stone.starts"),
    rows: shipped!(built "first_stone.rows"),
});

impl Turns {
    fn of(&self, place: usize) -> [f32; TURNS] {
        debug_assert!(place < POSITIONS);
        let start = |row: usize| u32::from_le_bytes(self.starts.as_chunks().0[row]) as usize;
        let number = place.saturating_sub(self.goal);
        let (row, mut chances) = (&self.rows[start(number)..start(number + 1)], [0.0; TURNS]);
        for (chance, bytes) in chances[row[0].into()..].iter_mut().zip(row[1..].as_chunks().0) {
            *chance = f32::from_le_bytes(*bytes);
        }
        chances
    }
}

#[inline]
pub(super) fn covers(board: Board) -> bool {
    board.own.rearmost().max(board.other.rearmost()) <= HOME
}

/// The chances of the side that is about to throw.
pub(super) fn chances(board: Board) -> Chances {
    let turns = |stones| {
        let place = place(stones);
        [LAST_STONE.of(place), FIRST_STONE.of(place)]
    };
    let (own, other) = (turns(board.own), turns(board.other));
    let wins = other.each_ref().map(|turns| before(&own[0], turns, 0));
    let losses = own.each_ref().map(|turns| before(&other[0], turns, 1));
    // Rounding aside, the whole is 1.
    let degrees = |[any, gammon]: [f64; 2]| [any, gammon.min(any), 0.0].map(|part| part / (wins[0] + losses[0]));
    Chances { wins: degrees(wins), losses: degrees(losses) }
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

fn place(stones: Stones) -> usize {
    let behind: Behind = from_fn(|at| (at as u8 + 1..=HOME).map(|point| stones.on(point)).sum());
    (0..behind.len()).map(|at| PLACES[at][usize::from(behind[at])]).sum()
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
        let mut rng = Rng::new(1, 0);
        for stones in (0..300).map(|number| 15 - number % 20 * 3 / 4) {
            let mut counts = [0; 6];
            (0..stones).for_each(|_| counts[rng.below(6)] += 1);
            let stacks = (1..).zip(counts).filter(|(_, count)| *count > 0).map(|(at, count)| format!("{at}={count}"));
            let text = format!("W:W{}:B1=1", Vec::from_iter(stacks).join(","));
            let opened = (BACKGAMMON.open)(&Default::default(), Some(&text)).unwrap();
            let (game, position) = (opened.typed::<Puff>().game(), opened.typed::<Puff>().current());
            for turns in [&LAST_STONE, &FIRST_STONE].into_iter().take(if stones == 15 { 2 } else { 1 }) {
                let mean = |stones| (0..).zip(turns.of(place(stones))).map(|(n, p)| n as f32 * p).sum::<f32>();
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
