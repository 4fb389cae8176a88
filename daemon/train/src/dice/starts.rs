//! Positions for games to start from that good play seldom reaches: backgames, primes, crashed boards and late hits.

use std::ops::RangeInclusive;

use spielwerk_games::{
    Rng,
    puff::{BAR, Position, Puff, STONES},
};

/// The first is the side that holds the other's stones back, or hopes to.
const HOLDER: usize = 0;
const RUNNER: usize = 1;
const LAYOUT: [(u32, u32); 4] = [(24, 2), (13, 5), (8, 3), (6, 5)];

/// The position with other stones, of a kind that is drawn.
pub(super) fn varied(game: &Puff, position: &Position, rng: &mut Rng) -> Position {
    loop {
        let mut table = Table { stones: [[0; 26]; 2], left: [STONES.into(); 2], rng };
        match table.rng.weighted([0.36, 0.36, 0.12, 0.16]) {
            0 => table.backgame(),
            1 => table.containment(),
            2 => table.prime_against_prime(),
            _ => table.sent_back(),
        }
        if table.rng.below(2) == 0 {
            table.stones.reverse();
        }
        if let Ok(varied) = game.with_stones(position, table.stones)
            && varied.board().has_contact()
        {
            return varied;
        }
    }
}

struct Table<'a> {
    /// Each side's, in its own numbering.
    stones: [[u32; 26]; 2],
    /// Those that are not placed in the end are off.
    left: [u32; 2],
    rng: &'a mut Rng,
}

impl Table<'_> {
    /// One to three anchors, with any timing, against a side that is bringing its stones home.
    fn backgame(&mut self) {
        for _ in 0..=self.rng.weighted([0.25, 0.6, 0.15]) {
            let point = 25 - self.low(1..=6);
            self.put(HOLDER, point, 2);
        }
        let (extra, stragglers) = (self.low(0..=6), self.low(0..=5).saturating_sub(2));
        self.scatter(HOLDER, extra, 18..=25);
        self.scatter(RUNNER, stragglers, 20..=25);
        let (front, rear) = (self.any(3..=6), self.any(6..=15));
        self.wall(RUNNER, front, 2..=5);
        self.scatter(RUNNER, STONES.into(), front - 2..=rear);

        let (front, spent) = (self.any(2..=6), self.any(0..=5));
        self.wall(HOLDER, front, 1..=4);
        self.scatter(HOLDER, STONES.into(), 6 - spent..=21 - 3 * spent);
    }

    /// A side that has crashed, or was hit while bearing off, behind a prime that may stand anywhere.
    fn containment(&mut self) {
        let back = 1 + self.rng.weighted([0.6, 0.25, 0.1, 0.05]) as u32;
        if self.rng.below(4) > 0 {
            self.left[RUNNER] -= self.any(1..=u32::from(STONES) - back);
        }
        self.scatter(RUNNER, back, 21..=25);
        let rear = self.low(2..=7);
        self.scatter(RUNNER, STONES.into(), 1..=rear);
        let front = self.low(1..=14);
        self.wall(HOLDER, front, 2..=6);
        let (spares_from, spares_to) = (front + self.any(0..=4), self.any(front + 6..=24));
        self.scatter(HOLDER, STONES.into(), spares_from..=spares_to);
    }

    fn prime_against_prime(&mut self) {
        for side in [HOLDER, RUNNER] {
            let back = self.low(1..=5);
            self.scatter(side, back, 21..=25);
        }
        for side in [HOLDER, RUNNER] {
            let (front, rear) = (self.any(2..=6), self.any(6..=16));
            self.wall(side, front, 3..=6);
            self.scatter(side, STONES.into(), front - 1..=rear);
        }
    }

    /// The opening of backgammon after an exchange of hits.
    fn sent_back(&mut self) {
        let mut back = [self.any(1..=6), self.low(0..=3)];
        for side in [HOLDER, RUNNER] {
            for (point, count) in LAYOUT {
                let taken = if point < 24 { self.any(0..=back[side].min(count - 2)) } else { 0 };
                back[side] -= taken;
                self.put(side, point, count - taken);
            }
        }
        for side in [HOLDER, RUNNER] {
            self.scatter(side, STONES.into(), 20..=25);
        }
    }

    /// Bands on so many points in a row, from the front one back.
    fn wall(&mut self, side: usize, front: u32, length: RangeInclusive<u32>) {
        for point in front..front + self.any(length) {
            self.put(side, point, 2);
        }
    }

    /// Drops up to so many stones on these points, singly or in pairs. Those that find no room wait on the bar.
    fn scatter(&mut self, side: usize, count: u32, points: RangeInclusive<u32>) {
        let kept = self.left[side].saturating_sub(count);
        for _ in 0..100 {
            let (point, stones) = (self.any(points.clone()), self.any(1..=2));
            self.put(side, point, stones.min(self.left[side] - kept));
        }
        self.put(side, BAR.into(), self.left[side] - kept);
    }

    /// Nothing is put where the other side stands.
    fn put(&mut self, side: usize, point: u32, count: u32) {
        let (point, count) = (point as usize, count.min(self.left[side]));
        if self.stones[1 - side][usize::from(BAR) - point] == 0 {
            self.stones[side][point] += count;
            self.left[side] -= count;
        }
    }

    fn any(&mut self, range: RangeInclusive<u32>) -> u32 {
        range.start() + self.rng.below((range.end() + 1 - range.start()) as usize) as u32
    }

    /// A low number is likelier than a high one.
    fn low(&mut self, range: RangeInclusive<u32>) -> u32 {
        self.any(range.clone()).min(self.any(range))
    }
}
