//! The legal line-ups, numbered in ascending order of T, A, V, M and S.

use std::ops::Range;

use crate::{Error, Lineup, Place, Rules, Tournament, limits};

/// The legal line-ups of a tournament. They are counted by formula and never stored.
#[derive(Clone, Debug)]
pub struct Lineups {
    rules: Rules,
    /// For a row's WP, the fewest that another row may have.
    weakest_beside: Vec<u32>,
    /// For the WP of two rows together, the fewest that either may have.
    weakest_of_two: Vec<u32>,
    backs: Vec<Back>,
    count: u64,
}

/// A keeper and a sweeper for whom there are legal field rows.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Back {
    pub keeper: u32,
    pub sweeper: u32,
    /// The number of the first line-up that has them.
    first: u64,
}

impl Back {
    pub(crate) fn with_rows(self, [defence, midfield, attack]: [u32; 3]) -> Lineup {
        Lineup { keeper: self.keeper, sweeper: self.sweeper, defence, midfield, attack }
    }
}

impl Lineups {
    /// Fails if the rules allow any number of WP.
    pub fn new(tournament: &Tournament) -> Result<Self, Error> {
        let rules = *tournament.rules();
        if rules.wp == 0 {
            return Err(tournament
                .wp_place()
                .bad("0 WP means any number, so the legal line-ups have no end; set the WP"));
        }
        let all: Vec<u32> = (0..=rules.wp).collect();
        let weakest = |reach: &dyn Fn(u32) -> u32| -> Vec<u32> {
            all.iter().map(|&wp| all.partition_point(|&row| reach(row) < wp) as u32).collect()
        };
        let mut lineups = Self {
            rules,
            weakest_beside: weakest(&|row| rules.row_cap(row)),
            weakest_of_two: weakest(&|row| rules.row_cap(row).saturating_add(row)),
            backs: Vec::new(),
            count: 0,
        };
        let levels = rules.wp / rules.wp_per_level;
        let top_level = levels.min(rules.max_back_wp / rules.wp_per_level);
        let fields: Vec<usize> = (0..=levels.min(2 * top_level))
            .map(|spent| rules.wp - spent * rules.wp_per_level)
            .map(|field| (0..=field).map(|defence| lineups.midfields(field, defence).len()).sum())
            .collect();
        for keeper in 0..=top_level {
            for (sweeper, &count) in (0..=top_level).zip(&fields[keeper as usize..]).filter(|(_, count)| **count > 0) {
                lineups.backs.push(Back { keeper, sweeper, first: lineups.count });
                lineups.count += count as u64;
            }
        }
        Ok(lineups)
    }

    /// For the searches, which have no answer without a legal line-up.
    pub(crate) fn at_least_one(tournament: &Tournament) -> Result<Self, Error> {
        let lineups = Self::new(tournament)?;
        if lineups.count == 0 {
            return Err(tournament
                .wp_place()
                .bad(format!("no line-up of {} WP is legal under these rules", lineups.rules.wp)));
        }
        Ok(lineups)
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    /// Up to `limit` line-ups, starting at number `offset`. Past the end there are none.
    pub fn page(&self, offset: u64, limit: u64) -> Result<Vec<Lineup>, Error> {
        Place::field("limit").within("the number of line-ups in a page", limit, 0..=limits::PAGE)?;
        Ok(self.starting_at(offset).take(limit as usize).collect())
    }

    pub(crate) fn starting_at(&self, offset: u64) -> impl Iterator<Item = Lineup> {
        let skipped = self.backs.partition_point(|back| back.first <= offset).saturating_sub(1);
        let backs = if offset < self.count { &self.backs[skipped..] } else { &[] };
        backs.iter().flat_map(move |&back| {
            let mut skip = offset.saturating_sub(back.first) as usize;
            self.runs(back).flat_map(move |(defence, midfields, rest)| {
                let skipped = skip.min(midfields.len());
                skip -= skipped;
                midfields.skip(skipped).map(move |midfield| back.with_rows([defence, midfield, rest - midfield]))
            })
        })
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.rules
    }

    pub(crate) fn backs(&self) -> &[Back] {
        &self.backs
    }

    /// Each defence, the midfields that are legal with it, and the WP that midfield and attack share.
    pub(crate) fn runs(&self, back: Back) -> impl Iterator<Item = (u32, Range<u32>, u32)> {
        let field = self.rules.wp - (back.keeper + back.sweeper) * self.rules.wp_per_level;
        (0..=field).map(move |defence| (defence, self.midfields(field, defence), field - defence))
    }

    /// Midfield and attack have the same bounds, so the range is symmetric about half of what they share.
    fn midfields(&self, field: u32, defence: u32) -> Range<u32> {
        let rest = field - defence;
        let fewest = self.weakest_beside[defence as usize]
            .max(self.weakest_of_two[rest as usize])
            .max(rest.saturating_sub(self.rules.row_cap(defence)));
        fewest..(rest + 1).saturating_sub(fewest)
    }
}
