//! Solving whole materials, on many threads.

use std::{
    collections::BTreeMap,
    convert::Infallible,
    sync::{
        Arc,
        atomic::{AtomicU8, Ordering::Relaxed},
    },
};

use spielwerk_games::{
    Color,
    checkers::{Board, Position, Word},
    cpu::accelerated,
};

use super::{
    census::Census,
    index::{BUILT_IN, Geometry, Material, Pieces, pieces_of_level, subsets},
    level::Level,
    retrograde::{Analysis, Frame},
    value::{Mate, NEVER, Value},
};
use crate::{Threads, blocks::BlockWriter};

/// One material's positions, by [`Geometry::index`].
#[derive(Default)]
struct Slice {
    mate: Vec<AtomicU8>,
    /// The distances to progress. Once they are written out, only the indices of the cursed wins are kept,
    /// except where an ending may need them.
    progress: Vec<AtomicU8>,
    cursed: Vec<usize>,
}

pub(super) struct Solver<'a> {
    geometry: Geometry,
    /// The tables of fewer pieces.
    earlier: &'a [Arc<Level>],
    /// The plies without progress that draw a game.
    limit: u8,
    threads: Threads,
    /// By [`Material::number`].
    slices: Vec<Slice>,
}

impl<'a> Solver<'a> {
    pub(super) fn new(geometry: Geometry, earlier: &'a [Arc<Level>], limit: u8, threads: Threads) -> Self {
        Self { geometry, earlier, limit, threads, slices: (0..Material::NUMBERS).map(|_| Slice::default()).collect() }
    }

    /// The blocks of the level of so many pieces. `progress` hears how many positions have just been solved.
    pub(super) fn solve(mut self, pieces: u32, progress: &dyn Fn(u64)) -> (Vec<u8>, Census) {
        let (mut blocks, mut census) = (BlockWriter::default(), Census::default());
        for pair in Material::pairs(pieces_of_level(pieces)) {
            let (size, waves) = (self.geometry.size(pair[0]), self.waves(pair[0]));
            for material in &pair {
                let zeros = || (0..size).map(|_| AtomicU8::new(0)).collect();
                self.slices[material.number()] = Slice { mate: zeros(), progress: zeros(), cursed: Vec::new() };
            }
            let frames: usize = waves.iter().map(Vec::len).sum();
            for wave in waves {
                let analysis = || Analysis::new(self.geometry.game(), self.limit);
                let solve = |analysis: &mut _, men: &_| Ok::<_, Infallible>(self.solve_frame(pair[0], *men, analysis));
                let Ok(counts) = self.threads.try_map(&wave, analysis, solve);
                census = counts.into_iter().fold(census, Census::plus);
                progress((pair.len() * size * wave.len() / frames) as u64);
            }
            pair.into_iter().for_each(|material| self.write(material, &mut blocks));
        }
        (blocks.finish(), census)
    }

    /// The placings of the men, the furthest advanced first. A man's move leads to an earlier wave.
    fn waves(&self, material: Material) -> Vec<Vec<[u64; 2]>> {
        let geometry = &self.geometry;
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

    fn solve_frame(&self, material: Material, men: [u64; 2], analysis: &mut Analysis) -> Census {
        let is_own_twin = material == material.reversed() && men[0] == self.geometry.turned(men[1]);
        let mut census = Census::default();
        accelerated(
            #[inline(always)]
            || {
                analysis.solve(
                    Frame { men, king_counts: [material.kings, material.foe_kings] },
                    #[inline(always)]
                    |position, wants_progress| self.solved(self.pieces(position), wants_progress),
                    #[inline(always)]
                    |position, value| {
                        if !is_own_twin || position.side() == Color::Black {
                            let pieces = self.pieces(position);
                            let (slice, index) =
                                (&self.slices[pieces.material().number()], self.geometry.index(pieces));
                            slice.mate[index].store(value.mate.0, Relaxed);
                            slice.progress[index].store(value.progress, Relaxed);
                            census.count(value.mate);
                        }
                    },
                );
            },
        );
        census
    }

    #[inline(always)]
    fn pieces(&self, position: &Position<u64>) -> Pieces {
        let (own, foe) = (position.pieces(position.side()), position.pieces(!position.side()));
        self.geometry.seen_by(position.side(), Pieces { own, foe, kings: position.kings() })
    }

    /// The value of a position that is solved. Unless it is wanted, the distance to progress only tells a cursed win.
    #[inline(always)]
    fn solved(&self, pieces: Pieces, wants_progress: bool) -> Value {
        if pieces.own == 0 {
            return Value { mate: Mate::new(Some(0)), progress: 0 };
        }
        let (material, index) = (pieces.material(), self.geometry.index(pieces));
        let shortest_limit = self.geometry.shortest_ending().unwrap_or(self.limit);
        let value = |mate: Mate, is_cursed: &dyn Fn() -> bool| {
            let is_long = mate.plies().is_some_and(|plies| plies > shortest_limit);
            Value { mate, progress: if is_long && is_cursed() { NEVER } else { 0 } }
        };
        if let Some(level) = self.earlier.get((pieces.own | pieces.foe).count().saturating_sub(BUILT_IN) as usize) {
            let progress =
                || level.progress(material, index).ok().flatten().expect("the file is checked and up to date");
            return value(level.mate(material, index).expect("the file was checked"), &|| progress() == NEVER);
        }
        let slice = &self.slices[material.number()];
        let mate = Mate(slice.mate[index].load(Relaxed));
        match slice.progress.get(index).map(|progress| progress.load(Relaxed)) {
            Some(progress) if wants_progress => Value { mate, progress },
            Some(progress) => value(mate, &|| progress == NEVER),
            None => value(mate, &|| slice.cursed.binary_search(&index).is_ok()),
        }
    }

    fn write(&mut self, material: Material, blocks: &mut BlockWriter) {
        let slice = &mut self.slices[material.number()];
        let mate = Vec::from_iter(slice.mate.iter().map(|mate| mate.load(Relaxed)));
        let mut progress = Vec::from_iter(slice.progress.iter().map(|progress| progress.load(Relaxed)));
        // Every ending with a limit of its own is in the first file.
        if self.geometry.shortest_ending().is_none() || !self.earlier.is_empty() {
            slice.progress = Vec::new();
        }
        let mut last = 0;
        for (index, (&mate, progress)) in mate.iter().zip(&mut progress).enumerate() {
            // A draw has no distance, so it gets the one that deflates best.
            if Mate(mate).plies().is_none() {
                *progress = last;
            } else if *progress == NEVER {
                slice.cursed.push(index);
            }
            last = *progress;
        }
        blocks.append(&mate, &self.threads);
        blocks.append(&progress, &self.threads);
    }
}
