//! One game of a pair, or one match to some points, from its opening to its result.

use jiff::Timestamp;
use spielwerk_engine::{Control, Fault, puff::Appraiser};
use spielwerk_games::{Color, GameState, Outcome, Turn};
use spielwerk_protocol::{Error, ErrorCode};
use spielwerk_resources::wire::game_error;

use super::{adjudication::Adjudicator, clock::GameClock, dice::Dice, player::Player};
use crate::{
    plan::{Plan, Purpose},
    results::{Contest, Forfeit, GameLog, Luck, Thought},
};

/// One half of a pair.
pub(super) struct Leg<'a> {
    pub(super) plan: &'a Plan,
    pub(super) control: &'a Control,
    pub(super) pair: u64,
    /// 0 or 1.
    pub(super) number: u64,
    pub(super) dice_seed: u64,
    /// What measures the luck of each throw, if that is wanted.
    pub(super) appraiser: Option<&'a Appraiser>,
    /// White and Black.
    pub(super) players: [&'a mut Player; 2],
}

/// Why a game did not reach its end on the board.
enum Break {
    Forfeit(Color, Forfeit),
    Interrupted,
    Failed(Error),
}

impl From<spielwerk_games::Error> for Break {
    fn from(error: spielwerk_games::Error) -> Self {
        Self::Failed(game_error(error))
    }
}

impl Leg<'_> {
    /// `None` if it was interrupted.
    pub(super) fn play(mut self, start: &dyn GameState) -> Result<Option<Contest>, Error> {
        self.announce()?;
        let mut clocks =
            self.players.each_ref().map(|player| GameClock::new(player.spec.limits, self.plan.time_margin));
        let mut contest =
            Contest { began: Timestamp::from_second(Timestamp::now().as_second()).ok(), ..Contest::default() };
        contest.luck = self.appraiser.map(|_| Luck::default());
        let (mut state, mut at_fault) = (start.duplicate(), None);
        loop {
            let (opening, mut thoughts) = (state.ply(), Vec::new());
            match self.game(&mut *state, &mut clocks, &mut contest, &mut thoughts) {
                Ok(()) => {}
                Err(Break::Forfeit(color, forfeit)) => {
                    // A bot must never gain by breaking down, as it would by escaping a gammon.
                    let points = state.most_points_lost(color);
                    state.end(Outcome { points, ..Outcome::win(!color, forfeit.cause.name()) }).map_err(game_error)?;
                    (contest.forfeit, at_fault) = (Some(forfeit), Some(color));
                }
                Err(Break::Interrupted) => return Ok(None),
                Err(Break::Failed(error)) => return Err(error),
            }
            for color in Color::BOTH {
                self.players[color as usize].hear_result(&*state, color, self.control);
            }
            let outcome = state.outcome().expect("a game is played until it is over");
            let (points, reason) = (outcome.points_for(Color::White), outcome.reason.to_string());
            let (position, moves) = (state.start_position(), state.history());
            contest.games.push(GameLog { position, moves, points, reason, opening: Some(opening), thoughts });
            contest.points = if state.stakes().score.is_some() { points.signum() } else { points };
            // A forfeit loses a whole match, and a game that had to be called off ends it.
            match state.next_game() {
                Ok(next) if at_fault.is_none() && points != 0 => state = next,
                _ => break,
            }
        }
        for color in Color::BOTH {
            contest.effort[color as usize].add(&self.players[color as usize].account(at_fault == Some(color)));
        }
        at_fault.into_iter().for_each(|color| self.players[color as usize].dismiss());
        Ok(Some(contest))
    }

    /// Marks the game in the bots' logs, and makes sure that it is played by the builds that the match began with.
    fn announce(&mut self) -> Result<(), Error> {
        for color in Color::BOTH {
            let opponent = self.players[!color as usize].spec.name();
            let player = &mut self.players[color as usize];
            if let Some(change) = player.rebuilt() {
                let message = format!("the bot `{}` {change} during the match, and has to restart", player.spec.name());
                return Err(Error::new(ErrorCode::BotFailed, message));
            }
            let number = 2 * self.pair + self.number + 1;
            player.mark_log(|| format!("game {number}, as {color} against {opponent}"));
        }
        Ok(())
    }

    fn game(
        &mut self,
        state: &mut dyn GameState,
        clocks: &mut [GameClock; 2],
        contest: &mut Contest,
        thoughts: &mut Vec<Option<Thought>>,
    ) -> Result<(), Break> {
        let (plan, control, game) = (self.plan, self.control, contest.games.len() as u64);
        let mut dice = Dice::new(self.dice_seed, [self.pair, if plan.paired_dice { 0 } else { self.number }, game]);
        for color in Color::BOTH.into_iter().filter(|_| state.outcome().is_none()) {
            let seed = plan.rng(Purpose::Bot, &[self.pair, self.number, game, color as u64]).seed();
            self.ask(color, |player| player.new_game(state, seed, control))?;
        }

        let mut adjudicator = Adjudicator::new(plan);
        loop {
            let (index, thought) = match state.turn() {
                Turn::Over => return Ok(()),
                Turn::Chance => (dice.throw(state, self.appraiser, &mut contest.luck), None),
                Turn::Player(color) => {
                    self.players[color as usize].hear_opponent_clock(clocks[!color as usize].left.clock);
                    let clock = &mut clocks[color as usize];
                    let decision = self.ask(color, |player| player.choose(state, clock.left, control))?;
                    let is_late = clock.charge(decision.taken);
                    contest.effort[color as usize].add_move(decision.thought, is_late == Ok(true));
                    is_late.map_err(|forfeit| Break::Forfeit(color, forfeit))?;
                    adjudicator.hear(color, decision.thought.score);
                    (decision.index, Some(decision.thought))
                }
            };
            state.play(index)?;
            thoughts.push(thought);
            if let Some(outcome) = adjudicator.verdict(state) {
                state.end(outcome)?;
            }
        }
    }

    fn ask<T>(&mut self, color: Color, request: impl FnOnce(&mut Player) -> Result<T, Forfeit>) -> Result<T, Break> {
        match request(self.players[color as usize]) {
            _ if self.control.is_stopped() => Err(Break::Interrupted),
            Err(Forfeit { cause: Fault::NeverStarted, detail }) if !self.plan.skip_broken => {
                Err(Break::Failed(Error::new(ErrorCode::BotFailed, detail)))
            }
            answer => answer.map_err(|forfeit| Break::Forfeit(color, forfeit)),
        }
    }
}
