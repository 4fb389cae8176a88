//! A game in progress, whichever game it is.

use std::any::Any;

use serde_json::Value;

use crate::{Color, Error, Outcome, Partial, Picture, Rng, Stakes, Turn, options::Settings, perft};

/// A [`History`](crate::History) with its game's types erased. A move is its index among the legal moves; a method that fails changes
/// nothing.
pub trait GameState: Any + Send + Sync {
    fn name(&self) -> &'static str;
    fn rules(&self) -> Settings;
    /// Whether the other is of the same game and rules. This is far quicker than comparing their [`rules`](Self::rules).
    fn has_rules_of(&self, other: &dyn GameState) -> bool;
    fn position(&self) -> String;
    fn start_position(&self) -> String;
    /// The moves played from the start position.
    fn history(&self) -> Vec<String>;
    fn ply(&self) -> usize;
    fn turn(&self) -> Turn;
    /// The colour that acts or is about to throw.
    fn side(&self) -> Option<Color>;
    fn outcome(&self) -> Option<&Outcome>;
    /// Whether the outcome was [declared](GameState::end) rather than reached on the board.
    fn was_ended(&self) -> bool;
    fn stakes(&self) -> Stakes;
    /// The most points that `loser` could still lose in this game: the cube's value, times 2 or 3 while a gammon or a
    /// backgammon is possible and would count.
    fn most_points_lost(&self, loser: Color) -> u32;
    /// The plies since the last capture or other progress, as the draw rules count them.
    fn idle_plies(&self) -> usize;
    fn hash(&self) -> u64;
    /// Roughly the memory that a copy takes.
    fn bytes(&self) -> usize;

    fn board(&self) -> Value;
    fn diagram(&self) -> String;
    fn draw(&self, picture: &mut Picture);
    fn ids(&self) -> Vec<(&'static str, String)>;

    fn move_count(&self) -> usize;
    fn move_text(&self, index: usize) -> String;
    fn move_detail(&self, index: usize) -> Settings;
    fn position_after(&self, index: usize) -> String;
    fn probability(&self, index: usize) -> f64;
    fn find_move(&self, text: &str) -> Result<usize, Error>;
    fn partial(&self, text: &str) -> Result<Partial, Error>;

    fn play(&mut self, index: usize) -> Result<(), Error>;
    /// Lifts a draw by repetition or lack of progress for one move. Any other outcome stands.
    fn play_on(&mut self);
    /// Ends a running game by resignation, agreement or a referee's decision.
    fn end(&mut self, outcome: Outcome) -> Result<(), Error>;
    /// Takes back a declared end, and every move after `ply`.
    fn rewind(&mut self, ply: usize);

    fn duplicate(&self) -> Box<dyn GameState>;
    /// The current position as a new game's start, so that no draw rule remembers anything.
    fn without_history(&self) -> Result<Box<dyn GameState>, Error>;
    /// The next game of the match that this finished game belongs to.
    fn next_game(&self) -> Result<Box<dyn GameState>, Error>;
    /// The positions `depth` plies beyond the moves of `path`, draw rules aside.
    fn perft(&self, path: &[usize], depth: u32, context: perft::Context<'_>) -> Result<u64, Error>;
}

impl dyn GameState {
    pub fn moves(&self) -> Vec<String> {
        (0..self.move_count()).map(|index| self.move_text(index)).collect()
    }

    pub fn play_text(&mut self, text: &str) -> Result<(), Error> {
        self.play(self.find_move(text)?)
    }

    /// Plays a move of a game that was played elsewhere, where nobody may have claimed a draw that was due.
    pub fn replay(&mut self, text: &str) -> Result<(), Error> {
        self.play_on();
        self.play_text(text)
    }

    /// Gives a game that was played elsewhere its recorded result, unless the board has decided it.
    pub fn conclude(&mut self, outcome: Outcome) {
        if outcome.winner.is_some() {
            self.play_on();
        }
        if self.outcome().is_none() {
            self.end(outcome).expect("the game is not over");
        }
    }

    /// The points that `winner` can get for this running game, lowest first.
    pub fn possible_wins(&self, winner: Color) -> Vec<u32> {
        let cube = self.stakes().cube.map_or(1, |cube| cube.value);
        (cube..=self.most_points_lost(!winner)).step_by(cube as usize).collect()
    }

    /// The points that `side` lacks to win the match, if this game is part of one.
    pub fn points_needed(&self, side: Color) -> Option<u32> {
        let score = self.stakes().score?;
        Some(score.length.saturating_sub([score.white, score.black][side as usize]))
    }

    /// Refuses points that this running game cannot give. In a match they may be counted only as far as they are needed,
    /// and an end other than a resignation, such as a fallen flag, may give all that are.
    pub fn check_points(&self, outcome: &Outcome) -> Result<(), Error> {
        let Some(winner) = outcome.winner else { return Ok(()) };
        let possible = self.possible_wins(winner);
        let is_within_reach = |needed| outcome.reason != "resignation" || possible.iter().any(|&it| it >= needed);
        let wins_match = self.points_needed(winner).is_some_and(|it| it == outcome.points && is_within_reach(it));
        if wins_match || possible.contains(&outcome.points) {
            return Ok(());
        }
        let possible: Vec<String> = possible.iter().map(u32::to_string).collect();
        let message = format!("{winner} can win {} in this game, not {}", possible.join(" or "), outcome.points);
        Err(Error::bad_option("points", message))
    }

    /// Draws a move: by its probability at a chance turn, else evenly. The game must not be over.
    pub fn random_move(&self, rng: &mut Rng) -> usize {
        if self.turn() != Turn::Chance {
            return rng.below(self.move_count());
        }
        rng.weighted((0..self.move_count()).map(|index| self.probability(index)))
    }
}

impl ToOwned for dyn GameState {
    type Owned = Box<dyn GameState>;

    fn to_owned(&self) -> Box<dyn GameState> {
        self.duplicate()
    }
}

impl Clone for Box<dyn GameState> {
    fn clone(&self) -> Self {
        self.duplicate()
    }
}

#[cfg(test)]
mod tests {
    use crate::{checkers, duell, options::settings, puff};

    #[test]
    fn states_have_the_same_rules_only_if_game_and_every_option_agree() {
        let all = [
            (checkers::FAMILY, settings([])),
            (checkers::FAMILY, settings([("order", 5.into())])),
            (checkers::FAMILY, settings([("order", 5.into()), ("flying_kings", true.into())])),
            (duell::FAMILY, settings([])),
            (duell::FAMILY, settings([("ranks", 9.into())])),
            (puff::PUFF, settings([])),
            (puff::BACKGAMMON, settings([])),
            (puff::BACKGAMMON, settings([("cube", true.into())])),
        ];
        let open = |place: usize| (all[place].0.open)(&all[place].1, None).unwrap();
        for (one, other) in (0..all.len()).flat_map(|one| (0..all.len()).map(move |other| (one, other))) {
            assert_eq!(open(one).has_rules_of(&*open(other)), one == other, "{one} and {other}");
        }
    }
}
