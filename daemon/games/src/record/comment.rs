//! A comment's text on file, where clock times stand inside it as `[%clk 0:04:31]` and `[%emt 0:00:02.5]`.

use std::time::Duration;

use super::notes::{Note, Notes};
use crate::text;

/// Adds a comment from a file to a ply's note. Commands that are no clock times stay in its text.
pub(crate) fn read(notes: &mut Notes, ply: usize, text: &str) {
    let mut pieces = text.split("[%");
    let mut kept = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let command = piece.split_once(']').filter(|_| ply > 0).and_then(|(command, rest)| {
            let (name, time) = command.split_once(char::is_whitespace)?;
            Some((name, read_time(time.trim())?, rest))
        });
        match command {
            Some((name @ ("clk" | "emt"), time, rest)) => {
                let note = notes.at(ply);
                *(if name == "clk" { &mut note.clock } else { &mut note.elapsed }) = Some(time);
                kept += if kept.ends_with(' ') { rest.trim_start_matches(' ') } else { rest };
            }
            _ => kept.extend(["[%", piece]),
        }
    }
    notes.add_comment(ply, kept.trim());
}

/// A note's comment with its clock times. It is empty if the note has neither.
pub(crate) fn write(note: &Note) -> String {
    let command = |(name, time): (&str, Option<Duration>)| Some(format!("[%{name} {}]", write_time(time?)));
    let commands = [("clk", note.clock), ("emt", note.elapsed)].into_iter().filter_map(command);
    let text = Some(cleaned(&note.comment)).filter(|text| !text.is_empty());
    text.into_iter().chain(commands).collect::<Vec<_>>().join(" ")
}

/// A comment with no control character but line feeds.
pub(crate) fn cleaned(comment: &str) -> String {
    comment.lines().map(text::printable).collect::<Vec<_>>().join("\n").trim().to_owned()
}

/// Reads `1:05:23`, `05:23` or `0:00:09.56`.
fn read_time(text: &str) -> Option<Duration> {
    let (larger, seconds) = text.rsplit_once(':')?;
    let (hours, minutes) = larger.split_once(':').unwrap_or(("0", larger));
    let minutes = 60 * u64::from(hours.parse::<u32>().ok()?) + u64::from(minutes.parse::<u16>().ok()?);
    let seconds = seconds.parse::<f64>().ok().filter(|seconds| (0.0..=60.0).contains(seconds))?;
    Some(Duration::from_millis(60_000 * minutes + (1000.0 * seconds).round() as u64))
}

fn write_time(time: Duration) -> String {
    let seconds = time.as_secs();
    let text = format!("{}:{:02}:{:02}.{:03}", seconds / 3600, seconds / 60 % 60, seconds % 60, time.subsec_millis());
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}
