//! The memory of all the processes in a sandbox. Without root there is no control group to count it.

use std::{
    fs::File,
    io::Read,
    os::fd::{AsFd, OwnedFd},
};

use rustix::fs::{Dir, Mode, OFlags, openat};

/// Whether they have more than so many MiB together. Mapped files do not count, since the system can drop their pages.
pub(super) fn exceeds(processes: &OwnedFd, limit: u32) -> bool {
    let bots = Vec::from_iter(numbered(processes, ".").filter(|process| process != "1"));
    let sum = |file: &str, fields: &[&str]| -> u64 {
        bots.iter().filter_map(|process| kibibytes(processes, process, file, fields)).sum()
    };
    let limit = u64::from(limit) << 10;
    // The quick sum counts a page that forked processes share once for each.
    sum("status", &["RssAnon", "VmSwap", "VmPTE"]) > limit
        && sum("smaps_rollup", &["Pss_Anon", "SwapPss"]) + sum("status", &["VmPTE"]) > limit
}

/// The sum of some fields in one of a process's files. If its first thread has ended, only the others tell.
fn kibibytes(processes: &OwnedFd, process: &str, file: &str, fields: &[&str]) -> Option<u64> {
    let read = |folder: &str| {
        let mut bytes = Vec::with_capacity(4096);
        open(processes, &format!("{folder}/{file}"))?.read_to_end(&mut bytes).ok()?;
        // A process's name is in there, and may be any bytes.
        let text = String::from_utf8_lossy(&bytes);
        let values = text.lines().filter_map(|line| line.split_once(':')).filter(|(name, _)| fields.contains(name));
        values.flat_map(|(_, value)| value.trim_end_matches("kB").trim().parse::<u64>()).reduce(|sum, more| sum + more)
    };
    let threads = format!("{process}/task");
    read(process).or_else(|| numbered(processes, &threads).find_map(|thread| read(&format!("{threads}/{thread}"))))
}

fn numbered(processes: &OwnedFd, folder: &str) -> impl Iterator<Item = String> {
    let entries = open(processes, folder).and_then(|folder| Dir::new(folder).ok()).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str().ok()?.parse::<u32>().ok()).map(|number| number.to_string())
}

fn open(processes: impl AsFd, path: &str) -> Option<File> {
    openat(processes, path, OFlags::RDONLY, Mode::empty()).ok().map(File::from)
}
