//! The flags that limit a move and a game, in a match or a league.

use serde::Serialize;

/// Fields of the `match` job as they stand.
#[derive(clap::Args, Serialize)]
pub(super) struct LimitFields {
    /// The most plies to look ahead
    #[arg(long, value_name = "N", help_heading = "Limits")]
    depth: Option<u32>,
    /// The most positions for a move
    #[arg(long, value_name = "N", help_heading = "Limits")]
    nodes: Option<u64>,
    /// The most time for a move [default: 100, without any other limit]
    #[arg(long, value_name = "MS", help_heading = "Limits", value_parser = number)]
    movetime: Option<f64>,
    /// A clock in seconds: 10+0.1, 40/60 for a minute every 40 moves, or 120d12 with a delay
    #[arg(long, help_heading = "Limits")]
    tc: Option<String>,
    /// How far a bot may overrun each --movetime, or its clock in a whole game [default: 250]
    #[arg(long, value_name = "MS", help_heading = "Limits", value_parser = number)]
    time_margin: Option<f64>,
    /// How long a move under --depth or --nodes may take [default: 60000]
    #[arg(long, value_name = "MS", help_heading = "Limits", value_parser = number)]
    stall_time: Option<f64>,
    /// A game this long is a draw [default: 10000]
    #[arg(long, value_name = "N", help_heading = "Limits")]
    max_plies: Option<usize>,
}

pub(super) fn number(text: &str) -> Result<f64, String> {
    text.trim()
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
        .ok_or_else(|| format!("`{text}` is not a number"))
}
