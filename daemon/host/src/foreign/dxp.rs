//! An engine for international draughts that follows our requests over DXP.
//!
//! DXP has no position without a game. So whenever the engine is asked anything but the next move of its game, that
//! game is ended and another begins at the new position.

use std::{
    net::{Ipv4Addr, TcpListener},
    sync::{Mutex, PoisonError},
    time::Duration,
};

use spielwerk_adapters::{
    draughts::Notation,
    dxp::message::{ACCEPTED, Claim, MOST, Message, Request, VERSION, swap_terminators},
};
use spielwerk_engine::{Control, Fault, Limits, Task};
use spielwerk_games::{Color, GameState, text::excerpt};

use super::{
    dialect::{Dialect, UNTIMED, check_draughts, given_options, keep_trying},
    talk::Talk,
    thought::Thought,
};
use crate::external::{Endpoint, Failure, Link, Setup, Watch};

/// How long somebody has to start an engine that is to call us.
const CALL_TIME: Duration = Duration::from_secs(60);
/// How many moves a pace is named for, where no clock says so.
const USUAL_MOVES: u32 = 75;

/// An engine quits when we hang up, so its connection is kept for the next bot of that address.
static IDLE: Mutex<Vec<(Endpoint, Link)>> = Mutex::new(Vec::new());

pub(super) struct Dxp {
    /// The game that the engine is in. It has just moved there, so we are the side that may end it.
    game: Option<Running>,
    /// Whether a message of the engine's is still due.
    is_awaited: bool,
}

struct Running {
    start: String,
    history: Vec<String>,
    /// The moves that its time is still for.
    moves_left: Option<u32>,
}

impl Dialect for Dxp {
    const GAME: Option<&str> = Some("checkers");

    fn obeyed(limits: &Limits) -> Limits {
        Limits { clock: limits.clock, ..UNTIMED }
    }

    fn check(state: &dyn GameState) -> Result<(), Failure> {
        let is_international = check_draughts(state).is_ok() && state.rules()["variant"] == "international";
        match is_international && Notation::of(&state.rules()).square_count() == 50 {
            true => Ok(()),
            false => Err(Failure::refused("speaks DXP, which is for checkers with the rule variant=international")),
        }
    }

    fn open(setup: &Setup, control: &Control) -> Result<Link, Failure> {
        let mut idle = IDLE.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(place) = idle.iter().position(|(endpoint, _)| *endpoint == setup.endpoint) {
            return Ok(idle.swap_remove(place).1);
        }
        drop(idle);
        let port = match &setup.endpoint {
            Endpoint::Tcp(address) => address.strip_prefix("listen:").and_then(|port| port.parse().ok()),
            _ => None,
        };
        let link = match port {
            Some(port) => wait_for_call(port, setup, control)?,
            None => keep_trying(setup.patience.start, control, |deadline| Link::open(setup, deadline))?,
        };
        Ok(link.translated(swap_terminators))
    }

    fn greet(_: &mut Talk<'_>, setup: &Setup, _: &dyn GameState) -> Result<Self, Failure> {
        given_options(setup, &[]).map(|_| Self { game: None, is_awaited: false })
    }

    fn new_game(&mut self, talk: &mut Talk<'_>) -> Result<(), Failure> {
        if self.game.take().is_none() {
            return Ok(());
        }
        match self.ask(talk, Some(Message::End { claim: Claim::Unknown, stop: false }))? {
            Message::End { .. } => Ok(()),
            other => Err(self.untimely(&other)),
        }
    }

    fn choose(
        &mut self,
        talk: &mut Talk<'_>,
        state: &dyn GameState,
        task: &Task<'_>,
        _: &mut dyn FnMut(Thought),
    ) -> Result<usize, Failure> {
        let (notation, mut history) = (Notation::of(&state.rules()), state.history());
        let mut last_move = self.last_move(state, &history, notation);
        loop {
            let is_new = last_move.is_none();
            if is_new {
                self.begin(talk, state, &task.limits, notation)?;
            }
            match self.ask(talk, last_move.take())? {
                Message::Move { squares, .. } => {
                    let details = Vec::from_iter((0..state.move_count()).map(|index| state.move_detail(index)));
                    let index = notation.find(&squares, details.iter());
                    let index = index.ok_or_else(|| Failure::illegal(Notation::move_text(&squares)))?;
                    let game = self.game.as_mut().expect("a game has begun");
                    history.push(state.move_text(index));
                    (game.history, game.moves_left) = (history, game.moves_left.map(|left| left - 1));
                    return Ok(index);
                }
                Message::End { claim, stop } => {
                    self.game = None;
                    talk.say(Message::End { claim: Claim::Unknown, stop })?;
                    match claim {
                        Claim::Lost => return Err(Failure::refused("resigned")),
                        // To score this as a loss would be wrong, and to believe it would be unsafe.
                        _ if is_new => return Err(Failure::new(Fault::NeverStarted, adjudication(state))),
                        _ => {}
                    }
                }
                other => return Err(self.untimely(&other)),
            }
        }
    }

