//! Captures under any [traits](Traits). Victims stay on the board until the move is over, and none is jumped twice.

use std::{cmp::Ordering, collections::HashSet};

use super::{
    Board, CaptureChoice, Checkers, Crowning, Move, Position, Traits, Word,
    board::{DIRECTIONS, opposite},
};
use crate::{Color, MAX_MOVES, TooManyMoves};

/// Two routes with the same ends and victims go round a loop, which takes four jumps.
const SHORTEST_LOOP: u32 = 4;

/// A capture so far, as a list from its latest jump back to its start.
struct Trail<'a, W> {
    at: u32,
    is_king: bool,
    captured: W,
    jumps: u32,
    earlier: Option<&'a Self>,
}

impl<W: Word> Trail<'_, W> {
    fn backward(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |trail| trail.earlier)
    }
}

/// What decides between captures.
#[derive(Clone, Copy)]
struct Priority<W> {
    weight: u32,
    /// A bit for each jump that takes a king, the first jump's lowest.
    kings_met: W,
}

impl<W: Word> Priority<W> {
    #[inline(always)]
    fn of(choice: CaptureChoice, kings: W, from: u32, trail: &Trail<'_, W>) -> Self {
        let weight = match choice {
            CaptureChoice::Free => 0,
            CaptureChoice::King => kings.has(from).into(),
            CaptureChoice::Most => trail.jumps,
            CaptureChoice::Italian => {
                let takes_king = |it: &&Trail<'_, W>| {
                    it.earlier.is_some_and(|earlier| (it.captured & !earlier.captured & kings).any())
                };
                let kings_met = trail.backward().filter(takes_king).fold(W::EMPTY, |all, it| all | W::bit(it.jumps));
                let weight = trail.jumps << 16 | u32::from(kings.has(from)) << 15 | kings_met.count();
                return Self { weight, kings_met };
            }
        };
        Self { weight, kings_met: W::EMPTY }
    }

    #[inline(always)]
    fn compare(self, other: Self) -> Ordering {
        let differing = self.kings_met ^ other.kings_met;
        let earliest = differing ^ differing.without_first();
        self.weight.cmp(&other.weight).then((self.kings_met & earliest).any().cmp(&(other.kings_met & earliest).any()))
    }
}

/// The search for the routes of one piece after another.
struct Routes<'a, B: Board, F> {
    board: B,
    traits: Traits,
    position: &'a Position<B::Word>,
    /// Routes that take other pieces than these are not followed.
    wanted: B::Word,
    from: u32,
    /// The squares to pass and to land on, the piece's own among them.
    empty: B::Word,
    routes_left: usize,
    finish: F,
}

