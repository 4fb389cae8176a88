//! The reading side of a connection: bytes in, each request answered or queued.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Arc,
};

use event_listener::EventListener;
use spielwerk_protocol::{Empty, Envelope, Error, ErrorCode, Hello, LineSplitter, Request, Stop, Stopped, make};

use super::{
    outbox::{Outbox, WriteNow},
    queue::{Jobs, Queue},
    replies::Replies,
    responder::{Line, Responder},
};
use crate::{
    commands::{self, Job, Session, evo},
    daemon::{Daemon, GUARANTEED_BYTES, MAX_LINE_BYTES, MAX_LINE_BYTES_BEFORE_TOKEN},
    pool::Lease,
};

/// Whether a transport can be reached by others than the process that started the daemon.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Peer {
    Parent,
    Network,
}

/// What the transport is to do next.
pub enum Flow {
    Read,
    /// Offer the rest of the bytes again after this.
    Wait(EventListener),
    Close,
}

/// Dropping it is the end of input.
pub struct Connection {
    daemon: Arc<Daemon>,
    line: Arc<Line>,
    queue: Arc<Queue>,
    splitter: LineSplitter,
    /// The room for an unfinished line beyond the guaranteed bytes.
    buffered: Lease,
    session: Session,
    authorized: bool,
    may_be_http: bool,
}

impl Connection {
    pub fn open(daemon: &Arc<Daemon>, peer: Peer, write_now: WriteNow) -> (Self, Replies) {
        let outbox = Arc::new(Outbox::new(write_now));
        let queue = Queue::new(daemon.clone(), outbox.clone());
        let connection = Self {
            daemon: daemon.clone(),
            line: Arc::new(Line(outbox.clone())),
            queue: queue.clone(),
            splitter: LineSplitter::default(),
            buffered: daemon.input.empty_lease(),
            session: Session::default(),
            authorized: peer == Peer::Parent || daemon.token.is_none(),
            may_be_http: peer == Peer::Network,
        };
        (connection, Replies { outbox, queue })
    }

    /// Gives the connection's jobs to the caller to run, where no thread can be started. Call it before any request.
    pub fn jobs_without_thread(&self) -> Jobs {
        self.queue.without_thread()
    }

    pub fn is_authorized(&self) -> bool {
        self.authorized
    }

    /// Handles the lines in `input`, and leaves in it what has to wait.
    pub fn receive(&mut self, input: &mut &[u8]) -> Flow {
        while !input.is_empty() {
            if self.line.0.is_broken() {
                return Flow::Close;
            }
            if self.must_pause() {
                let room = self.line.0.room.listen();
                if self.must_pause() {
                    return Flow::Wait(room);
                }
            }
            let stated = if self.authorized { MAX_LINE_BYTES } else { MAX_LINE_BYTES_BEFORE_TOKEN };
            let has_room =
                self.buffered.resize((self.splitter.buffered() + input.len()).saturating_sub(GUARANTEED_BYTES));
            let limit = if has_room { stated } else { stated.min(GUARANTEED_BYTES + self.buffered.amount()) };
            let Some(next) = self.splitter.next(input, limit) else { break };
            if std::mem::take(&mut self.may_be_http) && is_http(next.as_deref().unwrap_or_else(|long| &long.head)) {
                return Flow::Close;
            }
            match next {
                Ok(line) if !self.handle(&line) => return Flow::Close,
                Ok(_) => {}
                Err(_) if limit < stated => self.refuse(ErrorCode::Busy, "the daemon has no room for a long line now"),
                Err(_) => self.refuse(ErrorCode::TooLarge, &format!("a line may have {stated} bytes at most")),
            }
            self.buffered.resize(0);
        }
        Flow::Read
    }

    /// The peer has sent all that it will.
    pub fn end_input(mut self) {
        if let Some(line) = self.splitter.finish().filter(|line| !(self.may_be_http && is_http(line))) {
            self.handle(&line);
        }
    }

    /// Sends an error that answers no request that could be read.
    pub fn refuse(&self, code: ErrorCode, message: &str) {
        Responder::new(None, &self.line).fail(Error::new(code, message));
    }

    fn must_pause(&self) -> bool {
        self.line.0.is_full() || self.queue.must_pause()
    }

