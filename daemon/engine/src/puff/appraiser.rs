//! What the shipped nets make of a game without a search: the luck of a throw, and the chances in a match.

use std::any::Any;

use spielwerk_games::{
    Color, Game, GameState, History,
    puff::{Move, Phase, Position, Puff},
};

use super::{chances::Chances, evaluator::Evaluator, match_equity::MatchEquity, stakes::Stakes, trained::Trained};
use crate::Probabilities;

/// Values the positions of games under one set of rules. Scores are points, as the `spielwerk` bot gives them.
pub struct Appraiser {
    trained: &'static Trained,
    match_equity: MatchEquity,
}

/// The luck of a throw: how much it is worth above the average of all.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Swing {
    pub points: f64,
    /// In the chance of winning the match, or outside a match the game.
    pub chance: f64,
}

impl Appraiser {
    /// `None` unless the state is of Puff or backgammon.
    pub fn new(state: &dyn GameState) -> Option<Self> {
        let game = (state as &dyn Any).downcast_ref::<History<Puff>>()?.game();
        Some(Self { trained: Trained::nearest(state), match_equity: MatchEquity::new(game.options()) })
    }

    /// The luck of a throw for `side`, with each throw played as looks best. The state is at a chance turn, and `throw`
    /// is the index of a legal move.
    pub fn swing(&self, state: &dyn GameState, throw: usize, side: Color) -> Swing {
        let history = state.typed::<Puff>();
        let (game, position, stakes) = (history.game(), history.current(), self.stakes(state, side));
        let (mut evaluator, mut plays, mut swing) = (self.trained.evaluator(game), Vec::new(), Swing::default());
        for (index, mv) in history.legal().iter().enumerate() {
            let played = self.after_dice(game, game.play(position, mv), &mut evaluator, &mut plays);
            let (score, win) = self.standing(game, &played, side, &mut evaluator);
            let weight = f64::from(index == throw) - game.probability(position, mv);
            swing.points += weight * score;
            swing.chance += weight * stakes.match_chance(score).unwrap_or(win);
        }
        swing
    }

    fn after_dice(
        &self,
        game: &Puff,
        mut position: Position,
        evaluator: &mut Evaluator<'_>,
        plays: &mut Vec<Move>,
    ) -> Position {
        while matches!(position.phase(), Phase::Play(_) | Phase::PlayAgain(_)) {
            let (stakes, mover) = (Stakes::new(game, &position, &self.match_equity), position.viewer());
            plays.clear();
            game.generate(&position, plays).expect("no throw has that many plays");
            evaluator.filter_moves(game, &position, plays);
            let worth = |played: &Position, chances: &Chances| stakes.of_play(mover, played, *chances, stakes.cubes[0]);
            position = evaluator.best(game, &position, plays, worth).0;
        }
        position
    }

    /// The score of `side`, and its chance of winning the game.
    fn standing(&self, game: &Puff, position: &Position, side: Color, evaluator: &mut Evaluator<'_>) -> (f64, f64) {
        let (stakes, chances) =
            (Stakes::new(game, position, &self.match_equity), evaluator.chances_at_any_turn(position));
        let score = match position.phase() {
            Phase::Lost => stakes.worth(game.outcome(position).points_for(position.viewer())),
            _ => stakes.of_position(position, chances),
        };
        if side == position.viewer() { (score, chances.wins[0]) } else { (-score, chances.losses[0]) }
    }

    /// The static score of `side`, with the best cube action.
    pub fn score(&self, state: &dyn GameState, side: Color) -> f64 {
        let (game, position) = (state.typed::<Puff>().game(), state.typed::<Puff>().current());
        self.standing(game, position, side, &mut self.trained.evaluator(game)).0
    }

    /// The static chances of `side`, the cube aside.
    pub fn probabilities(&self, state: &dyn GameState, side: Color) -> Probabilities {
        let (game, position) = (state.typed::<Puff>().game(), state.typed::<Puff>().current());
        self.trained.evaluator(game).chances_at_any_turn(position).turned_if(side != position.viewer()).probabilities()
    }

    /// The score that winning so many points amounts to for `side`. It differs from the points only in a match.
    pub fn worth(&self, state: &dyn GameState, side: Color, points: i64) -> f64 {
        self.stakes(state, side).worth(points)
    }

    /// The chance that `side` wins the match if this is its score. `None` outside a match.
    pub fn match_chance(&self, state: &dyn GameState, side: Color, score: f64) -> Option<f64> {
        self.stakes(state, side).match_chance(score)
    }

    fn stakes(&self, state: &dyn GameState, side: Color) -> Stakes<'_> {
        let history = state.typed::<Puff>();
        Stakes::new(history.game(), &history.current().facing(side), &self.match_equity)
    }
}

#[cfg(test)]
mod tests {
    use spielwerk_games::{options::Settings, puff::BACKGAMMON};

    use super::*;

    #[test]
    fn luck_averages_to_nothing_and_is_exact_at_the_last_throw() {
        // Only 66, 55, 44 and 33 bear both stones off, and the other side is off in any case.
        let state = (BACKGAMMON.open)(&Settings::new(), Some("W:W6=2:B1=1")).unwrap();
        let appraiser = Appraiser::new(&*state).unwrap();
        let luck = |throw, side| appraiser.swing(&*state, throw, side).points;
        let mean: f64 = (0..21).map(|throw| state.probability(throw) * luck(throw, Color::White)).sum();
        let joker = state.find_move("66").unwrap();
        assert!(mean.abs() < 1e-9 && (luck(joker, Color::White) - 2.0 * 32.0 / 36.0).abs() < 1e-3);
        assert_eq!(luck(joker, Color::Black), -luck(joker, Color::White));
        assert!((appraiser.swing(&*state, joker, Color::White).chance - 32.0 / 36.0).abs() < 1e-3);
    }

    #[test]
    fn a_won_game_moves_the_match_chance_to_the_next_score() {
        let state = (BACKGAMMON.open)(&Settings::new(), Some("W:W6=2:B6=2:cube=1:match=3,1,1")).unwrap();
        let appraiser = Appraiser::new(&*state).unwrap();
        let after = |points| {
            appraiser.match_chance(&*state, Color::Black, appraiser.worth(&*state, Color::Black, points)).unwrap()
        };
        assert!((after(2) - 1.0).abs() < 1e-9 && after(-2).abs() < 1e-9 && (after(1) - 0.68).abs() < 0.02);
    }
}
