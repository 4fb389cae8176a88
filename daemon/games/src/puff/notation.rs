//! Moves as text, and what a GUI needs to show them.

use serde_json::{Value, json};

use super::{
    Board, Dice, Move, Phase, Position, Puff, Variant, diagram, picture,
    reading::{self, Reader},
    rules::Start,
    setup::{gnubg, native, xgid},
    step::{Cursor, Step, Steps},
    stones::BAR,
};
use crate::{
    Color, MoveFault, Notation, Partial, Picture,
    options::{Settings, settings},
};

const PASS: &str = "pass";

impl Puff {
    /// Each step, and whether it hits.
    pub(super) fn trace(&self, board: Board, steps: Steps) -> impl Iterator<Item = (Step, bool)> {
        steps.iter().scan(Cursor::new(board), |cursor, step| {
            let hits = cursor.hits(step);
            *cursor = cursor.after(self.options(), step);
            Some((step, hits))
        })
    }

    /// Reads any move but a play.
    fn read_word(&self, position: &Position, text: &str) -> Result<Move, String> {
        let (side, word) = (position.side, text.to_ascii_lowercase());
        let is_numeric = text.starts_with(|c: char| c.is_ascii_digit()) && !text.contains('/');
        match (position.phase, word.as_str()) {
            (Phase::Start, _) => self.read_starting_throw(text),
            (Phase::MayDouble, "double") => Ok(Move::Double),
            (Phase::MayDouble, "no_double") => Ok(Move::NoDouble),
            (Phase::MayDouble, _) => Err(format!("{side} first chooses between double and no_double")),
            (phase, word) if phase.offers() > 0 => self.read_answer(position, word),
            (_, "double" | "no_double") => Err(self.why_no_double(position)),
            _ if is_numeric => Dice::read(text).map(Move::Throw),
            _ => Err(format!("{side} throws first, and a throw is written like 31")),
        }
    }

    fn read_answer(&self, position: &Position, word: &str) -> Result<Move, String> {
        let (side, may_redouble) = (position.side, self.allows_beaver(position.cube().value));
        let further = match (position.phase, word) {
            (_, "take") => return Ok(Move::Take),
            (_, "drop") => return Ok(Move::Drop),
            (Phase::Doubled, "beaver") if may_redouble => return Ok(Move::Beaver),
            (Phase::Beavered, "raccoon") if may_redouble => return Ok(Move::Raccoon),
            (Phase::Doubled, _) if may_redouble => ", or with beaver",
            (Phase::Beavered, _) if may_redouble => ", or with raccoon",
            (_, "beaver") if !self.options().beavers => "; this game has no beavers (the rule `beavers`)",
            _ => "",
        };
        Err(format!("{side} has been doubled, and answers with take or drop{further}"))
    }

    fn read_starting_throw(&self, text: &str) -> Result<Move, String> {
        let mut chars = text.chars();
        match (chars.next().and_then(Color::from_letter), chars.as_str(), self.options().start) {
            _ if self.options().general_pasch => native::generals(text).map(Move::Generals),
            (Some(color), dice, Start::Opening) if !dice.is_empty() => Ok(Move::Opening(color, Dice::read(dice)?)),
            (_, _, Start::Opening) => Err("the opening throw names who threw the higher die, like W31 or B31".into()),
            (Some(color), "", _) => Ok(Move::Begins(color)),
            _ => Err("the starting throw is written as its winner, W or B".into()),
        }
    }

    fn why_no_double(&self, position: &Position) -> String {
        match position.owner {
            _ if !self.options().cube => "this game has no cube (the rule `cube`)".to_owned(),
            _ if position.crawford => "nobody doubles in the Crawford game".to_owned(),
            _ if !self.has_live_cube(position) => "nobody doubles in a match to 1".to_owned(),
            Some(owner) if owner != position.side => format!("{owner} owns the cube"),
            _ if position.cube().value == super::MAX_CUBE => "the cube is at its limit".to_owned(),
            _ => "the cube is turned only before a turn's first throw".to_owned(),
        }
    }

    /// The board after some steps of the play that is due.
    fn board_after(&self, position: &Position, steps: Steps) -> Value {
        let [white, black] = Color::BOTH.map(|color| position.stones(color));
        let points: Vec<i8> = (1..BAR).map(|point| white.on(point) as i8 - black.on(BAR - point) as i8).collect();
        json!({
            "points": points,
            "bar": {"white": white.on(BAR), "black": black.on(BAR)},
            "off": {"white": white.off(), "black": black.off()},
            "pips": {"white": white.pips(), "black": black.pips()},
            "dice": self.hand(position).map_or(Vec::new(), |hand| hand.left(steps)),
            "part": if matches!(position.phase, Phase::PlayAgain(_)) { 2 } else { 1 },
        })
    }
}

fn step_text(step: Step, hits: bool) -> String {
    format!("{step}{}", if hits { "*" } else { "" })
}

