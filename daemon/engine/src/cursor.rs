//! A place in a game's tree, as it is lent to plugins. A move is an index among the current node's children.

use std::sync::Arc;

use spielwerk_games::{Color, Game, MAX_PLIES, Notation, Numbers, Table, TooManyMoves, Turn, cpu::accelerated};

use crate::alphabeta::{Knowledge, Tension};

/// Moves are generated when they are first needed, which is why most questions take `&mut self` and can fail.
pub trait Cursor: Send {
    /// Makes the table's position the root, with only these of its moves as children. The game must be the same.
    fn reset(&mut self, table: &dyn Table, moves: &[usize]);
    fn fork(&self) -> Box<dyn Cursor>;

    fn push(&mut self, child: usize) -> Result<(), CursorError>;
    fn pop(&mut self) -> Result<(), CursorError>;
    /// Goes back to the root.
    fn rewind(&mut self);

    fn turn(&mut self) -> Result<Turn, CursorError>;
    /// The colour that acts, is about to throw, or would have been next.
    fn side(&self) -> Option<Color>;
    fn child_count(&mut self) -> Result<usize, CursorError>;
    fn probability(&mut self, child: usize) -> Result<f64, CursorError>;
    fn move_text(&mut self, child: usize) -> Result<String, CursorError>;
    /// The points that White has won, once the game is over.
    fn outcome(&mut self) -> Result<Option<i32>, CursorError>;
    /// The points that White can expect, by a glance at a game that is not over.
    fn estimate(&self) -> f64;
    fn is_quiet(&self) -> bool;
    fn hash(&self) -> u64;
    fn numbers(&self, numbers: &mut Vec<i32>);
    fn position_text(&self) -> String;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CursorError {
    #[error("bad child index {child} at a node with {count} children")]
    NoSuchChild { child: u32, count: u32 },
    #[error("a pop past the root")]
    PopAtRoot,
    #[error("a push beyond {MAX_PLIES} plies")]
    TooDeep,
    #[error("{}", spielwerk_games::Error::TooManyMoves)]
    TooManyMoves,
}

/// The built-in evaluation of a game. Each fork of a cursor gets a clone.
pub(crate) trait Judge: Clone + Send + 'static {
    type Game: Notation + Numbers;

    fn game(&self) -> &Self::Game;
    /// The points that White can expect.
    fn estimate(&self, position: &<Self::Game as Game>::Position) -> f64;
    /// Whether the estimate can be trusted.
    fn is_quiet(&self, position: &<Self::Game as Game>::Position) -> bool;
}

/// Just short of a win, so that winning is still preferred to being able to.
const ABOUT_TO_WIN: f64 = 0.999;

impl<K: Knowledge<Game: Numbers>> Judge for Arc<K> {
    type Game = K::Game;

    #[inline(always)]
    fn game(&self) -> &K::Game {
        K::game(self)
    }

    /// Squeezed between a loss and a win: a lead of one man or die is half a point.
    #[inline(always)]
    fn estimate(&self, position: &<K::Game as Game>::Position) -> f64 {
        let points = if self.tension(position) == Tension::Winning {
            ABOUT_TO_WIN
        } else {
            let score = f64::from(self.evaluate(position));
            score / (score.abs() + f64::from(K::UNIT))
        };
        if self.game().side(position) == Some(Color::White) { points } else { -points }
    }

    #[inline(always)]
    fn is_quiet(&self, position: &<K::Game as Game>::Position) -> bool {
        self.tension(position) != Tension::Forced
    }
}

pub(crate) fn open<J: Judge>(judge: J, table: &dyn Table) -> Box<dyn Cursor> {
    let here = Node::new(*table.typed::<J::Game>().current(), 0, 0);
    let mut walker = Walker { judge, here, above: Vec::new(), root: 0, moves: Vec::new() };
    walker.reset(table, &Vec::from_iter(0..table.move_count()));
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
    here: Node<<J::Game as Game>::Position>,
    /// The path to here, after those positions before the root that the draw rules look at.
    above: Vec<Node<<J::Game as Game>::Position>>,
    root: usize,
    /// The moves of every node on the path.
    moves: Vec<<J::Game as Game>::Move>,
}

impl<J: Judge> Walker<J> {
    #[inline(always)]
    fn count(&mut self) -> Result<u32, CursorError> {
        if self.here.count == UNKNOWN {
            self.expand().map_err(|TooManyMoves| CursorError::TooManyMoves)?;
        }
        Ok(self.here.count)
    }

    fn expand(&mut self) -> Result<(), TooManyMoves> {
        self.moves.truncate(self.here.first as usize);
        if !self.is_drawn() {
            self.judge.game().generate(&self.here.position, &mut self.moves)?;
        }
        self.here.count = self.moves.len() as u32 - self.here.first;
        Ok(())
    }

    #[inline(always)]
    fn is_drawn(&self) -> bool {
        let Some(limit) = J::Game::NO_PROGRESS_PLIES else { return false };
        let Node { position, idle, .. } = &self.here;
        let earlier = || self.above.iter().rev().take(*idle as usize).filter(|node| node.position == *position);
        *idle >= limit || *idle >= 4 && earlier().count() >= 2
    }

    #[inline(always)]
    fn child(&mut self, child: usize) -> Result<<J::Game as Game>::Move, CursorError> {
        match self.count()? {
            count if child < count as usize => Ok(self.moves[self.here.first as usize + child]),
            count => Err(CursorError::NoSuchChild { child: child as u32, count }),
        }
    }
}

