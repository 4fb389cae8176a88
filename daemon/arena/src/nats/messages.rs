//! What coordinators and workers tell each other.

use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};
use spielwerk_resources::bounds::fresh_seed;

use crate::{
    plan::{Fixture, Plan},
    results::PairResult,
};

/// Room for a part's first line, and for what the server counts besides.
const OVERHEAD_BYTES: usize = 256;

#[derive(Serialize, Deserialize)]
pub(super) struct Job {
    /// A digest of the plan, which names its subjects.
    pub(super) run: String,
    /// The coordinator's release. Rules and built-in bots are the same only within one.
    pub(super) release: String,
    pub(super) plan: Plan,
    pub(super) fixture: Fixture,
}

impl Job {
    /// Whether its name is fit for a subject, and it sets no option but numbers.
    pub(super) fn is_harmless(&self) -> bool {
        let mut options = self.fixture.options.iter().flat_map(|options| options.values());
        self.run.bytes().all(|byte| byte.is_ascii_hexdigit()) && options.all(|value| value.is_number())
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Answer {
    Played(Box<PairResult>),
    /// This worker cannot play it, and leaves it to others.
    Declined(String),
    /// Nobody could.
    Failed(String),
}

impl Answer {
    /// The answer as messages that a server takes, since a long match is more than one may hold. Each begins with a
    /// line that has a number for the whole, the part's place, and the number of parts.
    pub(super) fn parts(&self, max_payload: usize) -> Vec<Vec<u8>> {
        let (json, whole) = (serde_json::to_vec(self).expect("an answer is JSON"), fresh_seed());
        let chunks = json.chunks(max_payload.saturating_sub(OVERHEAD_BYTES).max(OVERHEAD_BYTES));
        let count = chunks.len();
        chunks
            .enumerate()
            .map(|(place, chunk)| [format!("[{whole},{place},{count}]\n").as_bytes(), chunk].concat())
            .collect()
    }
}

/// The parts of answers that are not yet whole.
#[derive(Default)]
pub(super) struct Parts(HashMap<u64, BTreeMap<u64, Vec<u8>>>);

impl Parts {
    /// Gives the answer that this part completes.
    pub(super) fn add(&mut self, part: &[u8]) -> serde_json::Result<Option<Answer>> {
        let (head, chunk) = part.split_at(part.iter().position(|&byte| byte == b'\n').map_or(0, |end| end + 1));
        let [whole, place, count]: [u64; 3] = serde_json::from_slice(head)?;
        let parts = self.0.entry(whole).or_default();
        parts.insert(place, chunk.to_vec());
        if (parts.len() as u64) < count {
            return Ok(None);
        }
        serde_json::from_slice(&Vec::from_iter(
            self.0.remove(&whole).into_iter().flatten().flat_map(|(_, chunk)| chunk),
        ))
    }
}
