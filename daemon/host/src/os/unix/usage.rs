//! The CPU time and the memory that have been used. For other processes, only Linux tells.

use std::{fs, process::Child, time::Duration};

use rustix::time::{ClockId, clock_gettime};
use spielwerk_engine::Usage;

pub(crate) fn thread_time() -> Duration {
    clock_gettime(ClockId::ThreadCPUTime).try_into().unwrap_or_default()
}

pub(crate) fn resident_mib(child: &Child) -> Option<u64> {
    let pages = fs::read_to_string(format!("/proc/{}/statm", child.id())).ok()?;
    let resident: u64 = pages.split(' ').nth(1)?.parse().ok()?;
    Some((resident * rustix::param::page_size() as u64) >> 20)
}

/// A process with all that it has started, since a bot may be behind a wrapper script.
pub(super) fn usage(process: u32) -> Option<Usage> {
    let read = |file: &str| fs::read_to_string(format!("/proc/{process}/{file}")).ok();
    // After the command's name come the state and ten more fields, and then its own and its dead children's ticks.
    let ticks: u64 = read("stat")?.rsplit_once(") ")?.1.split(' ').skip(11).take(4).flat_map(str::parse::<u64>).sum();
    let status = read("status")?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.trim_end_matches("kB").trim().parse().ok());
    let own = Usage {
        cpu_time: Duration::from_secs(ticks) / rustix::param::clock_ticks_per_second() as u32,
        peak_memory: peak.map_or(0, |kibibytes: u64| kibibytes << 10),
    };
    Some(children(process).into_iter().filter_map(usage).fold(own, sum))
}

/// The bot alone, which is below the sandbox's launcher and its first process.
pub(super) fn usage_in_sandbox(launcher: u32) -> Option<Usage> {
    children(launcher).into_iter().flat_map(children).filter_map(usage).reduce(sum)
}

/// Each thread has its own.
fn children(process: u32) -> Vec<u32> {
    let threads = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten();
    let lists = String::from_iter(threads.flat_map(|thread| fs::read_to_string(thread.path().join("children"))));
    lists.split_whitespace().flat_map(str::parse).collect()
}

fn sum(one: Usage, other: Usage) -> Usage {
    Usage { cpu_time: one.cpu_time + other.cpu_time, peak_memory: one.peak_memory + other.peak_memory }
}