impl<J: Judge> Cursor for Walker<J> {
    fn reset(&mut self, table: &dyn Table, moves: &[usize]) {
        let history = table.typed::<J::Game>();
        self.above.clear();
        self.above.extend(history.repeatable().iter().zip(0..).map(|(position, idle)| Node::new(*position, idle, 0)));
        self.here = self.above.pop().expect("the current position is repeatable");
        (self.root, self.here.count) = (self.above.len(), moves.len() as u32);
        self.moves.clear();
        self.moves.extend(moves.iter().map(|&index| history.legal()[index]));
    }

    fn fork(&self) -> Box<dyn Cursor> {
        Box::new(Self { judge: self.judge.clone(), above: self.above.clone(), moves: self.moves.clone(), ..*self })
    }

    fn push(&mut self, child: usize) -> Result<(), CursorError> {
        let mv = self.child(child)?;
        if self.above.len() - self.root >= MAX_PLIES {
            return Err(CursorError::TooDeep);
        }
        let (game, parent) = (self.judge.game(), self.here);
        let idle = if game.makes_progress(&parent.position, &mv) { 0 } else { parent.idle + 1 };
        self.above.push(parent);
        self.here = Node::new(game.play(&parent.position, &mv), idle, (parent.first + parent.count) as usize);
        Ok(())
    }

    fn pop(&mut self) -> Result<(), CursorError> {
        let has_parent = self.above.len() > self.root;
        self.here = self.above.pop_if(|_| has_parent).ok_or(CursorError::PopAtRoot)?;
        Ok(())
    }

    fn rewind(&mut self) {
        while self.pop().is_ok() {}
    }

    fn turn(&mut self) -> Result<Turn, CursorError> {
        let (is_over, game) = (self.count()? == 0, self.judge.game());
        Ok(match game.side(&self.here.position) {
            _ if is_over => Turn::Over,
            Some(side) if !game.is_chance(&self.here.position) => Turn::Player(side),
            _ => Turn::Chance,
        })
    }

    fn side(&self) -> Option<Color> {
        self.judge.game().side(&self.here.position)
    }

    fn child_count(&mut self) -> Result<usize, CursorError> {
        self.count().map(|count| count as usize)
    }

    fn probability(&mut self, child: usize) -> Result<f64, CursorError> {
        self.child(child).map(|mv| self.judge.game().probability(&self.here.position, &mv))
    }

    fn move_text(&mut self, child: usize) -> Result<String, CursorError> {
        self.child(child).map(|mv| self.judge.game().move_text(&self.here.position, &mv))
    }

    fn outcome(&mut self) -> Result<Option<i32>, CursorError> {
        if self.count()? > 0 {
            return Ok(None);
        }
        // Having no move counts before any draw.
        let (game, position) = (self.judge.game(), &self.here.position);
        let is_draw = self.is_drawn() && game.count_moves(position, &mut self.moves) != Ok(0);
        Ok(Some(if is_draw { 0 } else { game.outcome(position).points_for(Color::White) as i32 }))
    }

    fn estimate(&self) -> f64 {
        accelerated(
            #[inline(always)]
            || self.judge.estimate(&self.here.position),
        )
    }

    fn is_quiet(&self) -> bool {
        self.judge.is_quiet(&self.here.position)
    }

    fn hash(&self) -> u64 {
        self.judge.game().hash(&self.here.position)
    }

    fn numbers(&self, numbers: &mut Vec<i32>) {
        self.judge.game().numbers(&self.here.position, numbers);
    }

    fn position_text(&self) -> String {
        self.judge.game().position_text(&self.here.position)
    }
}

#[cfg(test)]
mod tests {
    use spielwerk_games::{Rng, options::Settings};

    use super::*;
    use crate::registry;

    #[test]
    fn a_cursor_agrees_with_the_table_through_whole_games_from_any_root() {
        for (entry, seed) in registry::games().flat_map(|entry| (0..30).map(move |seed| (entry, seed))) {
            let (mut table, mut rng) = ((entry.family.open)(&Settings::new(), None).unwrap(), Rng::new(seed, 0));
            let mut cursor = (entry.cursor)(&*table);
            loop {
                assert_eq!((cursor.turn(), cursor.child_count()), (Ok(table.turn()), Ok(table.move_count())));
                assert_eq!((cursor.hash(), cursor.position_text()), (table.hash(), table.position()));
                let points = table.outcome().map(|outcome| outcome.points_for(Color::White) as i32);
                assert_eq!(cursor.outcome(), Ok(points));
                if points.is_some() {
                    break;
                }
                assert!(cursor.estimate().is_finite());
                let child = table.random_move(&mut rng);
                assert_eq!(cursor.move_text(child), Ok(table.move_text(child)));
                assert_eq!(cursor.probability(child), Ok(table.probability(child)));
                assert_eq!((cursor.push(0), cursor.turn().map(drop), cursor.pop()), (Ok(()), Ok(()), Ok(())));
                cursor.push(child).unwrap();
                table.play(child).unwrap();
                if rng.below(20) == 0 {
                    cursor.reset(&*table, &Vec::from_iter(0..table.move_count()));
                    assert_eq!(cursor.pop(), Err(CursorError::PopAtRoot));
                    cursor = cursor.fork();
                }
            }
        }
    }

    #[test]
    fn a_repetition_counts_the_positions_before_the_root() {
        let entry = registry::game("checkers").unwrap();
        let mut table = (entry.family.open)(&Settings::new(), Some("B:WK32:BK1")).unwrap();
        for text in ["1-5", "32-28", "5-1", "28-32", "1-5", "32-28", "5-1"] {
            table.play_text(text).unwrap();
        }
        let mut cursor = (entry.cursor)(&*table);
        cursor.push(table.find_move("28-32").unwrap()).unwrap();
        assert_eq!((cursor.turn(), cursor.outcome()), (Ok(Turn::Over), Ok(Some(0))));
    }
}
