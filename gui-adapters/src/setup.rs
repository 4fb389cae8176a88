//! What the command line gives an adapter.

use spielwerk_protocol::{Client, Go, Millis, Settings};

/// What every adapter is started with.
pub struct Setup {
    pub client: Client,
    pub token: Option<String>,
    /// By default the daemon's.
    pub bot: Option<String>,
    pub options: Settings,
    /// The game that is played unless the peer chooses another.
    pub game: String,
    /// The rules of that game.
    pub rules: Settings,
    pub limits: Limits,
    /// Never to resign or agree to a draw, where the protocol has that.
    pub plays_on: bool,
}

/// Limits on every move, beside those that the peer sets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    pub movetime: Option<u32>,
}

impl Limits {
    pub(crate) fn tighten(self, go: &mut Go) {
        go.depth = go.depth.into_iter().chain(self.depth).min();
        go.nodes = go.nodes.into_iter().chain(self.nodes).min();
        // A fixed depth or count of nodes asks for a search, whoever has set it.
        go.book = go.book.map(|book| book && go.depth.is_none() && go.nodes.is_none());
        let times = go.movetime.map(|time| time.0).into_iter().chain(self.movetime.map(f64::from));
        go.movetime = times.reduce(f64::min).map(Millis);
    }
}
