//! A position with its past, which the draw rules and `undo` need.

use std::any::Any;

use serde_json::Value;

use crate::{
    Color, Error, Game, GameState, MAX_PLIES, MoveFault, Notation, Outcome, Partial, Picture, Stakes, Turn,
    options::Settings, perft, text::excerpt,
};

#[derive(Clone)]
pub struct History<G: Game> {
    game: G,
    /// One more than there are moves.
    positions: Vec<G::Position>,
    moves: Vec<G::Move>,
    /// Empty once the game is over.
    legal: Vec<G::Move>,
    outcome: Option<Outcome>,
    ended: bool,
}

impl<G: Game> History<G> {
    pub fn new(game: G, start: G::Position) -> Result<Self, Error> {
        let mut history =
            Self { game, positions: vec![start], moves: Vec::new(), legal: Vec::new(), outcome: None, ended: false };
        history.judge()?;
        Ok(history)
    }

    pub fn game(&self) -> &G {
        &self.game
    }

    pub fn current(&self) -> &G::Position {
        &self.positions[self.moves.len()]
    }

    pub fn legal(&self) -> &[G::Move] {
        &self.legal
    }

    /// Each move played, with the position before it.
    pub fn played(&self) -> impl DoubleEndedIterator<Item = (&G::Position, &G::Move)> {
        self.positions.iter().zip(&self.moves)
    }

    /// The positions since the last progress, ending with the current one: those that the draw rules look at.
    pub fn repeatable(&self) -> &[G::Position] {
        let recent = self.played().rev().take(G::NO_PROGRESS_PLIES.unwrap_or(0) as usize);
        let idle = recent.take_while(|(position, mv)| !self.game.makes_progress(position, mv)).count();
        &self.positions[self.moves.len() - idle..]
    }

    /// Finds the legal moves and the outcome of the current position.
    fn judge(&mut self) -> Result<(), Error> {
        let position = *self.current();
        self.ended = false;
        self.legal.clear();
        self.game.generate(&position, &mut self.legal)?;
        self.outcome =
            if self.legal.is_empty() { Some(self.game.outcome(&position)) } else { Self::draw(self.repeatable()) };
        if self.outcome.is_some() {
            self.legal.clear();
        }
        Ok(())
    }

    /// The draw that the [`repeatable`](Self::repeatable) positions amount to.
    #[inline(always)]
    pub fn draw(repeatable: &[G::Position]) -> Option<Outcome> {
        let (limit, current) = (G::NO_PROGRESS_PLIES?, repeatable.last()?);
        if repeatable.iter().filter(|position| *position == current).count() >= 3 {
            return Some(Outcome::draw("repetition"));
        }
        (repeatable.len() > limit as usize).then(|| Outcome::draw("no_progress"))
    }
}

impl dyn GameState {
    /// The typed game behind this state.
    ///
    /// # Panics
    /// If it is another game: a bot is only ever handed the game that it was made for.
    pub fn typed<G: Notation>(&self) -> &History<G> {
        (self as &dyn Any).downcast_ref().expect("the state holds the game that its name and rules select")
    }

    pub fn svg(&self) -> String {
        let mut picture = Picture::default();
        self.draw(&mut picture);
        picture.svg()
    }
}

impl<G: Notation> History<G> {
    pub fn boxed(game: G, start: G::Position) -> Result<Box<dyn GameState>, Error> {
        Ok(Box::new(Self::new(game, start)?))
    }

    /// Runs a reader of move text, and words what it refuses.
    fn read<T>(&self, text: &str, reader: impl FnOnce(&str) -> Result<T, MoveFault>) -> Result<T, Error> {
        let result = match &self.outcome {
            Some(outcome) => Err(MoveFault::Illegal(format!("the game is over ({})", outcome.reason))),
            None => reader(text.trim()),
        };
        result.map_err(|fault| match fault {
            MoveFault::Illegal(reason) => Error::IllegalMove {
                message: format!("{} is not legal: {reason}", excerpt(text)),
                legal: (self as &dyn GameState).moves(),
            },
            MoveFault::Ambiguous(indices) => {
                let candidates: Vec<String> = indices.into_iter().map(|index| self.move_text(index)).collect();
                let routes = match &candidates[..] {
                    few if few.len() <= 4 => few.join(" or "),
                    many => format!("any of {} moves", many.len()),
                };
                let message = format!("{} is ambiguous: it could be {routes}", excerpt(text));
                Error::AmbiguousMove { message, candidates }
            }
        })
    }
}

