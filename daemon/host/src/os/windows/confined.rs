//! Windows has no sandbox and no signals. A launcher only says so and ends, so there is no group to pause or to kill.

use std::process::{Child, Command, ExitStatus};

use spielwerk_engine::Usage;

pub(crate) fn lead_group(_: &mut Command) {}

pub(crate) fn fatal_signal(_: ExitStatus) -> Option<u8> {
    None
}

pub(crate) fn describe_signal(signal: u8) -> String {
    format!("ended with signal {signal}")
}

pub(crate) struct ConfinedGroup;

impl ConfinedGroup {
    pub(crate) fn of(_: &Child) -> Self {
        Self
    }

    pub(crate) fn set_paused(&mut self, _: bool) {}

    pub(crate) fn usage(&self, _: &Child) -> Option<Usage> {
        None
    }

    pub(crate) fn kill(&self) {}

    pub(crate) fn forget(&mut self) {}
}
