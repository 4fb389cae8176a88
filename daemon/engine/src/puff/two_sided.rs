//! The two-sided bear-off table: the exact points, with and without the cube, of up to six stones a side at home.
//!
//! As a file it would be larger than all nets together. It is solved when it is first needed, in a fraction of a second,
//! and only for as many stones as are asked for.

use std::sync::OnceLock;

use spielwerk_games::puff::{Board, HOME, STONES, Stones};

use super::{chances::Chances, cube::Access};

const MOST_STONES: usize = 6;
/// Where a [`Home`] has the number of its stones.
const COUNT: u32 = 4 * HOME as u32;

/// One side's stones in four bits a point, and above those their number. Every step makes it smaller.
type Home = u32;
/// The points of the side that is about to throw at a cube of 1, by the [`Access`] to it.
type Points = [f32; 4];

static TABLES: [OnceLock<Table>; MOST_STONES + 1] = [const { OnceLock::new() }; MOST_STONES + 1];

/// What a position is worth to the side that is about to throw, and has not doubled before that.
#[derive(Clone, Copy)]
pub(super) struct Solved(Points);

impl Solved {
    /// `None` beyond the table, and in a finished game.
    #[inline]
    pub(super) fn of(board: Board) -> Option<Self> {
        let table = covers(board).then(|| table((STONES - board.own.off().min(board.other.off())).into()))?;
        let place = |stones: Stones| {
            let home = (stones.words()[0] >> 4) as Home | Home::from(STONES - stones.off()) << COUNT;
            table.homes.partition_point(|&other| other < home)
        };
        Some(Self(table.undoubled(place(board.own), place(board.other))))
    }

    /// At a cube of 1.
    pub(super) fn points(self, access: Access) -> f64 {
        self.0[access as usize].into()
    }

    pub(super) fn chances(self) -> Chances {
        let win = (1.0 + self.points(Access::Nobody)) / 2.0;
        Chances { wins: [win, 0.0, 0.0], losses: [1.0 - win, 0.0, 0.0] }
    }

    /// The cube efficiency at which Janowski's method gives these points. The table is for money, but this carries
    /// over to a match.
    pub(super) fn efficiency(self, access: Access) -> f64 {
        let dead = self.points(Access::Nobody);
        // What the cube adds for its owner, and what a perfectly timed one would, which cashes at four wins in five.
        let own = [self.points(Access::Own) - dead, (1.25 * dead + 0.25).min(1.0) - dead];
        let other = [dead - self.points(Access::Other), dead - (1.25 * dead - 0.25).max(-1.0)];
        let [real, perfect] = match access {
            Access::Own => own,
            Access::Other => other,
            Access::Both | Access::Nobody => [own[0] + other[0], own[1] + other[1]],
        };
        if perfect > 0.0 { (real / perfect).clamp(0.0, 1.0) } else { 0.0 }
    }
}

#[inline]
pub(super) fn covers(board: Board) -> bool {
    let fits = |stones: Stones| (1..=MOST_STONES as u8).contains(&(STONES - stones.off())) && stones.rearmost() <= HOME;
    fits(board.own) && fits(board.other)
}

/// Solves the table now, so that no search has to wait for it.
pub(super) fn prepare() {
    table(MOST_STONES);
}

/// A table for at least so many stones. Where tables overlap they are the same.
fn table(stones: usize) -> &'static Table {
    let ready = TABLES[stones..].iter().rev().find_map(OnceLock::get);
    ready.unwrap_or_else(|| TABLES[stones].get_or_init(|| Table::solve(stones)))
}

struct Table {
    /// In rising order, so that the empty one has the place 0.
    homes: Vec<Home>,
    /// For each home and throw, in how many ways that falls and the places that its plays lead to.
    plays: Vec<Vec<(f32, Vec<u16>)>>,
    /// By the places of the side that is about to throw and of the other, with the right cube action before the throw.
    points: Vec<Points>,
}

fn throws() -> impl Iterator<Item = (u32, u32)> {
    (1..=6).flat_map(|high| (1..=high).map(move |low| (high, low)))
}

impl Table {
    fn solve(stones: usize) -> Self {
        let mut homes = vec![0];
        for _ in 0..stones {
            let more = homes.iter().flat_map(|home| (1..=HOME.into()).map(move |point| home + stone(point)));
            homes = distinct(more.chain([0]));
        }
        let plays_of = |home: Home, (high, low): (u32, u32)| {
            let after = |dice: &[u32]| dice.iter().fold(vec![home], |homes, &die| steps(&homes, die));
            let reached =
                if high == low { after(&[high; 4]) } else { [after(&[high, low]), after(&[low, high])].concat() };
            let places = distinct(reached).into_iter().map(|home| homes.partition_point(|&other| other < home) as u16);
            (if high == low { 1.0 } else { 2.0 }, Vec::from_iter(places))
        };
        let plays = homes.iter().map(|&home| throws().map(|dice| plays_of(home, dice)).collect()).collect();
        let size = homes.len();
        // What is not solved below is a loss: the other side has no stone left.
        let mut table = Self { homes, plays, points: vec![[-1.0; 4]; size * size] };
        for last in 1..size {
            for (own, other) in (1..last).map(|other| (last, other)).chain((1..=last).map(|own| (own, last))) {
                let [dead, owned, given_away, centred] = table.undoubled(own, other);
                let doubled = (2.0 * given_away).min(1.0);
                table.points[own * size + other] = [dead, owned.max(doubled), given_away, centred.max(doubled)];
            }
        }
        table
    }

    /// The average over the throws, each played as is best under each cube.
    #[inline]
    fn undoubled(&self, own: usize, other: usize) -> Points {
        let (replies, mut sum) = (&self.points[other * self.homes.len()..], [0.0; 4]);
        for (ways, plays) in &self.plays[own] {
            let mut least: Points = [1.0; 4];
            for &play in plays {
                let reply = replies[usize::from(play)];
                for at in 0..4 {
                    least[at] = if reply[at] < least[at] { reply[at] } else { least[at] };
                }
            }
            for at in 0..4 {
                sum[at] -= ways * least[at];
            }
        }
        let [dead, owned_by_other, owned, centred] = sum;
        [dead / 36.0, owned / 36.0, owned_by_other / 36.0, centred / 36.0]
    }
}

/// What a stone on this point adds to a home.
fn stone(point: u32) -> Home {
    if point == 0 { 0 } else { 1 << COUNT | 1 << (4 * (point - 1)) }
}

/// Where one step with this die leads from any of these homes.
fn steps(homes: &[Home], die: u32) -> Vec<Home> {
    distinct(homes.iter().flat_map(|&home| {
        let has_stone = move |point: &u32| home >> (4 * (point - 1)) & 15 > 0;
        let rearmost = (1..=HOME.into()).rfind(has_stone).unwrap_or(0);
        let movable = (die..rearmost).filter(has_stone).chain([rearmost]);
        movable.map(move |point| home - stone(point) + stone(point.saturating_sub(die)))
    }))
}

fn distinct(homes: impl IntoIterator<Item = Home>) -> Vec<Home> {
    let mut homes = Vec::from_iter(homes);
    homes.sort_unstable();
    homes.dedup();
    homes
}
