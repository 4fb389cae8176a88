//! The cursor of any game.

use spielwerk_games::{Color, Game, GameState, MAX_PLIES, Notation, Numbers, TooManyMoves, Turn, cpu::accelerated};

use super::{Cursor, CursorError, Judge, Transcript, transcript::Written};

pub(crate) fn open<J: Judge>(judge: J, state: &dyn GameState) -> Box<dyn Cursor> {
    let mut walker = Walker { judge, path: Vec::new(), root: 0, moves: Vec::new() };
    walker.reset(state, &Vec::from_iter(0..state.move_count()));
    Box::new(walker)
}

const UNKNOWN: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Node<P> {
    position: P,
    /// The plies since the last progress.
    idle: u32,
    /// Where its moves begin, and how many there are.
    first: u32,
    count: u32,
}

impl<P> Node<P> {
    fn new(position: P, idle: u32, first: usize) -> Self {
        Self { position, idle, first: first as u32, count: UNKNOWN }
    }
}

struct Walker<J: Judge> {
    judge: J,
    /// Those positions before the root that the draw rules look at, the root, and so on to the current node. That one
    /// stays in here, so that neither a push nor a pop copies a node.
    path: Vec<Node<<J::Game as Game>::Position>>,
    /// The path's length at the root.
    root: usize,
    /// The moves of every node on the path.
    moves: Vec<<J::Game as Game>::Move>,
}

impl<J: Judge> Walker<J> {
    #[inline(always)]
    fn here(&self) -> &Node<<J::Game as Game>::Position> {
        self.path.last().expect("the root is never popped")
    }

    #[inline(always)]
    fn count(&mut self) -> Result<u32, CursorError> {
        match self.here().count {
            UNKNOWN => self.expand().map_err(|TooManyMoves| CursorError::TooManyMoves),
            count => Ok(count),
        }
    }

    #[inline(never)]
    fn expand(&mut self) -> Result<u32, TooManyMoves> {
        let is_drawn = self.is_drawn();
        let here = self.path.last_mut().expect("the root is never popped");
        self.moves.truncate(here.first as usize);
        if !is_drawn {
            self.judge.game().generate(&here.position, &mut self.moves)?;
        }
        here.count = self.moves.len() as u32 - here.first;
        Ok(here.count)
    }

    #[inline(always)]
    fn is_drawn(&self) -> bool {
        let Some(limit) = J::Game::NO_PROGRESS_PLIES else { return false };
        let Node { position, idle, .. } = self.here();
        let recent = || self.path.iter().rev().take(*idle as usize + 1).filter(|node| node.position == *position);
        *idle >= limit || *idle >= 4 && recent().count() >= 3
    }

    #[inline(always)]
    fn child(&mut self, child: usize) -> Result<<J::Game as Game>::Move, CursorError> {
        match self.count()? {
            count if child < count as usize => Ok(self.moves[self.here().first as usize + child]),
            count => Err(CursorError::NoSuchChild { child: child as u32, count }),
        }
    }
}

impl<J: Judge> Cursor for Walker<J> {
    fn reset(&mut self, state: &dyn GameState, moves: &[usize]) {
        let history = state.typed::<J::Game>();
        self.path.clear();
        self.path.extend(history.repeatable().iter().zip(0..).map(|(position, idle)| Node::new(*position, idle, 0)));
        self.root = self.path.len();
        self.path[self.root - 1].count = moves.len() as u32;
        self.moves.clear();
        self.moves.extend(moves.iter().map(|&index| history.legal()[index]));
    }

    fn fork(&self) -> Box<dyn Cursor> {
        Box::new(Self {
            judge: self.judge.clone(),
            path: self.path.clone(),
            moves: self.moves.clone(),
            root: self.root,
        })
    }

    fn transcript(&self) -> Box<dyn Transcript> {
        Box::new(Written::<J::Game>::new())
    }

    fn push(&mut self, child: usize) -> Result<(), CursorError> {
        let mv = self.child(child)?;
        if self.path.len() - self.root >= MAX_PLIES {
            return Err(CursorError::TooDeep);
        }
        let (game, parent) = (self.judge.game(), self.here());
        let idle = if game.makes_progress(&parent.position, &mv) { 0 } else { parent.idle + 1 };
        self.path.push(Node::new(game.play(&parent.position, &mv), idle, (parent.first + parent.count) as usize));
        Ok(())
    }

    fn pop(&mut self) -> Result<(), CursorError> {
        let has_parent = self.path.len() > self.root;
        self.path.pop_if(|_| has_parent).map(drop).ok_or(CursorError::PopAtRoot)
    }

    fn rewind(&mut self) {
        self.path.truncate(self.root);
    }

    fn turn(&mut self) -> Result<Turn, CursorError> {
        let (is_over, game) = (self.count()? == 0, self.judge.game());
        Ok(match game.side(&self.here().position) {
            _ if is_over => Turn::Over,
            Some(side) if !game.is_chance(&self.here().position) => Turn::Player(side),
            _ => Turn::Chance,
        })
    }

    fn side(&self) -> Option<Color> {
        self.judge.game().side(&self.here().position)
    }

    fn child_count(&mut self) -> Result<usize, CursorError> {
        self.count().map(|count| count as usize)
    }

    fn probability(&mut self, child: usize) -> Result<f64, CursorError> {
        self.child(child).map(|mv| self.judge.game().probability(&self.here().position, &mv))
    }

    fn move_text(&mut self, child: usize) -> Result<String, CursorError> {
        self.child(child).map(|mv| self.judge.game().move_text(&self.here().position, &mv))
    }

    fn outcome(&mut self) -> Result<Option<i32>, CursorError> {
        if self.count()? > 0 {
            return Ok(None);
        }
        // Having no move counts before any draw.
        let (game, position) = (self.judge.game(), self.here().position);
        let is_draw = self.is_drawn() && game.count_moves(&position, &mut self.moves) != Ok(0);
        Ok(Some(if is_draw { 0 } else { game.outcome(&position).points_for(Color::White) as i32 }))
    }

    fn estimate(&self) -> f64 {
        accelerated(
            #[inline(always)]
            || self.judge.estimate(&self.here().position),
        )
    }

    fn is_quiet(&self) -> bool {
        self.judge.is_quiet(&self.here().position)
    }

    fn hash(&self) -> u64 {
        self.judge.game().hash(&self.here().position)
    }

    fn numbers(&self, numbers: &mut Vec<i32>) {
        self.judge.game().numbers(&self.here().position, numbers);
    }

    fn position_text(&self) -> String {
        self.judge.game().position_text(&self.here().position)
    }
}