impl Notation for Puff {
    fn name(&self) -> &'static str {
        self.variant().name()
    }

    fn rules(&self) -> Settings {
        self.options().settings()
    }

    fn position_text(&self, position: &Position) -> String {
        native::write(self, position)
    }

    fn move_text(&self, position: &Position, mv: &Move) -> String {
        match mv {
            Move::Play(play) if play.steps.len() == 0 => PASS.to_owned(),
            Move::Play(play) => {
                let steps = self.trace(position.board, play.steps).map(|(step, hits)| step_text(step, hits));
                steps.collect::<Vec<_>>().join(" ")
            }
            Move::Throw(dice) => dice.to_string(),
            Move::Begins(color) => color.letter().to_string(),
            Move::Generals([white, black]) => format!("{white},{black}"),
            Move::Opening(color, dice) => format!("{}{dice}", color.letter()),
            Move::Double => "double".to_owned(),
            Move::NoDouble => "no_double".to_owned(),
            Move::Take => "take".to_owned(),
            Move::Drop => "drop".to_owned(),
            Move::Beaver => "beaver".to_owned(),
            Move::Raccoon => "raccoon".to_owned(),
        }
    }

    fn find_move(&self, position: &Position, legal: &[Move], text: &str) -> Result<usize, MoveFault> {
        if let Some(reader) = Reader::new(self, position, legal) {
            return match text {
                "" => Err(MoveFault::Illegal(format!("a play without a step is written {PASS}"))),
                "double" | "no_double" => Err(MoveFault::Illegal(self.why_no_double(position))),
                _ => reader.find(&reading::legs(text).map_err(MoveFault::Illegal)?),
            };
        }
        let named = self.read_word(position, text).map_err(MoveFault::Illegal)?;
        legal.iter().position(|mv| *mv == named).ok_or_else(|| {
            MoveFault::Illegal(match named {
                Move::Throw(_) => format!("{}'s loaded dice never show it", position.side),
                _ => "a tied starting throw is thrown again".to_owned(),
            })
        })
    }

    fn move_detail(&self, position: &Position, mv: &Move) -> Settings {
        let steps = if let Move::Play(play) = mv { play.steps } else { Steps::default() };
        let detail =
            |(step, hits): (Step, bool)| json!({"from": step.from, "to": step.to(), "die": step.die, "hit": hits});
        settings([("steps", self.trace(position.board, steps).map(detail).collect())])
    }

    fn partial(&self, position: &Position, legal: &[Move], text: &str) -> Result<Partial, MoveFault> {
        let Some(reader) = Reader::new(self, position, legal).filter(|_| !text.eq_ignore_ascii_case(PASS)) else {
            let complete = !text.is_empty() && self.find_move(position, legal, text).map(|_| true)?;
            let next = legal.iter().filter(|_| !complete).map(|mv| self.move_text(position, mv)).collect();
            return Ok(Partial { next, board: self.board(position), complete });
        };
        let legs = reading::legs(text).map_err(MoveFault::Illegal)?;
        let routes = reader.routes(&legs, |cursor| reader.can_finish(cursor))?;
        // Where either die bears a stone off, the lower is shown as spent.
        let so_far = routes[routes.len() - 1].cursor;
        if routes.iter().any(|route| route.cursor.board != so_far.board) {
            let mut fits: Vec<usize> = routes.iter().filter_map(|route| reader.index(&route.cursor)).collect();
            fits.sort_unstable();
            return Err(MoveFault::Ambiguous(fits));
        }
        let mut next = Vec::new();
        for cursor in routes.iter().map(|route| &route.cursor) {
            for step in reader.next_steps(cursor).filter(|&step| reader.can_finish(&reader.after(cursor, step))) {
                let text = step_text(step, cursor.hits(step));
                next.extend((!next.contains(&text)).then_some(text));
            }
        }
        let may_end =
            reader.find(&legs).is_ok_and(|index| matches!(legal[index], Move::Play(it) if it.board == so_far.board));
        next.extend((may_end && legs.is_empty()).then(|| PASS.to_owned()));
        let board = self.board_after(&Position { board: so_far.board, ..*position }, so_far.steps);
        Ok(Partial { next, board, complete: may_end && !legs.is_empty() })
    }

    fn board(&self, position: &Position) -> Value {
        self.board_after(position, Steps::default())
    }

    fn diagram(&self, position: &Position) -> String {
        diagram::text(self, position)
    }

    fn draw(&self, position: &Position, picture: &mut Picture) {
        picture::draw(self, position, picture);
    }

    /// Neither format knows an underside or a dropped cube.
    fn ids(&self, position: &Position) -> Vec<(&'static str, String)> {
        let is_dropped = position.phase == Phase::Lost && !position.is_borne_off();
        if self.variant() == Variant::Puff || is_dropped || matches!(position.phase, Phase::PlayAgain(_)) {
            return Vec::new();
        }
        vec![("xgid", xgid::write(self, position)), ("gnubg", gnubg::write(self, position))]
    }
}
