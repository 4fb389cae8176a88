//! Every route of every die, as bitboards.
//!
//! A die has 44 routes at most, so a set of them is one word. Tables give, for any square as the die sees it, the routes
//! that pass over it and those that end on it. The free routes are then a few loads for each piece, with no walking.

use super::{
    Faces, Piece, Position, Square,
    die::Direction,
    position::Army,
    square::{FILES, MAX_RANKS, RANK_STEP},
};

/// A set of one die's routes.
pub type Routes = u64;

/// Squares are looked up at this index plus their difference from the die's. `NOWHERE` lands beyond every route.
const CENTRE: usize = Square::COUNT;
const OFFSETS: usize = CENTRE + 256;

#[derive(Clone, Copy)]
pub(super) struct Route {
    /// Differences from the start. A straight route's corner is its end.
    pub(super) corner: i8,
    pub(super) end: i8,
    /// How the die lies at the end, by its south face at the start.
    pub(super) faces: [Faces; 8],
}

/// The tables of a die with one face on top.
struct Reach {
    routes: [Route; 64],
    passing: [Routes; OFFSETS],
    ending: [Routes; OFFSETS],
    touching: [Routes; OFFSETS],
    /// For boards of 8 and of 9 ranks, the routes from each square that stay on it.
    on_board: [[Routes; 256]; 2],
}

/// By the top face. A captured piece has 0 there, and no routes.
static REACH: [Reach; 8] = [
    Reach::new(0),
    Reach::new(1),
    Reach::new(2),
    Reach::new(3),
    Reach::new(4),
    Reach::new(5),
    Reach::new(6),
    Reach::new(0),
];

impl Reach {
    const fn new(top: u8) -> Self {
        let mut reach = Self {
            routes: [Route { corner: 0, end: 0, faces: [Faces::KING; 8] }; 64],
            passing: [0; OFFSETS],
            ending: [0; OFFSETS],
            touching: [0; OFFSETS],
            on_board: [[0; 256]; 2],
        };
        const DIRECTIONS: [Direction; 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
        let mut count = 0;
        while top > 0 && count < 4 * (2 * top as usize - 1) {
            // For each first direction: the straight route, then a left and a right turn after each shorter leg.
            let (first, shape) = (count / (2 * top as usize - 1), count % (2 * top as usize - 1));
            let second = (first + 1 + 2 * (shape % 2)) % 4;
            reach.add(count, top, top - shape.div_ceil(2) as u8, DIRECTIONS[first], DIRECTIONS[second]);
            count += 1;
        }
        reach
    }

    const fn add(&mut self, index: usize, top: u8, leg: u8, first: Direction, second: Direction) {
        let (bit, route) = (1 << index, &mut self.routes[index]);
        let mut south = 1;
        while south <= 6 {
            if let Some(faces) = Faces::new(top, south) {
                route.faces[south as usize] = faces;
            }
            south += 1;
        }
        let (mut files, mut ranks, mut step) = (0, 0, 1);
        while step <= top {
            let direction = if step <= leg { first } else { second };
            (files, ranks) = (files + direction.0, ranks + direction.1);
            route.end = ranks * RANK_STEP as i8 + files;
            if step <= leg {
                route.corner = route.end;
            }
            let offset = CENTRE.wrapping_add_signed(route.end as isize);
            self.touching[offset] |= bit;
            if step < top {
                self.passing[offset] |= bit
            } else {
                self.ending[offset] |= bit
            }
            let mut south = 1;
            while south <= 6 {
                route.faces[south] = route.faces[south].tipped(direction);
                south += 1;
            }
            step += 1;
        }
        // A route that ends on the board never leaves it.
        let mut from = 0;
        while from < Square::COUNT {
            let (file, rank) = (Square(from as u8).file() as i8 + files, Square(from as u8).rank() as i8 + ranks);
            if 0 <= file && file < FILES as i8 && 0 <= rank {
                self.on_board[0][from] |= if rank < MAX_RANKS as i8 - 1 { bit } else { 0 };
                self.on_board[1][from] |= if rank < MAX_RANKS as i8 { bit } else { 0 };
            }
            from += 1;
        }
    }
}

/// Every die on every square of the larger board, with each way that it can lie after a move if nothing is in its way.
pub fn landings() -> impl Iterator<Item = (Piece, Piece)> {
    let squares = (0..FILES).flat_map(|file| (0..MAX_RANKS).map(move |rank| Square::new(file, rank)));
    let faces = || (1..=6).flat_map(|top| (1..=6).filter_map(move |south| Faces::new(top, south)));
    squares.flat_map(move |square| faces().map(move |faces| Piece::new(square, faces))).flat_map(|die| {
        let view = View::new(die, MAX_RANKS);
        (0..64).filter(move |index| view.on_board >> index & 1 == 1).map(move |index| {
            let route = view.route(index);
            let end = Square(die.square().0.wrapping_add_signed(route.end));
            (die, Piece::new(end, route.faces[usize::from(die.faces().south())]))
        })
    })
}

/// The board as one piece sees it.
#[derive(Clone, Copy)]
pub struct View {
    reach: &'static Reach,
    origin: usize,
    on_board: Routes,
}

impl View {
    #[inline(always)]
    pub(super) fn new(piece: Piece, ranks: u8) -> Self {
        let (reach, from) = (&REACH[piece.faces().top() as usize], piece.square().index());
        Self {
            reach,
            origin: CENTRE - from.min(CENTRE),
            on_board: reach.on_board[usize::from(ranks == MAX_RANKS)][from],
        }
    }

    /// The routes to a square, free or not: two at most.
    #[inline(always)]
    pub fn ending_on(&self, square: Square) -> Routes {
        self.reach.ending[self.origin + square.index()] & self.on_board
    }

    /// The routes that a piece on this square blocks. Some may lead off the board.
    #[inline(always)]
    pub fn passing(&self, square: Square) -> Routes {
        self.reach.passing[self.origin + square.index()]
    }

    /// The routes that pass no piece, whatever stands at their ends.
    #[inline(always)]
    pub(super) fn unblocked(&self, Position { own, foe, .. }: &Position) -> Routes {
        self.on_board & !(self.union(&self.reach.passing, own) | self.union(&self.reach.passing, foe))
    }

    #[inline(always)]
    pub(super) fn ending_on_any(&self, army: &Army) -> Routes {
        self.union(&self.reach.ending, army) & self.on_board
    }

    /// The routes that pass no piece, and do not end on one of `own`.
    #[inline(always)]
    pub(super) fn open(&self, own: &Army, foe: &Army) -> Routes {
        self.on_board & !(self.union(&self.reach.touching, own) | self.union(&self.reach.passing, foe))
    }

    #[inline(always)]
    pub(super) fn route(&self, index: u32) -> &'static Route {
        &self.reach.routes[index as usize % 64]
    }

    #[inline(always)]
    fn union(&self, table: &[Routes; OFFSETS], army: &Army) -> Routes {
        let seen = &table[self.origin..][..256];
        army.slots().iter().fold(0, |routes, piece| routes | seen[piece.square().index()])
    }
}
