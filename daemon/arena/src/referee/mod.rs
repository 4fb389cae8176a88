//! Playing a pair of games. The referee owns the rules, the clocks and the dice; a bot only ever names a move.

mod adjudication;
mod clock;
mod contest;
mod dice;
mod player;

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Arc,
};

use spielwerk_engine::{Control, puff::Appraiser};
use spielwerk_protocol::{Error, ErrorCode};
use spielwerk_resources::{Log, Resources, bounds::fresh_seed};

use self::{contest::Leg, player::Player};
use crate::{
    openings::{self, Generator},
    plan::{Fixture, Plan, Purpose},
    results::PairResult,
};

/// A referee plays one game at a time, and keeps its bots running from one to the next.
pub struct Referee {
    plan: Arc<Plan>,
    control: Arc<Control>,
    /// By their places in the plan.
    players: Vec<Player>,
    generator: Generator,
    appraiser: Option<Appraiser>,
}

impl Referee {
    /// `logs` has one for each of the plan's bots, or none at all. Stopping the control interrupts the games.
    pub fn new(plan: Arc<Plan>, resources: &Resources, logs: &[Log], control: Arc<Control>) -> Self {
        let player = |place| Player::new(&plan, place, resources, logs.get(place).cloned());
        let players = (0..plan.bots.len()).map(player).collect();
        let appraiser = plan.luck.then(|| Appraiser::new(&*plan.open(None).ok()?)).flatten();
        Self { players, generator: Generator::new(resources, plan.unbalanced), appraiser, plan, control }
    }

    /// `None` if the games were interrupted: such games are not scored. A panic is an error, so that the match fails
    /// instead of waiting for ever.
    pub fn play(&mut self, fixture: &Fixture) -> Result<Option<PairResult>, Error> {
        catch_unwind(AssertUnwindSafe(|| self.pair(fixture))).unwrap_or_else(|_| {
            self.players.iter_mut().for_each(Player::dismiss);
            let message = format!("the referee failed in pair {}; standard error has the details", fixture.pair);
            Err(Error::new(ErrorCode::Internal, message))
        })
    }

    fn pair(&mut self, fixture: &Fixture) -> Result<Option<PairResult>, Error> {
        let (plan, control) = (&*self.plan, &*self.control);
        let start = match &fixture.opening {
            Some(opening) => openings::open(&plan.game, &plan.rules, opening)?,
            None => self.generator.generate(&*plan.open(None)?, plan.rng(Purpose::Opening, &[fixture.round]))?,
        };
        let dice_seed = if plan.secret_dice { fresh_seed() } else { plan.seed };
        fixture.bots.iter().zip(&fixture.options).for_each(|(&bot, options)| self.players[bot].set_options(options));
        let mut play = |number, bots| {
            let players = self.players.get_disjoint_mut(bots).expect("a fixture has two of the plan's bots");
            Leg { plan, control, pair: fixture.pair, number, dice_seed, appraiser: self.appraiser.as_ref(), players }
                .play(&*start)
        };
        let [first, second] = fixture.bots;
        let Some(one) = play(0, [first, second])? else { return Ok(None) };
        Ok(play(1, [second, first])?.map(|other| PairResult { pair: fixture.pair, contests: [one, other] }))
    }
}
