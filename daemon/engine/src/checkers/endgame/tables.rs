//! The tables of one variant on one board, and what they say of a position.

use std::{
    fs::File,
    path::Path,
    sync::{Arc, LazyLock},
};

use memmap2::Mmap;
use spielwerk_games::{
    Game,
    checkers::{Checkers, Position, Standard, Variant, Word},
};

use super::{
    census::Census,
    index::{BUILT_IN, Geometry, Material, Pieces, pieces_of_level},
    level::{self, Check, Level, TableError},
    solving::Solver,
};
use crate::{
    EndgameError, Threads,
    alphabeta::Known,
    blocks::{DamagedBlock, Storage},
    shipped::shipped,
};

/// The plies without progress that draw a game of English checkers.
const LIMIT: u8 = <Checkers<Standard>>::NO_PROGRESS_PLIES.unwrap() as u8;

/// The tables from two pieces up to some number. Clones share them.
#[derive(Clone)]
pub struct Tables {
    pub(super) geometry: Geometry,
    /// The first has [`BUILT_IN`] pieces, and each next one more.
    levels: Vec<Arc<Level>>,
}

impl Tables {
    pub(super) fn empty(variant: Variant, order: u32) -> Self {
        Self { geometry: Geometry::new(variant, order), levels: Vec::new() }
    }

    /// For the usual board of one of the [`VARIANTS`](super::VARIANTS), without even the built-in tables.
    pub fn none(variant: Variant) -> Self {
        Self::empty(variant, variant.rules().order)
    }

    /// The tables of English checkers on 8x8 that are part of the binary.
    pub fn built_in() -> Self {
        static LEVEL: LazyLock<Level> = LazyLock::new(|| {
            let file = Box::new(shipped!("checkers-4.tables"));
            Level::open(file, &EMBEDDED.geometry, BUILT_IN, Check::WhenRead).expect("the embedded tables are whole")
        });
        static EMBEDDED: LazyLock<Tables> = LazyLock::new(|| Tables {
            levels: vec![Arc::new(Level::Deferred(&LEVEL))],
            ..Tables::none(Variant::English)
        });
        EMBEDDED.clone()
    }

    /// The English tables that need no file, on the boards that have any.
    pub(crate) fn of_order(order: u32) -> Option<Self> {
        // Order 2 has four men in all, so its tables hold the whole game.
        static SMALLEST: LazyLock<Tables> = LazyLock::new(|| {
            let mut tables = Tables::empty(Variant::English, 2);
            tables.add(Box::new(tables.solve_next(1, &drop).0), Check::WhenRead).expect("they were just solved");
            tables
        });
        match order {
            2 => Some(SMALLEST.clone()),
            4 => Some(Self::built_in()),
            _ => None,
        }
    }

    /// The tables of a variant that need no file.
    pub fn least(variant: Variant) -> Self {
        if variant == Variant::English { Self::built_in() } else { Self::none(variant) }
    }

    pub fn variant(&self) -> Variant {
        self.geometry.variant
    }

    /// The pieces of the file that comes next.
    pub fn next_pieces(&self) -> u32 {
        BUILT_IN + self.levels.len() as u32
    }

    /// How many positions [`solve_next`](Tables::solve_next) has to go through.
    pub fn next_size(&self) -> u64 {
        Material::all(pieces_of_level(self.next_pieces())).into_iter().map(|it| self.geometry.size(it) as u64).sum()
    }

    /// Solves the next file, which needs the earlier ones to be checked and [up to date](super::is_outdated).
    /// `progress` hears how many positions have just been solved.
    pub fn solve_next(&self, threads: usize, progress: &dyn Fn(u64)) -> (Vec<u8>, Census) {
        self.solve_next_under(self.variant().idle_limit().unwrap_or(LIMIT), threads, progress)
    }

    pub(super) fn solve_next_under(&self, limit: u8, threads: usize, progress: &dyn Fn(u64)) -> (Vec<u8>, Census) {
        let solver = Solver::new(self.geometry, &self.levels, limit, Threads::new(threads));
        let (blocks, census) = solver.solve(self.next_pieces(), progress);
        (level::file(&self.geometry, self.next_pieces(), &blocks), census)
    }

    /// Maps the next file. If it has over `checked_bytes`, each of its blocks is checked only when it is read.
    pub fn add_file(&mut self, path: &Path, checked_bytes: usize) -> Result<(), EndgameError> {
        let refusal = |cause| EndgameError { path: path.to_owned(), cause };
        #[expect(unsafe_code, reason = "a system call")]
        // SAFETY: we never change a table file in place, and the manual says that nobody else may while it is in use.
        let mapped = File::open(path).and_then(|file| unsafe { Mmap::map(&file) });
        let mapped = mapped.map_err(|error| refusal(error.to_string()))?;
        let check = if mapped.len() <= checked_bytes { Check::AtOnce } else { Check::WhenRead };
        let advice = |fault| refusal(format!("{fault}; delete it, and `spielwerk tables` builds it anew"));
        self.add(Box::new(mapped), check).map_err(advice)
    }

    pub(super) fn add(&mut self, file: Storage, check: Check) -> Result<(), TableError> {
        self.levels.push(Arc::new(Level::open(file, &self.geometry, self.next_pieces(), check)?));
        Ok(())
    }

    /// What the tables say of a position with so many plies left without progress, if they hold it.
    #[inline(always)]
    pub(crate) fn probe<W: Word>(
        &self,
        position: &Position<W>,
        plies_left: i32,
    ) -> Result<Option<Known>, DamagedBlock> {
        let (own, foe) = (position.pieces(position.side()), position.pieces(!position.side()));
        let level = self.levels.get((own | foe).count().saturating_sub(BUILT_IN) as usize);
        let Some(level) = level.filter(|_| foe.any()) else { return Ok(None) };
        if !own.any() {
            return Ok(Some(Known::Mate { plies: 0 }));
        }
        let pieces = Pieces { own: own.low_bits(), foe: foe.low_bits(), kings: position.kings().low_bits() };
        let pieces = self.geometry.seen_by(position.side(), pieces);
        let (material, index) = (pieces.material(), self.geometry.index(pieces));
        let Some(plies) = level.mate(material, index)?.plies() else { return Ok(Some(Known::Draw)) };
        // The shortest way to mate may lead through an ending whose limit it breaks.
        if i32::from(plies) <= plies_left && self.geometry.shortest_ending().is_none_or(|limit| plies <= limit) {
            return Ok(Some(Known::Mate { plies }));
        }
        Ok(Some(match level.progress(material, index)? {
            Some(to_progress) if i32::from(to_progress) <= plies_left => Known::Decided { plies, to_progress },
            Some(_) => Known::Draw,
            None => Known::Unsure { plies },
        }))
    }
}
