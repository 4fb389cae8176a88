//! A legal move, in the two forms that CheckerBoard takes.

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use spielwerk_service::protocol::LegalMove;

use crate::{
    board::{Point, Position, square},
    variant::Variant,
};

/// CheckerBoard's `CBmove`.
#[derive(Default)]
#[repr(C)]
pub(crate) struct RawMove {
    jumps: i32,
    new_piece: i32,
    old_piece: i32,
    from: Point,
    to: Point,
    /// The start, and where each jump lands.
    path: [Point; 12],
    victim_points: [Point; 12],
    victims: [i32; 12],
}

pub(crate) struct Move {
    pub(crate) text: String,
    /// The start, and where each step or jump lands.
    path: Vec<u8>,
    captures: Vec<u8>,
    before: Position,
    pub(crate) after: Position,
}

impl Move {
    pub(crate) fn new(before: Position, legal: LegalMove) -> Result<Self> {
        let squares = |key: &str| {
            let list = legal
                .detail
                .as_ref()
                .and_then(|detail| detail.get(key))
                .and_then(Value::as_array)
                .into_iter()
                .flatten();
            list.map(|name| square(name.to_string().trim_matches('"'))).collect::<Result<Vec<_>>>()
        };
        let (path, captures) = (squares("path")?, squares("captures")?);
        ensure!(path.len() == captures.len().max(1) + 1, "the path of {} is not whole", legal.text);
        let after = Position::of_fen(&legal.position.context("a move has no position")?)?;
        Ok(Self { text: legal.text, path, captures, before, after })
    }

    pub(crate) fn ends(&self) -> (u8, u8) {
        (self.path[0], self.path[self.path.len() - 1])
    }

    pub(crate) fn raw(&self, variant: Variant) -> RawMove {
        let (from, to) = self.ends();
        let mut raw = RawMove {
            jumps: self.captures.len().min(12) as i32,
            new_piece: self.after.piece(to),
            old_piece: self.before.piece(from),
            from: variant.point(from),
            to: variant.point(to),
            ..RawMove::default()
        };
        raw.path.iter_mut().zip(&self.path).for_each(|(point, &square)| *point = variant.point(square));
        for ((point, victim), &square) in raw.victim_points.iter_mut().zip(&mut raw.victims).zip(&self.captures) {
            (*point, *victim) = (variant.point(square), self.before.piece(square));
        }
        raw
    }

    /// Its part of the reply to `get movelist`.
    pub(crate) fn listed(&self) -> String {
        let ((from, to), jumps) = (self.ends(), self.captures.len());
        let jump = |(landing, &victim): (&u8, &u8)| format!(",{landing},{victim},{}", self.before.piece(victim));
        let route = String::from_iter(self.path[1..].iter().zip(&self.captures).map(jump));
        format!("{jumps},{},{},{from},{to}{route};", self.before.piece(from), self.after.piece(to))
    }
}
