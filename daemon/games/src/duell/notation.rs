//! Moves as text: the start, the corner if there is one, and the end, as in `a1-a6`, `i1-i5-h5` and `h5-e5xe8`.

use serde_json::{Value, json};

use super::{Duell, Faces, Move, Position, Square, Victim, diagram, setup};
use crate::{
    Game, MoveFault, Notation, Partial, Picture,
    options::{Settings, settings},
};

impl Move {
    fn path(&self) -> Vec<Square> {
        if self.corner == self.to { vec![self.from, self.to] } else { vec![self.from, self.corner, self.to] }
    }

    /// The text of the squares `first..=last` of its path.
    fn text(&self, first: usize, last: usize) -> String {
        let path = self.path();
        let separator = |square| if square == self.to && self.victim != Victim::None { 'x' } else { '-' };
        let rest = path.iter().take(last + 1).skip(first + 1);
        rest.fold(path[first].to_string(), |text, &square| format!("{text}{}{square}", separator(square)))
    }
}

impl Duell {
    fn read_path(&self, text: &str) -> Result<Vec<Square>, MoveFault> {
        let mut path = Vec::new();
        let mut rest = text;
        loop {
            rest = rest.trim_start_matches(|c: char| !c.is_alphanumeric() || c == 'x' || c == 'X');
            let Some(file) = rest.chars().next() else { return Ok(path) };
            let after = rest[file.len_utf8()..].trim_start_matches(|c: char| c.is_ascii_digit());
            let name =
                if rest.len() - after.len() > file.len_utf8() { &rest[..rest.len() - after.len()] } else { rest };
            path.push(Square::read(name, self.ranks).map_err(MoveFault::Illegal)?);
            if path.len() > 3 {
                return Err(MoveFault::Illegal("a die turns once at most".to_owned()));
            }
            rest = after;
        }
    }

    fn why_illegal(&self, position: &Position, given: &[Square]) -> String {
        let (side, &[from, .., to]) = (position.side, given) else {
            return "a move is written like a1-a6, or with its corner like i1-i5-h5".to_owned();
        };
        let Some((_, faces)) = position.at(from).filter(|(color, _)| *color == side) else {
            return format!("{side} has no piece on {from}");
        };
        let length: u8 = given.windows(2).map(|leg| leg[0].distance(leg[1])).sum();
        let is_corner = |corner: Square| {
            from.file() != to.file()
                && from.rank() != to.rank()
                && [Square::new(from.file(), to.rank()), Square::new(to.file(), from.rank())].contains(&corner)
        };
        match position.at(to) {
            _ if given.len() == 3 && !is_corner(given[1]) => {
                format!("{} is no corner between {from} and {to}", given[1])
            }
            _ if length != faces.top() => {
                format!("the piece on {from} shows {}, so it cannot go {length}", faces.top())
            }
            Some((color, _)) if color == side => format!("{side}'s own piece stands on {to}"),
            Some(_) if faces.is_king() => "under these rules a king does not capture".to_owned(),
            _ => "the way is blocked".to_owned(),
        }
    }
}

/// A die that has got as far as its corner.
fn first_leg(from: Square, corner: Square, faces: Faces) -> Move {
    let step = |from: u8, to: u8| (to as i8 - from as i8).signum();
    let direction = (step(from.file(), corner.file()), step(from.rank(), corner.rank()));
    let faces = (0..from.distance(corner)).fold(faces, |faces, _| faces.tipped(direction));
    Move { from, corner, to: corner, faces, victim: Victim::None }
}

impl Notation for Duell {
    fn name(&self) -> &'static str {
        super::FAMILY.name
    }

    fn rules(&self) -> Settings {
        let goal = if self.any_die_scores { "any" } else { "king" };
        settings([("ranks", self.ranks.into()), ("king_captures", self.king_captures.into()), ("goal", goal.into())])
    }

    fn position_text(&self, position: &Position) -> String {
        setup::write(position)
    }

    fn move_text(&self, _: &Position, mv: &Move) -> String {
        mv.text(0, 2)
    }

    fn find_move(&self, position: &Position, legal: &[Move], text: &str) -> Result<usize, MoveFault> {
        let given = self.read_path(text)?;
        let fits = |mv: &Move| given == [mv.from, mv.to] || mv.corner != mv.to && given == [mv.from, mv.corner, mv.to];
        let fitting = (0..legal.len()).filter(|&index| fits(&legal[index])).collect();
        MoveFault::unless_unique(fitting, || self.why_illegal(position, &given))
    }

    fn move_detail(&self, _: &Position, mv: &Move) -> Settings {
        let captures: Vec<String> = (mv.victim != Victim::None).then(|| mv.to.to_string()).into_iter().collect();
        let mut detail =
            settings([("path", mv.path().iter().map(Square::to_string).collect()), ("captures", json!(captures))]);
        detail.extend(diagram::faces(mv.faces));
        detail
    }

    fn partial(&self, position: &Position, legal: &[Move], text: &str) -> Result<Partial, MoveFault> {
        let given = self.read_path(text)?;
        let going_on: Vec<&Move> = legal.iter().filter(|mv| mv.path().starts_with(&given)).collect();
        let whole = going_on.iter().find(|mv| mv.path() == given);
        let so_far = match (&given[..], whole, given.first().and_then(|&from| position.at(from))) {
            ([from], ..) if going_on.is_empty() => {
                return Err(MoveFault::Illegal(format!("{} has no piece on {from} that can move", position.side)));
            }
            _ if going_on.is_empty() => return Err(MoveFault::Illegal("no legal move begins like that".to_owned())),
            (_, Some(mv), _) => self.play(position, mv),
            (&[from, corner], _, Some((_, faces))) => self.play(position, &first_leg(from, corner, faces)),
            _ => *position,
        };
        let done = given.len().saturating_sub(1);
        let mut next: Vec<String> =
            going_on.iter().filter(|_| whole.is_none()).map(|mv| mv.text(done, done + 1)).collect();
        next.dedup();
        Ok(Partial { next, board: self.board(&so_far), complete: whole.is_some() })
    }

    fn board(&self, position: &Position) -> Value {
        diagram::cells(self, position)
    }

    fn diagram(&self, position: &Position) -> String {
        diagram::text(self, position)
    }

    fn draw(&self, position: &Position, picture: &mut Picture) {
        diagram::draw(self, position, picture);
    }
}
