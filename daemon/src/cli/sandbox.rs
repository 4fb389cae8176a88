//! The flags for a sandbox's limits.

use clap::value_parser;
use spielwerk_resources::Sandbox;

#[derive(clap::Args, Default, PartialEq)]
pub(super) struct SandboxArgs {
    /// The memory of a bot and all that it starts [default: 1024]
    #[arg(long, value_name = "MIB", help_heading = "Sandbox", value_parser = value_parser!(u32).range(16..))]
    memory: Option<u32>,
    /// A bot's processes and threads [default: 64]
    #[arg(long, value_name = "N", help_heading = "Sandbox", value_parser = value_parser!(u32).range(1..))]
    processes: Option<u32>,
    /// The size of a bot's private /tmp [default: 64]
    #[arg(long, value_name = "MIB", help_heading = "Sandbox", value_parser = value_parser!(u32).range(1..))]
    scratch: Option<u32>,
}

impl SandboxArgs {
    pub(super) fn is_given(&self) -> bool {
        *self != Self::default()
    }

    pub(super) fn limits(&self) -> Sandbox {
        let usual = Sandbox::default();
        Sandbox {
            memory: self.memory.unwrap_or(usual.memory),
            processes: self.processes.unwrap_or(usual.processes),
            scratch: self.scratch.unwrap_or(usual.scratch),
        }
    }
}
