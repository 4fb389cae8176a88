//! The rules of play.

use super::{Faces, Piece, Position, Routes, Square, View, position::Army};
use crate::{Color, Game, Outcome, TooManyMoves};

/// The home row's top faces from a to i; 0 is the king.
const HOME_ROW: [u8; 9] = [5, 1, 2, 6, 0, 6, 2, 1, 5];
const KING_FILE: u8 = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Duell {
    pub(super) ranks: u8,
    pub(super) king_captures: bool,
    pub(super) any_die_scores: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(8))]
pub struct Move {
    pub from: Square,
    /// A straight move's is its end.
    pub corner: Square,
    pub to: Square,
    /// How the piece lies afterwards.
    pub faces: Faces,
    pub victim: Victim,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Victim {
    None,
    Die,
    King,
}

impl Duell {
    #[inline(always)]
    pub fn ranks(&self) -> u8 {
        self.ranks
    }

    #[inline(always)]
    pub fn may_capture(&self, piece: Piece) -> bool {
        self.king_captures || !piece.faces().is_king()
    }

    /// Whether the piece wins by reaching the enemy king's starting square.
    #[inline(always)]
    pub fn may_score(&self, faces: Faces) -> bool {
        self.any_die_scores || faces.is_king()
    }

    /// Where a colour's king starts, and the other's wants to go.
    #[inline(always)]
    pub fn home(&self, color: Color) -> Square {
        Square::new(KING_FILE, if color == Color::White { 0 } else { self.ranks - 1 })
    }

    #[inline(always)]
    pub fn view(&self, piece: Piece) -> View {
        View::new(piece, self.ranks)
    }

    /// Why a colour has won, if it has.
    #[inline(always)]
    pub(super) fn victory(&self, position: &Position, color: Color) -> Option<&'static str> {
        let (army, goal) = (position.army(color), self.home(!color));
        if position.king(!color).is_none() {
            Some("king_captured")
        } else if army.king.square() == goal {
            Some("king_home")
        } else {
            (self.any_die_scores && army.dice.iter().any(|die| die.square() == goal)).then_some("die_home")
        }
    }

    #[inline(always)]
    pub fn is_decided(&self, position: &Position) -> bool {
        self.victory(position, position.side).is_some() | self.victory(position, !position.side).is_some()
    }

    /// Whether a colour could take the king or reach the goal, if it were to move.
    #[inline(always)]
    pub fn can_win(&self, position: &Position, color: Color) -> bool {
        let goal = self.home(!color);
        let (own, foe) = (position.army(color), position.army(!color));
        let king_scores = self.legal_to(own.king, goal, own, foe);
        king_scores || self.attacks_king(position, color) || self.any_die_scores && self.reaches(goal, own, foe)
    }

    #[inline(always)]
    pub fn attacks_king(&self, position: &Position, color: Color) -> bool {
        let (own, foe) = (position.army(color), position.army(!color));
        self.reaches(foe.king.square(), own, foe)
    }

    /// Whether an unblocked route of a colour's ends on the square, whatever stands there.
    #[inline(always)]
    pub fn covers(&self, position: &Position, color: Color, square: Square) -> bool {
        let mut found = false;
        for piece in position.slots(color) {
            let (view, routes) = (self.view(piece), self.view(piece).ending_on(square));
            found |= routes != 0 && routes & view.unblocked(position) != 0;
        }
        found
    }

    /// A piece of the side that is not to move, with the square on which it threatens to win and its routes there.
    #[inline(always)]
    pub fn threat(&self, position: &Position) -> Option<(Piece, Square, Routes)> {
        let (Position { own, foe, side }, mut found) = (position, None);
        for piece in foe.slots() {
            let goal = if self.may_score(piece.faces()) { self.home(*side) } else { Square::NOWHERE };
            for target in [own.king.square(), goal] {
                if self.legal_to(piece, target, foe, own) {
                    let routes = self.view(piece).ending_on(target) & self.legal_routes(piece, foe, own);
                    found = Some((piece, target, routes));
                }
            }
        }
        found
    }

    #[inline(always)]
    fn reaches(&self, square: Square, own: &Army, foe: &Army) -> bool {
        let mut found = false;
        for piece in own.slots() {
            found |= self.legal_to(piece, square, own, foe);
        }
        found
    }

    #[inline(always)]
    fn legal_to(&self, piece: Piece, square: Square, own: &Army, foe: &Army) -> bool {
        let routes = self.view(piece).ending_on(square);
        routes != 0 && routes & self.legal_routes(piece, own, foe) != 0
    }

    #[inline(always)]
    fn legal_routes(&self, piece: Piece, own: &Army, foe: &Army) -> Routes {
        let view = self.view(piece);
        view.open(own, foe) & if self.may_capture(piece) { !0 } else { !view.ending_on_any(foe) }
    }

    /// The moves that a colour would have, whether or not the game is decided.
    #[inline(always)]
    pub fn mobility(&self, position: &Position, color: Color) -> u32 {
        let (own, foe) = (position.army(color), position.army(!color));
        let mut moves = self.legal_routes(own.king, own, foe).count_ones();
        for &die in &own.dice {
            moves += self.view(die).open(own, foe).count_ones();
        }
        moves
    }

