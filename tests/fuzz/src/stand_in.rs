//! A daemon for the adapters to talk to. It has the real rules, but its bot takes the first move without thinking.

use std::{
    collections::VecDeque,
    io::{self, Read, Write},
    sync::mpsc,
};

use serde_json::{Value, json};
use spielwerk_adapters::{Limits, Setup};
use spielwerk_games::{Color, GameState, Outcome, Rng, Turn};
use spielwerk_protocol::{Client, Envelope, Go, Greeting, NamesPosition, Place, Request, Settings};

type Refusal = Box<dyn std::error::Error>;

/// Closes the connection when it is dropped, which ends the adapter's reading thread.
pub(crate) struct Connection(mpsc::Sender<Vec<u8>>);

impl Drop for Connection {
    fn drop(&mut self) {
        self.0.send(Vec::new()).ok();
    }
}

pub(crate) fn connect(game: &str) -> (Setup, Connection) {
    let (replies, lines) = mpsc::channel();
    let client =
        Client::new(Replies { lines, unread: VecDeque::new() }, Daemon { replies: replies.clone(), current: None });
    let (game, options, rules, limits) = (game.to_owned(), Settings::new(), Settings::new(), Limits::default());
    (Setup { client, token: None, bot: None, options, game, rules, limits, plays_on: false }, Connection(replies))
}

struct Replies {
    lines: mpsc::Receiver<Vec<u8>>,
    unread: VecDeque<u8>,
}

impl Read for Replies {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.unread.is_empty() {
            self.unread = self.lines.recv().unwrap_or_default().into();
        }
        self.unread.read(buffer)
    }
}

struct Daemon {
    replies: mpsc::Sender<Vec<u8>>,
    current: Option<Box<dyn GameState>>,
}

impl Write for Daemon {
    /// The client writes each request in one piece.
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        let Envelope { id, request, .. } = Envelope::parse(line.trim_ascii_end());
        let reply = match request.map_err(Refusal::from).and_then(|request| self.answer(request)) {
            Ok(result) => json!({"id": id, "result": result}),
            Err(refusal) => json!({"id": id, "error": {"code": "bad_request", "message": refusal.to_string()}}),
        };
        self.replies.send(format!("{reply}\n").into_bytes()).map_err(io::Error::other)?;
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Daemon {
    fn answer(&mut self, request: Request) -> Result<Value, Refusal> {
        match request {
            Request::Hello(_) => return Ok(json!(Greeting::default())),
            Request::SetOption(_) => return Ok(json!({"bot": "first", "options": {}})),
            Request::Stop(_) => return Ok(json!({"stopped": []})),
            Request::PonderHit(_) => return Ok(json!({})),
            Request::Perft(_) => return Err("the stand-in does not count".into()),
            Request::Show(show) => return Ok(shown(&*self.open(show.place())?)),
            Request::Moves(moves) => return Ok(listed(&*self.open(moves.place())?)),
            Request::Go(go) => return Ok(decision(&*self.open(go.place())?, &go)),
            Request::NewGame(game) => self.current = Some(self.open(game.place())?),
            Request::Position(game) => self.current = Some(self.open(game.place())?),
            Request::Play(play) => {
                let state = self.current()?;
                play.moves.iter().try_for_each(|text| state.play_text(text))?;
            }
            Request::End(end) => {
                let winner = Color::BOTH.into_iter().find(|color| json!(end.winner) == color.name());
                self.current()?.end(Outcome::declared(winner, winner.is_some().into(), "declared")?)?;
            }
            Request::Roll(roll) => {
                let (state, seed) = (self.current()?, roll.seed.unwrap_or_default());
                let index = state.random_move(&mut Rng::new(seed, state.ply() as u64));
                let throw = state.move_text(index);
                state.play(index)?;
                return Ok(with_state(state, json!({"move": throw, "seed": seed})));
            }
            other => panic!("no adapter used to send {other:?}"),
        }
        Ok(with_state(self.current()?, json!({})))
    }

    fn current(&mut self) -> Result<&mut dyn GameState, Refusal> {
        Ok(self.current.as_deref_mut().ok_or("there is no current game")?)
    }

    fn open(&mut self, place: Place<'_>) -> Result<Box<dyn GameState>, Refusal> {
        let Some(game) = place.game else { return Ok(self.current()?.duplicate()) };
        let family = crate::family(game).ok_or("unknown game")?;
        let mut state = (family.open)(&place.rules.cloned().unwrap_or_default(), place.position)?;
        place.moves.iter().try_for_each(|text| state.replay(text))?;
        Ok(state)
    }
}

fn with_state(state: &dyn GameState, mut reply: Value) -> Value {
    reply["game"] = state.name().into();
    reply["rules"] = state.rules().into();
    reply["position"] = state.position().into();
    reply["ply"] = state.ply().into();
    reply["side"] = state.side().map(Color::name).into();
    reply["turn"] = match state.turn() {
        Turn::Player(side) => side.name().into(),
        Turn::Chance => "chance".into(),
        Turn::Over => "over".into(),
    };
    if let Some(Outcome { winner, points, reason }) = state.outcome() {
        reply["outcome"] = json!({"winner": winner.map(Color::name), "points": points, "reason": reason});
    }
    reply
}

fn shown(state: &dyn GameState) -> Value {
    with_state(state, json!({"start": state.start_position(), "history": [], "board": state.board(), "text": ""}))
}

fn listed(state: &dyn GameState) -> Value {
    let describe = |index| {
        let mut legal = Value::from(state.move_detail(index));
        legal["move"] = state.move_text(index).into();
        legal["position"] = state.position_after(index).into();
        legal
    };
    with_state(state, json!({"moves": Value::from_iter((0..state.move_count()).map(describe))}))
}

fn decision(state: &dyn GameState, go: &Go) -> Value {
    let moves = go.searchmoves.clone().unwrap_or_else(|| state.moves());
    let best = moves.first().filter(|_| state.turn() != Turn::Chance);
    json!({"bestmove": best, "reason": "depth", "depth": 1, "score": 0.5, "pv": Vec::from_iter(best)})
}
