//! Engines that speak other people's protocols. They get the deadlines and the faults of any bot in another process.

mod bot;
mod dialect;
mod dxp;
mod gnubg;
mod hub;
mod talk;
mod thought;
mod ubgi;
mod ugi;

use spielwerk_engine::{Bot, BotError, Control};
use spielwerk_games::GameState;
use spielwerk_resources::Location;

use self::{bot::ForeignBot, dialect::Dialect, dxp::Dxp, gnubg::Gnubg, hub::Hub, ubgi::Ubgi, ugi::Ugi};
use crate::external::Setup;

/// What can be done with the engines of one protocol.
pub struct Protocol {
    /// Starts an engine and greets it. The bot can then be handed any game: for other rules it starts a new engine.
    pub start: Start,
    /// The games that an engine plays, or `None` if it does not tell.
    pub games: Games,
}

type Start = fn(Setup, &dyn GameState, &Control) -> Result<Box<dyn Bot>, BotError>;
type Games = fn(&Setup) -> Result<Option<Vec<String>>, BotError>;

/// `None` for a bot that speaks our own protocol.
pub fn protocol(location: &Location) -> Option<Protocol> {
    fn of<D: Dialect + 'static>() -> Option<Protocol> {
        Some(Protocol {
            start: |setup, state, control| Ok(Box::new(ForeignBot::<D>::start(setup, state, control)?)),
            games: |setup| D::games(setup).map_err(|failure| failure.of(&setup.name)),
        })
    }
    match location {
        Location::Ugi(_) => of::<Ugi>(),
        Location::Hub(_) => of::<Hub>(),
        Location::Dxp(_) => of::<Dxp>(),
        Location::Ubgi(_) => of::<Ubgi>(),
        Location::Gnubg(_) => of::<Gnubg>(),
        Location::Named(_) | Location::Plugin(_) | Location::Exec(_) | Location::Tcp(_) | Location::Entry(_) => None,
    }
}
