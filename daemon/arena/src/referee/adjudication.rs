//! Ending a game whose result is clear, or that will not end.

use std::collections::VecDeque;

use spielwerk_games::{Color, GameState, Outcome};
use spielwerk_protocol::Adjudication;

use crate::plan::Plan;

pub(super) struct Adjudicator<'a> {
    plan: &'a Plan,
    /// Each colour's latest scores, newest first and from White's view.
    scores: [VecDeque<Option<f32>>; 2],
}

impl<'a> Adjudicator<'a> {
    pub(super) fn new(plan: &'a Plan) -> Self {
        Self { plan, scores: Default::default() }
    }

    pub(super) fn hear(&mut self, color: Color, score: Option<f32>) {
        let scores = &mut self.scores[color as usize];
        scores.push_front(score.map(|score| if color == Color::White { score } else { -score }));
        scores.truncate(
            self.plan.resign.iter().chain(&self.plan.draw).map(|rule| rule.moves as usize).max().unwrap_or(0),
        );
    }

    pub(super) fn verdict(&self, state: &dyn GameState) -> Option<Outcome> {
        // Both must agree, so no bot can talk itself into a result.
        let agreed = |rule: &Option<Adjudication>, holds: fn(f32, f32) -> bool| {
            rule.as_ref().filter(|rule| state.ply() >= rule.from_ply.unwrap_or(0)).is_some_and(|rule| {
                let agrees = |score: &&Option<f32>| score.is_some_and(|score| holds(score, rule.score as f32));
                self.scores.iter().all(|scores| scores.iter().take_while(agrees).count() >= rule.moves as usize)
            })
        };
        match () {
            () if state.outcome().is_some() => None,
            () if agreed(&self.plan.resign, |score, bound| score >= bound) => Some(awarded(state, Color::White)),
            () if agreed(&self.plan.resign, |score, bound| score <= -bound) => Some(awarded(state, Color::Black)),
            () if agreed(&self.plan.draw, |score, bound| score.abs() <= bound) => Some(Outcome::draw("adjudication")),
            () => (state.ply() >= self.plan.max_plies).then(|| Outcome::draw("max_plies")),
        }
    }
}

/// A win that both bots agree on is worth what the cube shows.
fn awarded(state: &dyn GameState, winner: Color) -> Outcome {
    Outcome { points: state.stakes().cube.map_or(1, |cube| cube.value), ..Outcome::win(winner, "adjudication") }
}
