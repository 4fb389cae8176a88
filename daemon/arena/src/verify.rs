//! Holding a result against its moves. A journal can be edited or damaged, and a worker is another machine.

use spielwerk_games::{Color, GameState};

use crate::{
    plan::Plan,
    results::{Contest, Forfeit, GameLog, PairResult},
};

impl PairResult {
    /// Says what is wrong, unless a referee could have given this result for these moves.
    pub fn verify(&self, plan: &Plan) -> Result<(), String> {
        let mut numbered = (2 * self.pair + 1..).zip(&self.contests);
        numbered
            .try_for_each(|(number, contest)| contest.verify(plan).map_err(|fault| format!("game {number}: {fault}")))
    }
}

impl Contest {
    fn verify(&self, plan: &Plan) -> Result<(), String> {
        let (last, earlier) = self.games.split_last().ok_or("it has no moves")?;
        for (game, next) in earlier.iter().zip(&self.games[1..]) {
            if !game.verified(plan, None)?.next_game().is_ok_and(|state| state.position() == next.position) {
                return Err("a game of its match does not follow from the one before".to_owned());
            }
        }
        let state = last.verified(plan, self.forfeit.as_ref())?;
        let points = if state.stakes().score.is_some() { last.points.signum() } else { last.points };
        match () {
            () if self.points != points => {
                Err(format!("it counts {} points, but its moves give {points}", self.points))
            }
            () if self.forfeit.is_none() && points != 0 && state.next_game().is_ok() => {
                Err("its match is not over".to_owned())
            }
            () => Ok(()),
        }
    }
}

impl GameLog {
    fn verified(&self, plan: &Plan, forfeit: Option<&Forfeit>) -> Result<Box<dyn GameState>, String> {
        let mut state = self.after(plan, self.moves.len()).map_err(|error| error.message)?;
        if self.opening.is_some_and(|opening| self.moves.len().checked_sub(opening) != Some(self.thoughts.len())) {
            return Err("it has more or fewer thoughts than moves".to_owned());
        }
        let outcome = self.outcome();
        let is_possible = match (state.outcome(), forfeit) {
            (Some(reached), None) => reached.points_for(Color::White) == self.points,
            (Some(_), Some(_)) => false,
            // Before the first move either bot can fail, and later only the one that is asked.
            (None, Some(forfeit)) => {
                let could_fail = |loser| self.thoughts.is_empty() || state.side() == Some(loser);
                self.reason == forfeit.cause.name() && outcome.winner.is_some_and(|winner| could_fail(!winner))
            }
            (None, None) if self.reason == "adjudication" => {
                if self.points == 0 { &plan.draw } else { &plan.resign }.is_some()
            }
            (None, None) => self.points == 0 && state.ply() >= plan.max_plies,
        };
        if !is_possible {
            return Err(format!("its moves do not lead to {} points for White", self.points));
        }
        state.conclude(outcome);
        Ok(state)
    }
}
