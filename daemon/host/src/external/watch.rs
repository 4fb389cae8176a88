//! When a peer is told to stop, and when it is given up.

use std::time::{Duration, Instant};

use spielwerk_engine::{Control, Fault, Limits};

use super::failure::Failure;

/// How often a job's control is looked at while its answer is waited for.
const GLANCE: Duration = Duration::from_millis(4);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Patience {
    /// For starting and greeting.
    pub start: Duration,
    /// How far a bot may overrun its move time or its clock before it is told to stop.
    pub margin: Duration,
    /// From being told to stop until it is killed. A move within it counts, so a referee must read the clock itself.
    pub grace: Duration,
    /// For a request without a time limit.
    pub stall: Duration,
    /// Whether each `info` begins the stall time anew, so that a deep search may take as long as it needs.
    pub trusts_info: bool,
}

impl Default for Patience {
    fn default() -> Self {
        Self {
            start: Duration::from_secs(10),
            margin: Duration::from_millis(100),
            grace: Duration::from_secs(1),
            stall: Duration::from_secs(60),
            trusts_info: false,
        }
    }
}

/// What the peer has to be told while it works.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Notice {
    Stop,
    PonderHit,
}

#[derive(Clone, Copy)]
enum Allowed {
    /// Then it is told to stop.
    Time(Duration),
    /// Then it has stalled.
    Stall(Duration),
    Forever,
}

/// Watches over one request.
pub(crate) struct Watch<'a> {
    patience: Patience,
    control: &'a Control,
    allowed: Allowed,
    /// When the allowed time began; `None` while the peer ponders.
    since: Option<Instant>,
    /// When it was told to stop, and whether for being late.
    stopped: Option<(Instant, bool)>,
    can_stop: bool,
}

impl<'a> Watch<'a> {
    pub(crate) fn search(patience: Patience, limits: &Limits, control: &'a Control) -> Self {
        let allowed = match limits.movetime.into_iter().chain(limits.clock.map(|clock| clock.time)).min() {
            Some(time) => Allowed::Time(time + patience.margin),
            None if *limits == Limits::default() => Allowed::Forever,
            None => Allowed::Stall(patience.stall),
        };
        let since = (!control.is_pondering()).then(Instant::now);
        Self { patience, control, allowed, since, stopped: None, can_stop: true }
    }

    /// For a request that is no search. If the job is stopped, the peer is told nothing and has the grace period left.
    pub(crate) fn quick(patience: Patience, control: &'a Control) -> Self {
        let (allowed, since) = (Allowed::Stall(patience.start), Some(Instant::now()));
        Self { patience, control, allowed, since, stopped: None, can_stop: false }
    }

    pub(crate) fn is_pondering(&self) -> bool {
        self.since.is_none()
    }

    /// How long to wait for a line before asking what is [`due`](Watch::due).
    pub(crate) fn next_look(&self) -> Instant {
        Instant::now() + GLANCE
    }

    /// By when the peer must have read what is written to it now.
    pub(crate) fn write_deadline(&self) -> Instant {
        let time = match self.allowed {
            Allowed::Time(time) => time + self.patience.grace,
            Allowed::Stall(_) | Allowed::Forever => self.patience.start,
        };
        Instant::now() + time.min(self.patience.start)
    }

    pub(crate) fn saw_info(&mut self) {
        if self.patience.trusts_info && matches!(self.allowed, Allowed::Stall(_)) {
            self.since = self.since.map(|_| Instant::now());
        }
    }

    pub(crate) fn due(&mut self) -> Result<Option<Notice>, Failure> {
        let now = Instant::now();
        if let Some((stopped, late)) = self.stopped {
            let overrun = if late { "overran its time and " } else { "" };
            let grace = self.patience.grace;
            return match now - stopped < grace {
                true => Ok(None),
                false => Err(stalled(format!("{overrun}did not answer within {grace:?} of `stop`"))),
            };
        }
        let late = match (self.allowed, self.since) {
            (Allowed::Time(time), Some(since)) => now - since >= time,
            (Allowed::Stall(time), Some(since)) if now - since >= time => {
                return Err(stalled(format!("did not answer within {time:?}")));
            }
            _ => false,
        };
        if late || self.control.is_stopped() {
            self.stopped = Some((now, late));
            return Ok(self.can_stop.then_some(Notice::Stop));
        }
        if self.is_pondering() && !self.control.is_pondering() {
            self.since = Some(now);
            return Ok(Some(Notice::PonderHit));
        }
        Ok(None)
    }
}

fn stalled(how: String) -> Failure {
    Failure::new(Fault::Stall, format_args!("stalled: it {how}"))
}