impl<G: Notation> GameState for History<G> {
    fn name(&self) -> &'static str {
        self.game.name()
    }

    fn rules(&self) -> Settings {
        self.game.rules()
    }

    fn has_rules_of(&self, other: &dyn GameState) -> bool {
        (other as &dyn Any).downcast_ref::<Self>().is_some_and(|other| other.game == self.game)
    }

    fn position(&self) -> String {
        self.game.position_text(self.current())
    }

    fn start_position(&self) -> String {
        self.game.position_text(&self.positions[0])
    }

    fn history(&self) -> Vec<String> {
        self.played().map(|(position, mv)| self.game.move_text(position, mv)).collect()
    }

    fn ply(&self) -> usize {
        self.moves.len()
    }

    fn turn(&self) -> Turn {
        match self.side() {
            _ if self.outcome.is_some() => Turn::Over,
            Some(side) if !self.game.is_chance(self.current()) => Turn::Player(side),
            _ => Turn::Chance,
        }
    }

    fn side(&self) -> Option<Color> {
        self.game.side(self.current()).filter(|_| self.outcome.is_none())
    }

    fn outcome(&self) -> Option<&Outcome> {
        self.outcome.as_ref()
    }

    fn was_ended(&self) -> bool {
        self.ended
    }

    fn stakes(&self) -> Stakes {
        self.game.stakes(self.current(), self.outcome.as_ref())
    }

    fn most_points_lost(&self, loser: Color) -> u32 {
        self.game.most_points_lost(self.current(), loser)
    }

    fn idle_plies(&self) -> usize {
        self.repeatable().len() - 1
    }

    fn hash(&self) -> u64 {
        self.game.hash(self.current())
    }

    fn bytes(&self) -> usize {
        size_of_val(self) + size_of_val(&*self.positions) + size_of_val(&*self.moves) + size_of_val(&*self.legal)
    }

    fn board(&self) -> Value {
        self.game.board(self.current())
    }

    fn diagram(&self) -> String {
        self.game.diagram(self.current())
    }

    fn draw(&self, picture: &mut Picture) {
        self.game.draw(self.current(), picture);
    }

    fn ids(&self) -> Vec<(&'static str, String)> {
        self.game.ids(self.current())
    }

    fn move_count(&self) -> usize {
        self.legal.len()
    }

    fn move_text(&self, index: usize) -> String {
        self.game.move_text(self.current(), &self.legal[index])
    }

    fn move_detail(&self, index: usize) -> Settings {
        self.game.move_detail(self.current(), &self.legal[index])
    }

    fn position_after(&self, index: usize) -> String {
        self.game.position_text(&self.game.play(self.current(), &self.legal[index]))
    }

    fn probability(&self, index: usize) -> f64 {
        self.game.probability(self.current(), &self.legal[index])
    }

    fn find_move(&self, text: &str) -> Result<usize, Error> {
        self.read(text, |text| self.game.find_move(self.current(), &self.legal, text))
    }

    fn partial(&self, text: &str) -> Result<Partial, Error> {
        self.read(text, |text| self.game.partial(self.current(), &self.legal, text))
    }

    fn play(&mut self, index: usize) -> Result<(), Error> {
        let ply = self.ply();
        if ply == MAX_PLIES {
            return Err(Error::TooManyPlies);
        }
        let mv = self.legal[index];
        self.positions.push(self.game.play(self.current(), &mv));
        self.moves.push(mv);
        self.judge().inspect_err(|_| self.rewind(ply))
    }

    fn play_on(&mut self) {
        let position = self.game.without_past(self.current());
        if self.outcome.is_some() && !self.ended && self.game.generate(&position, &mut self.legal).is_ok() {
            self.outcome.take_if(|_| !self.legal.is_empty());
        }
    }

    fn end(&mut self, outcome: Outcome) -> Result<(), Error> {
        if let Some(earlier) = &self.outcome {
            return Err(Error::Refused(format!("the game is already over ({})", earlier.reason)));
        }
        self.legal.clear();
        self.outcome = Some(outcome);
        self.ended = true;
        Ok(())
    }

    fn rewind(&mut self, ply: usize) {
        self.moves.truncate(ply);
        self.positions.truncate(self.moves.len() + 1);
        self.judge().expect("this position's moves were listed when it was reached");
    }

    fn duplicate(&self) -> Box<dyn GameState> {
        Box::new(self.clone())
    }

    fn without_history(&self) -> Result<Box<dyn GameState>, Error> {
        Self::boxed(self.game.clone(), self.game.without_past(self.current()))
    }

    fn next_game(&self) -> Result<Box<dyn GameState>, Error> {
        let refused = |message: &str| Error::Refused(message.to_owned());
        self.stakes().score.ok_or_else(|| refused("this game is not part of a match"))?;
        let outcome = self.outcome.as_ref().ok_or_else(|| refused("the current game of the match is not over"))?;
        let start = self.game.next_game(self.current(), outcome).ok_or_else(|| refused("the match is over"))?;
        Self::boxed(self.game.clone(), start)
    }

    fn perft(&self, path: &[usize], depth: u32, context: perft::Context<'_>) -> Result<u64, Error> {
        let (mut position, mut moves) = (*self.current(), Vec::new());
        for (ply, &index) in path.iter().enumerate() {
            if ply > 0 {
                moves.clear();
                self.game.generate(&self.game.without_past(&position), &mut moves)?;
            }
            position = self.game.play(&position, if ply == 0 { &self.legal[index] } else { &moves[index] });
        }
        Ok(perft::count(&self.game, &position, depth, context)?)
    }
}