impl<B: Board, F: FnMut(Move<B::Word>, &Trail<'_, B::Word>)> Routes<'_, B, F> {
    /// Follows every route that goes on in this direction, and says whether there is one.
    #[inline(always)]
    fn jump(&mut self, trail: &Trail<'_, B::Word>, direction: usize) -> Result<bool, TooManyMoves> {
        let (board, Position { foe, kings, side, .. }) = (self.board, *self.position);
        if !trail.is_king && !self.traits.backward_captures && (direction < 2) != (side == Color::Black) {
            return Ok(false);
        }
        let mut met = board.step(B::Word::bit(trail.at), direction);
        while trail.is_king && self.traits.flying_kings && (met & self.empty).any() {
            met = board.step(met, direction);
        }
        let prey = if trail.is_king || self.traits.men_capture_kings { foe } else { foe & !kings };
        let victim = met & prey & !trail.captured;
        let behind = board.step(victim, direction) & self.empty;
        if behind.any() && (victim & self.wanted).any() {
            self.land(trail, victim, behind, direction)?;
        }
        Ok(behind.any())
    }

    /// A piece must land where it can jump again, if there is such a square.
    fn land(
        &mut self,
        earlier: &Trail<'_, B::Word>,
        victim: B::Word,
        behind: B::Word,
        direction: usize,
    ) -> Result<(), TooManyMoves> {
        let (board, traits, empty) = (self.board, self.traits, self.empty);
        let arrives = !earlier.is_king && board.is_far_row(self.position.side, behind.first());
        let is_king = earlier.is_king || arrives && traits.crowning == Crowning::Passing;
        let (captured, jumps) = (earlier.captured | victim, earlier.jumps + 1);
        let slides = earlier.is_king && traits.flying_kings && !traits.land_behind;
        let further = |&square: &B::Word| Some(board.step(square, direction) & empty).filter(|it| slides && it.any());
        let landings = std::iter::successors(Some(behind), further);
        let trail = |square: B::Word| Trail { at: square.first(), is_king, captured, jumps, earlier: Some(earlier) };

        let mut goes_on = false;
        for square in landings.clone().filter(|_| !arrives || traits.crowning != Crowning::Stop) {
            let trail = trail(square);
            for onward in DIRECTIONS {
                // On a straight run the square behind the victim stands for all.
                if onward != opposite(direction) && (onward != direction || square == behind) {
                    goes_on |= self.jump(&trail, onward)?;
                }
            }
        }
        if !goes_on {
            for square in landings {
                self.routes_left = self.routes_left.checked_sub(1).ok_or(TooManyMoves)?;
                (self.finish)(Move::capture(self.from, square.first(), captured, is_king || arrives), &trail(square));
            }
        }
        Ok(())
    }
}

impl<B: Board> Checkers<B> {
    /// Appends the legal captures. Routes with the same ends and victims are one move.
    #[inline(never)]
    pub(super) fn generate_captures(
        &self,
        position: &Position<B::Word>,
        jumpers: B::Word,
        moves: &mut Vec<Move<B::Word>>,
    ) -> Result<(), TooManyMoves> {
        let (first, mut loops) = (moves.len(), 0);
        self.best_routes(position, jumpers, position.foe, moves, |mv, trail| {
            loops += u32::from(trail.jumps >= SHORTEST_LOOP);
            Some(mv)
        })?;
        if loops > 1 && moves.len() > first + 1 {
            let (routes, mut seen) = (moves.split_off(first), HashSet::new());
            moves.extend(routes.into_iter().filter(|mv| seen.insert(*mv)));
        }
        Ok(())
    }

    /// Every route of a legal capture, as the bits that the piece stands on in turn.
    pub(super) fn routes(&self, position: &Position<B::Word>, wanted: &Move<B::Word>) -> Vec<Vec<u32>> {
        let mut routes: Vec<Vec<u32>> = Vec::new();
        let path = |mv, trail: &Trail<'_, _>| (mv == *wanted).then(|| trail.backward().map(|it| it.at).collect());
        self.best_routes(position, B::Word::bit(wanted.from), wanted.captured, &mut routes, path)
            .expect("these routes are among those that were followed when the move was listed");
        routes.iter_mut().for_each(|route| route.reverse());
        routes
    }

    /// Appends what `describe` makes of the routes with the highest priority.
    #[inline(always)]
    fn best_routes<T>(
        &self,
        position: &Position<B::Word>,
        jumpers: B::Word,
        wanted: B::Word,
        found: &mut Vec<T>,
        mut describe: impl FnMut(Move<B::Word>, &Trail<'_, B::Word>) -> Option<T>,
    ) -> Result<(), TooManyMoves> {
        let (board, traits, empty) = (self.board(), self.traits(), self.empty(position));
        let (first, mut best) = (found.len(), Priority { weight: 0, kings_met: B::Word::EMPTY });
        let finish = |mv: Move<B::Word>, trail: &Trail<'_, B::Word>| {
            let priority = Priority::of(traits.capture_choice, position.kings, mv.from, trail);
            let order = priority.compare(best);
            if order.is_ge()
                && let Some(described) = describe(mv, trail)
            {
                found.truncate(if order.is_gt() { first } else { usize::MAX });
                found.push(described);
                best = priority;
            }
        };
        let mut routes = Routes { board, traits, position, wanted, from: 0, empty, routes_left: MAX_MOVES, finish };
        for at in jumpers.bits() {
            (routes.from, routes.empty) = (at, empty | B::Word::bit(at));
            let start =
                Trail { at, is_king: position.kings.has(at), captured: B::Word::EMPTY, jumps: 0, earlier: None };
            for direction in DIRECTIONS {
                routes.jump(&start, direction)?;
            }
        }
        Ok(())
    }
}
