//! Solving whole materials, on many threads.

use std::{
    collections::BTreeMap,
    sync::atomic::{AtomicU8, AtomicUsize, Ordering::Relaxed},
    thread,
};

use spielwerk_games::{
    checkers::{Board, Position, Word},
    cpu::accelerated,
};

use super::{
    Tables, Value,
    index::{Material, Pieces, subsets},
    retrograde::{Analysis, Frame},
};

/// What the positions of some number of pieces hold for the mover.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Census {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    /// The plies of the slowest win.
    pub longest: u8,
}

impl Census {
    #[inline(always)]
    fn count(&mut self, value: Value) {
        match value.plies() {
            None => self.draws += 1,
            Some(plies) if plies % 2 == 0 => self.losses += 1,
            Some(plies) => (self.wins, self.longest) = (self.wins + 1, self.longest.max(plies)),
        }
    }

    fn plus(self, other: Self) -> Self {
        let (wins, draws, losses) = (self.wins + other.wins, self.draws + other.draws, self.losses + other.losses);
        Self { wins, draws, losses, longest: self.longest.max(other.longest) }
    }
}

/// A material and its reverse, which lead to each other and so are solved as one.
struct Pair<'a> {
    tables: &'a Tables,
    material: Material,
    /// The second is empty if the material is its own reverse.
    values: [Vec<AtomicU8>; 2],
}

impl Tables {
    /// How many values [`solve_next`](Tables::solve_next) has to find.
    pub fn next_size(&self) -> u64 {
        Material::all(self.next_level()).into_iter().map(|material| self.geometry.size(material) as u64).sum()
    }

    /// Adds the positions of one more piece, or at first all to [`BUILT_IN`](super::BUILT_IN). `progress` hears how
    /// many values have just been found.
    pub fn solve_next(&mut self, threads: usize, progress: &dyn Fn(u64)) -> Census {
        let (level, mut census) = (self.next_level(), Census::default());
        for material in Material::all(level.clone()).into_iter().filter(|it| it.number() <= it.reversed().number()) {
            let size = self.geometry.size(material);
            let sizes = [size, if material == material.reversed() { 0 } else { size }];
            let pair = Pair { tables: self, material, values: sizes.map(|size| (0..size).map(|_| 0.into()).collect()) };
            let waves = pair.waves();
            let frames: usize = waves.iter().map(Vec::len).sum();
            for wave in waves {
                census = census.plus(pair.solve(&wave, threads));
                progress(((sizes[0] + sizes[1]) * wave.len() / frames) as u64);
            }
            for (material, values) in [material, material.reversed()].into_iter().zip(pair.values) {
                self.slices[material.number()]
                    .values
                    .get_or_init(|| values.into_iter().map(AtomicU8::into_inner).collect());
            }
        }
        self.pieces = *level.end();
        census
    }
}

impl Pair<'_> {
    /// The placings of the men, the furthest advanced first. A man's move leads to an earlier wave.
    fn waves(&self) -> Vec<Vec<[u64; 2]>> {
        let (geometry, material) = (&self.tables.geometry, self.material);
        let placings = |allowed, men| {
            let mut sets = Vec::new();
            subsets(allowed, men, 0, &mut sets);
            let rows = |set: u64| set.bits().map(|bit| geometry.board.place(bit).0 as i32).sum::<i32>();
            sets.into_iter().map(|set| (set, rows(set))).collect::<Vec<_>>()
        };
        let (whites, mut waves) = (placings(geometry.white_men, material.foe_men), BTreeMap::<_, Vec<_>>::new());
        for (black, black_rows) in placings(geometry.black_men, material.men) {
            // Where both sides have the same, a frame and its turned twin hold the same positions.
            let is_new = |white: u64| material != material.reversed() || black <= geometry.turned(white);
            for &(white, white_rows) in whites.iter().filter(|(white, _)| white & black == 0 && is_new(*white)) {
                waves.entry(white_rows - black_rows).or_default().push([black, white]);
            }
        }
        waves.into_values().collect()
    }

    fn solve(&self, wave: &[[u64; 2]], threads: usize) -> Census {
        let (next, share) = (AtomicUsize::new(0), (wave.len() / (8 * threads)).max(1));
        let work = || {
            let (mut analysis, mut census) = (Analysis::new(self.tables.geometry.board), Census::default());
            while let Some(frames) = wave.chunks(share).nth(next.fetch_add(1, Relaxed)) {
                frames.iter().for_each(|&men| self.solve_frame(men, &mut analysis, &mut census));
            }
            census
        };
        thread::scope(|scope| {
            // A thread that cannot be started only makes the work slower.
            let start = |_| thread::Builder::new().spawn_scoped(scope, work).ok();
            let helpers: Vec<_> = (1..threads.min(wave.len())).filter_map(start).collect();
            helpers
                .into_iter()
                .fold(work(), |census, helper| census.plus(helper.join().expect("solving does not fail")))
        })
    }

    fn solve_frame(&self, men: [u64; 2], analysis: &mut Analysis, census: &mut Census) {
        let frame = Frame { men, king_counts: [self.material.kings, self.material.foe_kings] };
        let is_own_twin = self.values[1].is_empty() && men[0] == self.tables.geometry.turned(men[1]);
        accelerated(
            #[inline(always)]
            || {
                analysis.solve(
                    frame,
                    #[inline(always)]
                    |position| {
                        let pieces = self.pieces(position);
                        self.cell(pieces).map_or_else(|| self.tables.value(pieces), |cell| Value(cell.load(Relaxed)))
                    },
                    #[inline(always)]
                    |position, value| {
                        if !is_own_twin || position.side() == spielwerk_games::Color::Black {
                            self.cell(self.pieces(position)).expect("it is of the pair").store(value.0, Relaxed);
                            census.count(value);
                        }
                    },
                );
            },
        );
    }

    #[inline(always)]
    fn pieces(&self, position: &Position<u64>) -> Pieces {
        let (own, foe) = (position.pieces(position.side()), position.pieces(!position.side()));
        self.tables.geometry.seen_by(position.side(), Pieces { own, foe, kings: position.kings() })
    }

    /// Where the value goes, if the position is of this pair.
    #[inline(always)]
    fn cell(&self, pieces: Pieces) -> Option<&AtomicU8> {
        let material = pieces.material();
        let which = [self.material, self.material.reversed()].iter().position(|&own| own == material)?;
        Some(&self.values[which][self.tables.geometry.index(pieces)])
    }
}