    /// Appends the captures of a game that is not decided.
    #[inline(always)]
    pub fn generate_captures(&self, Position { own, foe, .. }: &Position, moves: &mut Vec<Move>) {
        for piece in own.slots() {
            let captures = self.view(piece).ending_on_any(foe);
            if captures != 0 {
                self.append(piece, captures & self.legal_routes(piece, own, foe), foe, moves);
            }
        }
    }

    #[inline(always)]
    fn append(&self, piece: Piece, mut routes: Routes, foe: &Army, moves: &mut Vec<Move>) {
        let (view, from) = (self.view(piece), piece.square());
        let (captures, regicides) = (view.ending_on_any(foe), view.ending_on(foe.king.square()));
        moves.extend((0..routes.count_ones()).map(
            #[inline(always)]
            |_| {
                let index = routes.trailing_zeros();
                routes &= routes - 1;
                let route = view.route(index);
                Move {
                    from,
                    corner: Square(from.0.wrapping_add_signed(route.corner)),
                    to: Square(from.0.wrapping_add_signed(route.end)),
                    faces: route.faces[piece.faces().south() as usize],
                    victim: match (captures >> index & 1) + (regicides >> index & 1) {
                        0 => Victim::None,
                        1 => Victim::Die,
                        _ => Victim::King,
                    },
                }
            },
        ));
    }
}

impl Game for Duell {
    type Position = Position;
    type Move = Move;

    const NO_PROGRESS_PLIES: Option<u32> = Some(100);

    fn start(&self) -> Position {
        // Every 3 faces its owner, so Black's dice have the 4 to the south.
        let army = |color, south| {
            let mut army = Army::EMPTY;
            for (file, top) in (0..).zip(HOME_ROW) {
                let square = Square::new(file, self.home(color).rank());
                army.add(Piece::new(square, Faces::new(top, south).unwrap_or(Faces::KING)));
            }
            army
        };
        Position { own: army(Color::White, 3), foe: army(Color::Black, 4), side: Color::White }
    }

    #[inline(always)]
    fn side(&self, position: &Position) -> Option<Color> {
        Some(position.side)
    }

    #[inline(always)]
    fn generate(&self, position: &Position, moves: &mut Vec<Move>) -> Result<(), TooManyMoves> {
        let Position { own, foe, side } = position;
        if !self.is_decided(position) {
            for piece in position.pieces(*side) {
                self.append(piece, self.legal_routes(piece, own, foe), foe, moves);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn count_moves(&self, position: &Position, _: &mut Vec<Move>) -> Result<usize, TooManyMoves> {
        Ok(if self.is_decided(position) { 0 } else { self.mobility(position, position.side) as usize })
    }

    /// The replies' routes are worked out once for each piece that moves, and each quiet move then blocks a few more.
    #[inline(always)]
    fn count_replies(&self, position: &Position, scratch: &mut Vec<Move>) -> Result<usize, TooManyMoves> {
        let (repliers, goal, mut total) = (position.foe.slots(), self.home(!position.side), 0);
        let views = repliers.map(|piece| self.view(piece));
        if self.is_decided(position) {
            return Ok(0);
        }
        for mover in position.pieces(position.side) {
            let (mut others, mut routes, before) = (position.own, [0; 9], scratch.len());
            others.remove(mover.square());
            self.append(mover, self.legal_routes(mover, &position.own, &position.foe), &position.foe, scratch);
            for (routes, piece) in routes.iter_mut().zip(repliers) {
                *routes = self.legal_routes(piece, &position.foe, &others);
            }
            for index in before..scratch.len() {
                let mv = scratch[index];
                if mv.victim != Victim::None || mv.to == goal || !self.king_captures {
                    total += self.count_moves(&self.play(position, &mv), scratch)?;
                    continue;
                }
                for (routes, view) in routes.iter().zip(&views) {
                    total += (routes & !view.passing(mv.to)).count_ones() as usize;
                }
            }
            scratch.truncate(before);
        }
        Ok(total)
    }

    #[inline(always)]
    fn play(&self, position: &Position, mv: &Move) -> Position {
        let mut after = position.passed();
        after.foe.remove(mv.from);
        after.foe.add(Piece::new(mv.to, mv.faces));
        if mv.victim != Victim::None {
            after.own.remove(mv.to);
        }
        after
    }

    #[inline(always)]
    fn makes_progress(&self, _: &Position, mv: &Move) -> bool {
        mv.victim != Victim::None
    }

    fn outcome(&self, position: &Position) -> Outcome {
        let won = |color| self.victory(position, color).map(|reason| Outcome::win(color, reason));
        won(!position.side).or_else(|| won(position.side)).unwrap_or(Outcome::win(!position.side, "no_moves"))
    }

    #[inline(always)]
    fn hash(&self, position: &Position) -> u64 {
        position.hash()
    }
}
