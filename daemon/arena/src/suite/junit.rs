//! A suite's results as JUnit XML, which CI systems show.

use maud::html;
use spielwerk_games::text::printable;

use super::verdict::{Status, SuiteReport};

const HEAD: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"spielwerk suite\"";

/// Whether a file is the result of an earlier run.
pub fn is_our_junit(file: &[u8]) -> bool {
    file.starts_with(HEAD.as_bytes())
}

pub fn junit(report: &SuiteReport) -> String {
    let seconds = |time: u64| format!("{:.3}", time as f64 / 1000.0);
    let SuiteReport { total, failed, errors, skipped, .. } = report;
    let (file, bot) = (text(&report.file), text(&report.bot));
    let suite = html! {
        testsuite name=(file) tests=(total) failures=(failed) errors=(errors) skipped=(skipped) time=(seconds(report.time)) {
            properties { property name="bot" value=(bot) {} }
            "\n"
            @for verdict in &report.results {
                @let message = text(&verdict.finding.message);
                testcase classname=(file) name=(text(&verdict.title())) time=(seconds(verdict.time)) {
                    @match verdict.finding.status {
                        Status::Solved => system-out { (message) },
                        Status::Failed => failure message=(message) { (message) },
                        Status::Skipped => skipped message=(message) {},
                        Status::Error => error message=(message) { (message) },
                    }
                }
                "\n"
            }
        }
    };
    format!("{HEAD} tests=\"{total}\" failures=\"{failed}\" errors=\"{errors}\">\n{}\n</testsuites>\n", suite.0)
}

/// XML has no way to write control characters, nor these two.
fn text(text: &str) -> String {
    printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
