//! Playing a pair of games. The referee owns the rules, the clocks and the dice; a bot only ever names a move.

mod adjudication;
mod clock;

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Arc,
    time::Instant,
};

use spielwerk_games::{Color, Outcome, Table, Turn};

use self::{adjudication::Adjudicator, clock::Clock};
use crate::{Cause, Contest, Error, Fault, Fixture, GameLog, Host, PairResult, Plan, Player, openings, plan::Purpose};

/// It plays one game at a time, and keeps its players from one to the next.
pub struct Referee {
    plan: Arc<Plan>,
    host: Arc<dyn Host>,
    pairings: Vec<[usize; 2]>,
    players: Vec<Option<Box<dyn Player>>>,
}

/// Why a game did not reach its end on the board.
enum Break {
    Forfeit(Color, Fault),
    Interrupted,
    Failed(Error),
}

impl From<spielwerk_games::Error> for Break {
    fn from(error: spielwerk_games::Error) -> Self {
        Self::Failed(error.into())
    }
}

/// One game's place in the match.
struct Sitting {
    /// White's and Black's places in the plan.
    bots: [usize; 2],
    pair: u64,
    /// 0 or 1, within the pair.
    leg: u64,
    /// Within a match to some points.
    game: u64,
    clocks: [Clock; 2],
}

impl Referee {
    pub fn new(plan: Arc<Plan>, host: Arc<dyn Host>) -> Self {
        Self { pairings: plan.pairings(), players: plan.bots.iter().map(|_| None).collect(), plan, host }
    }

    /// `None` if the host was interrupted: such games are not scored. A panic is an error, so that the match fails
    /// instead of waiting for ever.
    pub fn play(&mut self, fixture: &Fixture) -> Result<Option<PairResult>, Error> {
        catch_unwind(AssertUnwindSafe(|| self.pair(fixture))).unwrap_or_else(|_| {
            self.players.fill_with(|| None);
            Err(Error::Failed(format!("the referee failed in pair {}; standard error has the details", fixture.pair)))
        })
    }

    fn pair(&mut self, Fixture { pair, opening }: &Fixture) -> Result<Option<PairResult>, Error> {
        let start = match opening {
            Some(opening) => opening.open(&*self.host)?,
            None => openings::generate(&*self.host, self.plan.rng(Purpose::Opening, &[self.plan.round(*pair)]))?,
        };
        let [first, second] = self.pairings[self.plan.pairing(*pair)];
        let Some(one) = self.contest(&*start, [first, second], *pair, 0)? else { return Ok(None) };
        let Some(other) = self.contest(&*start, [second, first], *pair, 1)? else { return Ok(None) };
        Ok(Some(PairResult { pair: *pair, contests: [one, other] }))
    }

    fn contest(&mut self, start: &dyn Table, bots: [usize; 2], pair: u64, leg: u64) -> Result<Option<Contest>, Error> {
        let clocks = bots.map(|bot| Clock::new(self.plan.bots[bot].limits, self.plan.time_margin));
        let mut sitting = Sitting { bots, pair, leg, game: 0, clocks };
        let (mut table, mut games) = (start.duplicate(), Vec::new());
        loop {
            let forfeit = match self.game(&mut *table, &mut sitting) {
                Ok(()) => None,
                Err(Break::Forfeit(color, fault)) => {
                    table.end(awarded(&*table, !color, fault.cause.name()))?;
                    Some(fault)
                }
                Err(Break::Interrupted) => return Ok(None),
                Err(Break::Failed(error)) => return Err(error),
            };
            let outcome = table.outcome().expect("a game is played until it is over");
            let log = GameLog::new(&*table, outcome);
            let points = if table.stakes().score.is_some() { log.points.signum() } else { log.points };
            games.push(log);
            // A forfeit loses a whole match, and a game that had to be called off ends it.
            match table.next_game() {
                Ok(next) if forfeit.is_none() && points != 0 => table = next,
                _ => return Ok(Some(Contest { points, forfeit, games })),
            }
            sitting.game += 1;
        }
    }

    fn game(&mut self, table: &mut dyn Table, sitting: &mut Sitting) -> Result<(), Break> {
        let (plan, Sitting { bots, pair, leg, game, .. }) = (self.plan.clone(), &*sitting);
        // Each colour has dice of its own, so that an extra throw in one game does not shift the other side's.
        let dice_leg = if plan.paired_dice { 0 } else { *leg };
        let mut dice = [0, 1, 2].map(|thrower| plan.rng(Purpose::Dice, &[*pair, dice_leg, *game, thrower]));
        for color in Color::BOTH.into_iter().filter(|_| table.outcome().is_none()) {
            let seed = plan.rng(Purpose::Bot, &[*pair, *leg, *game, color as u64]).seed();
            self.ask(bots[color as usize], color, |player| player.new_game(table, seed))?;
        }

        let mut adjudicator = Adjudicator::new(&plan);
        loop {
            let index = match table.turn() {
                Turn::Over => return Ok(()),
                Turn::Chance => table.random_move(&mut dice[table.side().map_or(2, |side| side as usize)]),
                Turn::Player(color) => {
                    let (clock, began) = (&mut sitting.clocks[color as usize], Instant::now());
                    let limits = clock.limits();
                    let choice =
                        self.ask(sitting.bots[color as usize], color, |player| player.choose(table, &limits))?;
                    clock.charge(began.elapsed()).map_err(|fault| Break::Forfeit(color, fault))?;
                    adjudicator.hear(color, choice.score);
                    choice.index
                }
            };
            table.play(index)?;
            if let Some(outcome) = adjudicator.verdict(table) {
                table.end(outcome)?;
            }
        }
    }

    fn ask<T>(
        &mut self,
        bot: usize,
        color: Color,
        request: impl FnOnce(&mut dyn Player) -> Result<T, Fault>,
    ) -> Result<T, Break> {
        let answer = match &mut self.players[bot] {
            Some(player) => request(&mut **player),
            none => self.host.player(bot).and_then(|player| request(&mut **none.insert(player))),
        };
        match answer {
            _ if self.host.is_interrupted() => Err(Break::Interrupted),
            Err(Fault { cause: Cause::NeverStarted, detail }) => Err(Break::Failed(Error::NeverStarted(detail))),
            answer => answer.map_err(|fault| Break::Forfeit(color, fault)),
        }
    }
}

/// A win that the referee declares is worth what the cube shows.
fn awarded(table: &dyn Table, winner: Color, reason: &'static str) -> Outcome {
    Outcome { points: table.stakes().cube.map_or(1, |cube| cube.value), ..Outcome::win(winner, reason) }
}
