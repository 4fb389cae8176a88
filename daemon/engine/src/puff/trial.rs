//! One game of a rollout, cube and all, with each throw's luck taken out of the result.

use spielwerk_games::{
    Rng,
    puff::{Phase, Position},
};

use super::{
    chances::Chances,
    cube::{Access, Cube},
    expectimax::{Expectimax, Plays, Search},
    outlook::Outlook,
};
use crate::{Reason, RolloutPlan};

/// Two closed boards can keep a game going for ever. It then ends with the evaluation.
const MAX_THROWS: u32 = 2000;
/// So many games running have each first throw as often as it should fall, and each second.
pub(super) const STRATA: u32 = 36;

/// The dice of one game, which depend only on the seed and its number.
pub(super) struct StratifiedDice {
    /// Which 36th of the probabilities each of the first two throws is drawn from.
    strata: [u32; 2],
    rng: Rng,
}

impl StratifiedDice {
    /// 1,296 games have each pair of first throws. The seed shuffles them, so that any number of games is fair.
    pub(super) fn new(seed: u64, game: u32) -> Self {
        let mut shuffler = Rng::new(seed, u64::MAX);
        let strata = [game, game + game / STRATA].map(|place| {
            let mut order: [u32; STRATA as usize] = std::array::from_fn(|at| at as u32);
            (1..order.len()).for_each(|at| order.swap(at, shuffler.below(at + 1)));
            order[(place % STRATA) as usize]
        });
        Self { strata, rng: Rng::new(seed, game.into()) }
    }

    /// The place of the game's throw of this number among throws with these probabilities.
    fn throw(&mut self, number: u32, probabilities: impl Iterator<Item = f64>) -> usize {
        let (unit, stratum) = (self.rng.unit(), self.strata.get(number as usize));
        let mut rest = stratum.map_or(unit, |&stratum| (f64::from(stratum) + unit) / f64::from(STRATA));
        let reached = probabilities.take_while(|probability| {
            let is_reached = rest >= 0.0;
            rest -= probability;
            is_reached
        });
        reached.count() - 1
    }
}

/// What the games of a rollout begin with.
#[derive(Clone, Copy)]
pub(super) struct Trial {
    pub(super) position: Position,
    pub(super) chances: Chances,
    pub(super) cube: Cube,
}

impl Trial {
    /// One game's result, as the first score, less its luck: what each throw that fell seemed to be worth above the
    /// average of all. The stones go on after a drop, for the chances.
    pub(super) fn play(
        self,
        search: &Search<'_>,
        player: &mut Expectimax<'_, '_>,
        plan: RolloutPlan,
        mut dice: StratifiedDice,
    ) -> Result<Outlook, Reason> {
        let (Search { game, stakes, .. }, Self { mut position, mut chances, mut cube }) = (search, self);
        let (mut result, mut score_at_drop, mut outcomes) = (Outlook::default(), None, Vec::new());
        let mut thrower = if position.phase() == Phase::MayDouble { !position.viewer() } else { position.viewer() };
        for number in 0..plan.truncate.unwrap_or(MAX_THROWS).min(MAX_THROWS) {
            if stakes.is_exact(&position) {
                break;
            }
            // The luck needs every throw played, which is a search of depth 2 that also decides on the cube.
            let (may_double, mut average) = (position.viewer() != thrower, Outlook::default());
            let (cubes, throws) = (stakes.with_doubles(&position, &[cube]), game.throws(position.viewer()));
            thrower = position.viewer();
            outcomes.clear();
            for (throw, probability) in throws {
                let played = player.play_throw(&position, throw, cube, Plays::Filtered)?;
                let outlook = player.after_play(thrower, played, &cubes, 0)?;
                average.add(outlook, probability);
                outcomes.push((throw, probability, played, outlook));
            }
            let mut at = 0;
            if may_double && cubes.len() > 1 {
                let mut judged = average;
                if plan.depth > 2 {
                    judged = player.after_play(thrower, (position, chances), &cubes, plan.depth - 1)?;
                }
                match stakes.double(&position, &judged, &cubes, 0) {
                    Some((_, Some(turned))) => (cube, at) = (turned, 1),
                    Some((cash, None)) => {
                        (score_at_drop, cube.access) = (Some(result.scores[0] + cash), Access::Nobody)
                    }
                    None => {}
                }
            }
            let (throw, _, played, fallen) = outcomes[dice.throw(number, outcomes.iter().map(|outcome| outcome.1))];
            average.add(fallen, -1.0);
            result.chances.add(average.chances, 1.0);
            result.scores[0] += average.scores[at];
            (position, chances) =
                if plan.depth > 1 { player.search_throw(&position, throw, cube, plan.depth - 1)? } else { played };
        }
        result.add(player.after_play(thrower, (position, chances), &[cube], 0)?, 1.0);
        result.scores[0] = score_at_drop.unwrap_or(result.scores[0]);
        Ok(result)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_pair_of_first_throws_falls_once_in_1296_games() {
        let first_throws = |game| {
            let mut dice = StratifiedDice::new(7, game);
            [0, 1].map(|number| dice.throw(number, [1.0 / 36.0; 36].into_iter()))
        };
        let count = |games: std::ops::Range<u32>, of: &dyn Fn([usize; 2]) -> usize| {
            std::collections::HashSet::<usize>::from_iter(games.map(first_throws).map(of)).len()
        };
        assert_eq!(count(0..1296, &|[first, second]| 36 * first + second), 1296);
        assert_eq!([0, 1].map(|number| count(72..108, &|throws| throws[number])), [36; 2]);
    }
}