    /// Says whether to read on.
    fn handle(&mut self, line: &[u8]) -> bool {
        let Envelope { id, request, .. } = Envelope::parse(line);
        let responder = Responder::new(id, &self.line);
        match request {
            Ok(Request::Hello(hello)) => {
                responder.finish(self.authorize(&hello).map(|()| commands::hello(&self.daemon)))
            }
            _ if !self.authorized => {
                responder.fail(Error::new(ErrorCode::Unauthorized, "send `hello` with the token first"))
            }
            Ok(Request::Quit(_)) => {
                self.queue.close_and_answer(responder);
                return false;
            }
            // After a panic the responder has reported it, and the session is as it was.
            Ok(request) => drop(catch_unwind(AssertUnwindSafe(|| self.dispatch(request, responder, line.len())))),
            Err(error) => responder.fail(error),
        }
        true
    }

    fn authorize(&mut self, hello: &Hello) -> Result<(), Error> {
        let matches =
            |(given, token): (&String, &String)| constant_time_eq::constant_time_eq(given.as_bytes(), token.as_bytes());
        self.authorized |= hello.token.as_ref().zip(self.daemon.token.as_ref()).is_some_and(matches);
        let refusal = || Error::new(ErrorCode::Unauthorized, "the token is missing or wrong").at("token");
        self.authorized.then_some(()).ok_or_else(refusal)
    }

    fn dispatch(&mut self, request: Request, responder: Responder, line_bytes: usize) {
        let (session, resources, queue) = (&mut self.session, &self.daemon.resources, &self.queue);
        let submit = |job: Result<Job, Error>, responder: Responder| match job {
            Ok(job) => queue.submit(job, responder, line_bytes),
            Err(error) => responder.fail(error),
        };
        match request {
            Request::IsReady(_) => responder.finish(Ok(Empty::default())),
            Request::NewGame(request) => responder.finish(session.new_game(&request).inspect(|_| queue.forget())),
            Request::Position(request) => responder.finish(session.set_position(&request)),
            Request::Play(request) => responder.finish(session.play(&request)),
            Request::Roll(request) => responder.finish(session.roll(&request)),
            Request::End(request) => responder.finish(session.end(&request)),
            Request::Undo(request) => responder.finish(session.undo(&request)),
            Request::Show(request) => responder.finish(session.show(&request)),
            Request::Moves(request) => responder.finish(session.moves(&request)),
            Request::Eval(request) => responder.finish(session.eval(&request, resources)),
            Request::Import(request) => responder.finish(crate::records::import(&request)),
            Request::Export(request) => responder.finish(session.export(&request)),
            Request::SetOption(request) => responder.finish(session.set_option(&request, resources)),
            Request::Stop(request) => stop(queue, &request, responder),
            Request::PonderHit(_) => {
                responder.finish(Ok(Empty::default()));
                queue.ponder_hit();
            }
            Request::Go(request) => submit(session.go(&request, resources), responder),
            Request::Analyse(request) => submit(session.analyse(&request, resources), responder),
            Request::Perft(request) => submit(session.perft(&request), responder),
            #[cfg(target_family = "wasm")]
            Request::Match(_) => {
                let message = "`match` needs the spielwerk binary; WebAssembly has no threads for its referees";
                responder.fail(Error::new(ErrorCode::BadRequest, message).at("cmd"));
            }
            #[cfg(not(target_family = "wasm"))]
            Request::Match(request) => submit(commands::play_match(&request, resources), responder),
            Request::EvoCheck(request) => responder.finish(evo::check(*request)),
            Request::EvoOdds(request) => responder.finish(evo::odds(*request)),
            Request::EvoRun(request) => submit(evo::run(*request), responder),
            Request::EvoLineups(request) => submit(evo::lineups(*request), responder),
            Request::EvoBest(request) => submit(evo::best(*request), responder),
            Request::EvoEvolve(request) => submit(evo::evolve(*request), responder),
            Request::EvoSolve(request) => submit(evo::solve(*request), responder),
            _ => unreachable!("every command has a handler"),
        }
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.queue.close();
    }
}

/// Answers first, so that the jobs' results come after the answer.
fn stop(queue: &Queue, request: &Stop, responder: Responder) {
    let (stopped, controls): (Vec<_>, Vec<_>) = queue.find(request.target.as_ref()).into_iter().unzip();
    responder.finish(Ok(make!(Stopped { stopped })));
    controls.iter().for_each(|control| control.stop());
}

/// Any web page can send a request to loopback, with lines of its choice in the body. The path may be too long to see
/// the version behind it.
fn is_http(line: &[u8]) -> bool {
    let method = line.iter().take_while(|byte| byte.is_ascii_uppercase()).count();
    method >= 3 && (line[method..].starts_with(b" /") || line.windows(6).any(|part| part == b" HTTP/"))
}
