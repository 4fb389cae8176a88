//! What several EVO commands print.

use spielwerk_evo::Lineup;
use spielwerk_protocol::EvoLineup;

pub(super) fn lineup_text(lineup: EvoLineup) -> String {
    Lineup::from(lineup).to_string()
}

/// A line on standard error. Nobody listening there is no reason to lose a run.
pub(super) fn remark(text: impl std::fmt::Display) {
    use std::io::Write;
    let _unheard = writeln!(std::io::stderr(), "{text}");
}
