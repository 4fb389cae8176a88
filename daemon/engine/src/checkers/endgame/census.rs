//! Counting the results in a file of tables.

use super::value::Mate;

/// What the positions of some number of pieces hold for the mover.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Census {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    /// The plies of the slowest win, if there were no limit to those without progress.
    pub longest: u8,
}

impl Census {
    #[inline(always)]
    pub(super) fn count(&mut self, mate: Mate) {
        match mate.plies() {
            None => self.draws += 1,
            Some(plies) if plies % 2 == 0 => self.losses += 1,
            Some(plies) => (self.wins, self.longest) = (self.wins + 1, self.longest.max(plies)),
        }
    }

    pub(super) fn plus(self, other: Self) -> Self {
        let (wins, draws, losses) = (self.wins + other.wins, self.draws + other.draws, self.losses + other.losses);
        Self { wins, draws, losses, longest: self.longest.max(other.longest) }
    }
}