    fn leave(mut self, mut link: Link, setup: &Setup, _: bool) {
        let control = Control::default();
        if !self.is_awaited && self.new_game(&mut Talk::new(&mut link, Watch::quick(setup.patience, &control))).is_ok()
        {
            IDLE.lock().unwrap_or_else(PoisonError::into_inner).push((setup.endpoint.clone(), link));
        }
    }
}

impl Dxp {
    /// The opponent's move, if that is all that has happened since the engine's.
    fn last_move(&self, state: &dyn GameState, history: &[String], notation: Notation) -> Option<Message> {
        let (game, (last, earlier)) = (self.game.as_ref()?, history.split_last()?);
        if game.moves_left == Some(0) || game.history != earlier || game.start != state.start_position() {
            return None;
        }
        let mut before = state.duplicate();
        before.rewind(earlier.len());
        before.play_on();
        Some(Message::Move { seconds: 0, squares: notation.squares(&before.move_detail(before.find_move(last).ok()?)) })
    }

    fn begin(
        &mut self,
        talk: &mut Talk<'_>,
        state: &dyn GameState,
        limits: &Limits,
        notation: Notation,
    ) -> Result<(), Failure> {
        self.new_game(talk)?;
        let position = notation.write_position(&state.board(), state.side() == Some(Color::Black));
        let (minutes, moves) = time_control(limits);
        let (name, follower_is_white) = ("Spielwerk referee".to_owned(), position.starts_with('W'));
        let request = Request { version: VERSION, name, follower_is_white, minutes, moves, position: Some(position) };
        match self.ask(talk, Some(Message::Request(request)))? {
            Message::Answer { code: ACCEPTED, .. } => {}
            Message::Answer { code, .. } => {
                return Err(Failure::refused(&format!("refuses the game, with the code {code}")).at_start());
            }
            other => return Err(self.untimely(&other)),
        }
        let moves_left = (moves > 0).then_some(moves);
        self.game = Some(Running { start: state.start_position(), history: Vec::new(), moves_left });
        Ok(())
    }

    /// The engine's next message that is no chat, after ours.
    fn ask(&mut self, talk: &mut Talk<'_>, message: Option<Message>) -> Result<Message, Failure> {
        self.is_awaited = true;
        message.map_or(Ok(()), |message| talk.say(message))?;
        let answer = talk.listen(|line| match line.parse() {
            Ok(Message::Chat(_)) => Ok(None),
            Ok(message) => Ok(Some(message)),
            Err(_) => Err(Failure::garbage(line, "which is no message of DXP")),
        });
        answer.inspect(|_| self.is_awaited = false)
    }

    fn untimely(&mut self, message: &Message) -> Failure {
        self.is_awaited = true;
        Failure::garbage(&message.to_string(), "which was not due")
    }
}

fn adjudication(state: &dyn GameState) -> String {
    format!("will not play on at {}; switch its adjudication off", excerpt(&state.position()))
}

/// Whole minutes for so many moves, at a pace that is no slower than the limits'.
fn time_control(limits: &Limits) -> (u32, u32) {
    let each_move = limits.movetime.unwrap_or(Duration::from_secs(1));
    let (time, moves) =
        limits.clock.map_or((each_move * USUAL_MOVES, Some(USUAL_MOVES)), |it| (it.time, it.moves_to_go));
    match (time.as_secs() / 60).min(MOST.into()) as u32 {
        0 => (1, (f64::from(moves.unwrap_or(USUAL_MOVES)) * 60.0 / time.as_secs_f64()).ceil().min(MOST.into()) as u32),
        minutes => (minutes, moves.unwrap_or(0).min(MOST)),
    }
}

fn wait_for_call(port: u16, setup: &Setup, control: &Control) -> Result<Link, Failure> {
    let failed = |what: &str, error| Failure::new(Fault::NeverStarted, format_args!("{what} port {port}: {error}"));
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).and_then(|it| it.set_nonblocking(true).map(|()| it));
    let listener = listener.map_err(|error| failed("cannot be awaited on", error))?;
    keep_trying(CALL_TIME, control, |_| {
        let link = listener.accept().and_then(|(socket, _)| Link::of_socket(socket, setup));
        link.map_err(|error| failed("has not called", error))
    })
}

#[cfg(test)]
mod tests {
    use spielwerk_engine::Clock;

    use super::*;

    #[test]
    fn limits_become_whole_minutes() {
        let of_clock = |seconds, moves_to_go| {
            let clock = Clock { time: Duration::from_secs(seconds), moves_to_go, ..Clock::default() };
            time_control(&Limits { clock: Some(clock), ..Limits::default() })
        };
        let clocks = [of_clock(300, Some(75)), of_clock(179, None), of_clock(20, Some(100)), of_clock(0, None)];
        assert_eq!(clocks, [(5, 75), (2, 0), (1, 300), (1, 999)]);
        assert_eq!(time_control(&Limits { movetime: Some(Duration::from_millis(200)), ..Limits::default() }), (1, 300));
    }
}
