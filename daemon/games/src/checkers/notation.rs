//! Moves as text: `11-15` or `c3-d4`, and `15x24x31` or `c3:e5:g7` with the whole path.

use serde_json::{Value, json};

use super::{Board, CaptureChoice, Checkers, Crowning, Move, Position, Variant, Word, diagram, fen};
use crate::{
    Game, MoveFault, Notation, Partial, Picture,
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
            path.push(self.read_square(name).map_err(MoveFault::Illegal)?);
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
        let sign = match self.rules.variant {
            _ if !captures => '-',
            Variant::Russian => ':',
            _ => 'x',
        };
        let mut text = String::with_capacity(4 * path.len());
        for &bit in path {
            text.extend((!text.is_empty()).then_some(sign));
            self.write_square(&mut text, bit);
        }
        text
    }

    fn why_illegal(&self, position: &Position<B::Word>, legal: &[Move<B::Word>], given: &[u32]) -> String {
        let side = position.side;
        let Some(&from) = given.first() else {
            let examples = if self.rules.algebraic { "c3-d4 or c3xe5xg7" } else { "11-15 or 15x24x31" };
            return format!("a move is written like {examples}");
        };
        let (name, mut from_there) = (self.square_name(from), legal.iter().filter(|mv| mv.from == from));
        let to = given[given.len() - 1];
        let is_step = |to| {
            let flies = self.traits().flying_kings && position.kings.has(from);
            let is_clear = self.victims(position, &[from, to]).is_empty();
            self.diagonal(from, to).is_some_and(|(_, distance)| distance == 1 || flies && is_clear)
        };
        if !position.own.has(from) {
            format!("{side} has no piece on {name}")
        } else if given.len() == 1 {
            format!("it must name a square for the piece on {name} to go to")
        } else if from_there.any(|mv| self.paths(position, mv).iter().any(|path| path.starts_with(given))) {
            "a piece that can jump again must do so".to_owned()
        } else if self.jumpers(position).any() && is_step(given[1]) {
            format!("{side} must capture")
        } else if let Some(duty) =
            self.neglected_duty(position, from, to).filter(|_| legal.iter().all(|mv| mv.ends() != (from, to)))
        {
            format!("{side} must {duty}")
        } else {
            format!("the piece on {name} cannot go that way")
        }
    }

    /// What the choice of captures asks for, if only that rules out a capture between these squares.
    fn neglected_duty(&self, position: &Position<B::Word>, from: u32, to: u32) -> Option<&'static str> {
        let duty = match self.traits().capture_choice {
            CaptureChoice::Free => return None,
            CaptureChoice::King => "capture with a king",
            CaptureChoice::Most => "capture the most pieces",
            CaptureChoice::Italian => {
                "capture the most pieces, then with a king, then the most kings, then kings first"
            }
        };
        let (mut free, mut captures) = (*self, Vec::new());
        free.rules.traits.capture_choice = CaptureChoice::Free;
        free.generate_captures(position, B::Word::bit(from), &mut captures).ok()?;
        captures.iter().any(|mv| mv.to == to).then_some(duty)
    }

    /// The position after the first jumps of a capture.
    fn midway(&self, position: &Position<B::Word>, path: &[u32]) -> Position<B::Word> {
        let [from, .., to] = *path else { return *position };
        let taken = self.victims(position, path).into_iter().fold(B::Word::EMPTY, |all, bit| all | B::Word::bit(bit));
        let has_passed = path.iter().any(|&bit| self.board().is_far_row(position.side, bit));
        let is_king = position.kings.has(from) || has_passed && self.traits().crowning == Crowning::Passing;
        self.play(position, &Move::capture(from, to, taken, is_king))
    }
}

/// Whether `given` is `path` with some of the squares between its ends left out.
fn abbreviates(given: &[u32], path: &[u32]) -> bool {
    let ([first, between @ .., last], [from, passed @ .., to]) = (given, path) else { return false };
    let mut passed = passed.iter();
    first == from && last == to && between.iter().all(|square| passed.any(|other| other == square))
}

impl<B: Board> Notation for Checkers<B> {
    fn name(&self) -> &'static str {
        super::FAMILY.name
    }

    fn rules(&self) -> Settings {
        self.rules.settings()
    }

    fn position_text(&self, position: &Self::Position) -> String {
        fen::write(self, position)
    }

    fn move_text(&self, position: &Self::Position, mv: &Self::Move) -> String {
        match mv.captured.any() {
            true => self.path_text(&self.path(position, mv), true),
            false => self.path_text(&[mv.from, mv.to], false),
        }
    }

    fn find_move(&self, position: &Self::Position, legal: &[Self::Move], text: &str) -> Result<usize, MoveFault> {
        let given = self.read_path(text)?;
        let ends = given.first().copied().zip(given.last().copied());
        let fitting = |fits: &dyn Fn(&[u32]) -> bool| {
            let between_ends = legal.iter().enumerate().filter(|(_, mv)| Some(mv.ends()) == ends);
            let fitting = between_ends.filter(|(_, mv)| self.paths(position, mv).iter().any(|path| fits(path)));
            Some(Vec::from_iter(fitting.map(|(index, _)| index))).filter(|indices| !indices.is_empty())
        };
        // On a straight run a flying king may be said to land on any square between two victims.
        let goes_the_same_way = |path: &[u32]| path.len() == given.len() && self.crossed(path) == self.crossed(&given);
        let fits = fitting(&|path| path == given)
            .or_else(|| fitting(&|path| self.traits().flying_kings && goes_the_same_way(path)))
            .or_else(|| fitting(&|path| abbreviates(&given, path)));
        MoveFault::unless_unique(fits.unwrap_or_default(), || self.why_illegal(position, legal, &given))
    }

    fn move_detail(&self, position: &Self::Position, mv: &Self::Move) -> Settings {
        let path = self.path(position, mv);
        let numbers = |bits: &[u32]| bits.iter().map(|&bit| self.number(bit)).collect();
        settings([("path", numbers(&path)), ("captures", numbers(&self.victims(position, &path)))])
    }

    fn partial(&self, position: &Self::Position, legal: &[Self::Move], text: &str) -> Result<Partial, MoveFault> {
        let given = self.read_path(text)?;
        let paths = legal.iter().flat_map(|mv| self.paths(position, mv).into_iter().map(move |path| (path, mv)));
        let paths = Vec::from_iter(paths.filter(|(path, _)| path.starts_with(&given)));
        let Some(&(_, first)) = paths.first() else {
            return Err(MoveFault::Illegal(match given[..] {
                [from] if position.own.has(from) => format!("the piece on {} cannot move", self.square_name(from)),
                _ => self.why_illegal(position, legal, &given),
            }));
        };
        let (done, mut legs) = (given.len().saturating_sub(1), Vec::new());
        for leg in paths.iter().filter_map(|(path, _)| path.get(done..done + 2)) {
            legs.extend((!legs.contains(&leg)).then_some(leg));
        }
        let so_far = if legs.is_empty() { self.play(position, first) } else { self.midway(position, &given) };
        Ok(Partial {
            complete: legs.is_empty(),
            next: legs.into_iter().map(|leg| self.path_text(leg, first.captured.any())).collect(),
            board: Notation::board(self, &so_far),
        })
    }

    fn board(&self, position: &Self::Position) -> Value {
        json!(diagram::matrix(self, position))
    }

    fn diagram(&self, position: &Self::Position) -> String {
        diagram::text(self, position)
    }

    fn draw(&self, position: &Self::Position, picture: &mut Picture) {
        diagram::draw(self, position, picture);
    }
}
