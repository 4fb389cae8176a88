//! The first process of a sandbox. When it ends, the kernel kills all the others.

use std::{
    collections::VecDeque,
    io::{self, PipeReader, Read, Write},
    os::fd::OwnedFd,
    time::{Duration, Instant},
};

use rustix::{
    event::{PollFd, PollFlags, Timespec, poll},
    process::{Pid, PidfdFlags, WaitOptions, pidfd_open, wait},
};

use super::memory;
use crate::sandbox::ending::Ending;

/// A process can take some 20 MiB in this time.
const CHECKUP: Duration = Duration::from_millis(10);
/// So much of the beginning of a bot's standard error is passed on, and so much of its end.
const LOG_BYTES: usize = 64 << 10;

pub(super) struct Warden {
    pub(super) bot: Pid,
    /// Becomes readable when the process that started the sandbox has ended, in whatever way.
    pub(super) owner_ends: OwnedFd,
    /// The sandbox's `/proc`.
    pub(super) processes: OwnedFd,
    /// The bot's standard error.
    pub(super) errors: PipeReader,
    /// The limit in MiB.
    pub(super) memory: u32,
}

impl Warden {
    pub(super) fn watch(self) -> io::Result<Ending> {
        rustix::io::ioctl_fionbio(&self.errors, true)?;
        let (bot_ends, mut log) = (pidfd_open(self.bot, PidfdFlags::empty())?, Log::default());
        let (timeout, mut next_checkup) = (Timespec::try_from(CHECKUP).map_err(io::Error::other)?, Instant::now());
        let ending = loop {
            let mut events = [
                PollFd::new(&self.owner_ends, PollFlags::IN),
                PollFd::new(&bot_ends, PollFlags::IN),
                PollFd::new(&self.errors, PollFlags::IN),
            ];
            let _look_anyway = poll(&mut events[..if log.has_ended { 2 } else { 3 }], Some(&timeout));
            if !events[0].revents().is_empty() {
                break Ending::Exit(1);
            }
            log.take(&self.errors);
            if let Some(ending) = self.reap() {
                break ending;
            }
            if Instant::now() >= next_checkup {
                if memory::exceeds(&self.processes, self.memory) {
                    break Ending::TooMuchMemory;
                }
                next_checkup = Instant::now() + CHECKUP / 2;
            }
        };
        log.take(&self.errors);
        log.finish();
        Ok(ending)
    }

    /// Waits for the processes that have ended. Says how the bot's first one did, if it is among them.
    fn reap(&self) -> Option<Ending> {
        let (_, status) =
            std::iter::from_fn(|| wait(WaitOptions::NOHANG).ok()?).find(|(child, _)| *child == self.bot)?;
        let killed = status.terminating_signal().map(|signal| Ending::Signal(signal as u8));
        Some(killed.unwrap_or(Ending::Exit(status.exit_status().unwrap_or_default() as u8)))
    }
}

/// Passes a bot's standard error on to ours, without letting it fill the disk.
#[derive(Default)]
struct Log {
    bytes: usize,
    end: VecDeque<u8>,
    has_ended: bool,
}

impl Log {
    fn take(&mut self, mut errors: &PipeReader) {
        // All that a pipe holds.
        let mut buffer = [0; 64 << 10];
        let Ok(count) = errors.read(&mut buffer) else { return };
        let (beginning, rest) = buffer[..count].split_at(count.min(LOG_BYTES.saturating_sub(self.bytes)));
        let _a_log_never_fails_a_game = io::stderr().write_all(beginning);
        self.end.extend(rest);
        self.end.drain(..self.end.len().saturating_sub(LOG_BYTES));
        (self.bytes, self.has_ended) = (self.bytes + count, count == 0);
    }

    fn finish(mut self) {
        let skipped = self.bytes.saturating_sub(2 * LOG_BYTES);
        let gap = if skipped > 0 { format!("\n[{skipped} bytes are left out]\n") } else { String::new() };
        let _a_log_never_fails_a_game = io::stderr().write_all(&[gap.as_bytes(), self.end.make_contiguous()].concat());
    }
}
