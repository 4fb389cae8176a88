//! How a confined bot has ended. The launcher's exit code tells it, much as a shell's would.

use std::process::ExitStatus;

use spielwerk_resources::Sandbox;

use crate::os::{describe_signal, fatal_signal};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Exit(u8),
    Signal(u8),
    TooMuchMemory,
    NoSandbox,
    NotRunnable,
}

impl Ending {
    pub(super) fn code(self) -> u8 {
        match self {
            Self::Exit(code) => code,
            Self::Signal(signal) => 128 + signal,
            Self::TooMuchMemory => 240,
            Self::NoSandbox => 241,
            Self::NotRunnable => 242,
        }
    }

    pub(crate) fn of(launcher: ExitStatus) -> Self {
        match (launcher.code().unwrap_or_default() as u8, fatal_signal(launcher)) {
            (_, Some(signal)) => Self::Signal(signal),
            (code @ 129..=192, _) => Self::Signal(code - 128),
            (code, _) => {
                let ours = [Self::TooMuchMemory, Self::NoSandbox, Self::NotRunnable];
                ours.into_iter().find(|ending| ending.code() == code).unwrap_or(Self::Exit(code))
            }
        }
    }

    /// The rest of a sentence that begins with the bot's name.
    pub(crate) fn describe(self, limits: Sandbox) -> String {
        match self {
            Self::Exit(code) => format!("ended with exit status: {code}"),
            Self::Signal(signal) => describe_signal(signal),
            Self::TooMuchMemory => format!("took more than {} MiB of memory", limits.memory),
            Self::NoSandbox => "got no sandbox".to_owned(),
            Self::NotRunnable => "is no program that can be run in the sandbox".to_owned(),
        }
    }
}
