//! Moves as text: `11-15`, and `15x24x31` with the whole path.

use serde_json::{Value, json};

use super::{Board, Checkers, Move, Position, Word, diagram, fen};
use crate::{
    MoveFault, Notation, Partial, Picture,
    options::{Settings, settings},
};

impl<B: Board> Checkers<B> {
    /// The bits of the squares that a move's text names. Separators carry no meaning: real files mix them up.
    fn read_path(&self, text: &str) -> Result<Vec<u32>, MoveFault> {
        let mut path = Vec::new();
        let mut rest = text;
        while !rest.is_empty() {
            if path.len() > self.board().square_count() as usize {
                return Err(MoveFault::Illegal("no move visits so many squares".to_owned()));
            }
            let algebraic = rest.starts_with(|c: char| c.is_ascii_alphabetic());
            let after = rest[usize::from(algebraic)..].trim_start_matches(|c: char| c.is_ascii_digit());
            let name = if after.len() == rest.len() { rest } else { &rest[..rest.len() - after.len()] };
            path.push(fen::read_square(self.board(), name).map_err(MoveFault::Illegal)?);
            rest = after.trim_start_matches([' ', '-', ':', '–', '×']);
            // On the widest boards x is also a file, and then a rank follows it.
            if let Some(after) = rest.strip_prefix(['x', 'X'])
                && !(algebraic && after.starts_with(|c: char| c.is_ascii_digit()))
            {
                rest = after.trim_start();
            }
        }
        Ok(path)
    }

    fn path_text(&self, path: &[u32], captures: bool) -> String {
        let mut text = String::with_capacity(4 * path.len());
        for &bit in path {
            let number = self.board().number(bit);
            text.extend((!text.is_empty()).then_some(if captures { 'x' } else { '-' }));
            // Every move sent to a bot comes with the whole history, and the formatting machinery would dominate that.
            let places = [100, 10, 1].into_iter().filter(|&place| number >= place);
            text.extend(places.map(|place| char::from(b'0' + (number / place % 10) as u8)));
        }
        text
    }

    fn why_illegal(&self, position: &Position<B::Word>, paths: &[Vec<u32>], given: &[u32]) -> String {
        let side = position.side;
        let Some(&from) = given.first() else { return "a move is written like 11-15 or 15x24x31".to_owned() };
        let number = self.board().number(from);
        if !position.own.has(from) {
            format!("{side} has no piece on {number}")
        } else if given.len() == 1 {
            format!("it must name a square for the piece on {number} to go to")
        } else if paths.iter().any(|path| path.starts_with(given)) {
            "a piece that can jump again must do so".to_owned()
        } else if self.jumpers(position).any()
            && self.board().place(from).0.abs_diff(self.board().place(given[1]).0) == 1
        {
            format!("{side} must capture")
        } else {
            format!("the piece on {number} cannot go that way")
        }
    }
}

/// Whether `given` is `path` with some of the squares between its ends left out.
fn abbreviates(given: &[u32], path: &[u32]) -> bool {
    let ([first, between @ .., last], [from, passed @ .., to]) = (given, path) else { return false };
    let mut passed = passed.iter();
    first == from && last == to && between.iter().all(|square| passed.any(|other| other == square))
}

/// The bits between a jump's squares.
fn victims(path: &[u32]) -> impl Iterator<Item = u32> {
    path.windows(2).map(|leg| leg[0].midpoint(leg[1]))
}

impl<B: Board> Notation for Checkers<B> {
    fn name(&self) -> &'static str {
        super::FAMILY.name
    }

    fn rules(&self) -> Settings {
        settings([("order", self.board().order().into())])
    }

    fn position_text(&self, position: &Self::Position) -> String {
        fen::write(self.board(), position)
    }

    fn move_text(&self, _: &Self::Position, mv: &Self::Move) -> String {
        if mv.captured.any() { self.path_text(&self.path(mv), true) } else { self.path_text(&[mv.from, mv.to], false) }
    }

    fn find_move(&self, position: &Self::Position, legal: &[Self::Move], text: &str) -> Result<usize, MoveFault> {
        let given = self.read_path(text)?;
        let from_there = || legal.iter().enumerate().filter(|(_, mv)| given.first() == Some(&mv.from));
        if let Some((exact, _)) = from_there().find(|(_, mv)| self.path(mv) == given) {
            return Ok(exact);
        }
        let (indices, paths): (Vec<usize>, Vec<Vec<u32>>) = from_there().map(|(at, mv)| (at, self.path(mv))).unzip();
        let fits = indices.into_iter().zip(&paths).filter(|(_, path)| abbreviates(&given, path));
        MoveFault::unless_unique(fits.map(|(index, _)| index).collect(), || self.why_illegal(position, &paths, &given))
    }

    fn move_detail(&self, _: &Self::Position, mv: &Self::Move) -> Settings {
        let path = self.path(mv);
        let number = |bit| self.board().number(bit);
        let captures: Vec<u32> = victims(&path).filter(|_| mv.captured.any()).map(number).collect();
        settings([("path", path.iter().copied().map(number).collect()), ("captures", json!(captures))])
    }

    fn partial(&self, position: &Self::Position, legal: &[Self::Move], text: &str) -> Result<Partial, MoveFault> {
        let given = self.read_path(text)?;
        let captures = self.jumpers(position).any();
        let paths: Vec<Vec<u32>> =
            legal.iter().map(|mv| self.path(mv)).filter(|path| path.starts_with(&given)).collect();
        if paths.is_empty() {
            return Err(MoveFault::Illegal(match given[..] {
                [from] if position.own.has(from) => format!("the piece on {} cannot move", self.board().number(from)),
                _ => self.why_illegal(position, &paths, &given),
            }));
        }
        let done = given.len().saturating_sub(1);
        let mut legs: Vec<&[u32]> = paths.iter().filter_map(|path| path.get(done..done + 2)).collect();
        legs.dedup();
        let so_far = match given[..] {
            [from, .., to] => {
                let taken =
                    victims(&given).filter(|_| captures).fold(B::Word::EMPTY, |all, bit| all | B::Word::bit(bit));
                crate::Game::play(self, position, &Move { from, to, captured: taken, route: B::Word::EMPTY })
            }
            _ => *position,
        };
        Ok(Partial {
            complete: legs.is_empty(),
            next: legs.into_iter().map(|leg| self.path_text(leg, captures)).collect(),
            board: Notation::board(self, &so_far),
        })
    }

    fn board(&self, position: &Self::Position) -> Value {
        json!(diagram::matrix(self.board(), position))
    }

    fn diagram(&self, position: &Self::Position) -> String {
        diagram::text(self.board(), position)
    }

    fn draw(&self, position: &Self::Position, picture: &mut Picture) {
        diagram::draw(self.board(), position, picture);
    }
}
