//! The lines that the daemon sends.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::Error;

/// What a client calls a request, to recognise its replies.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "a string or an integer")]
#[non_exhaustive]
pub enum Id {
    /// A number from 0 up.
    Unsigned(u64),
    /// A number below 0.
    Negative(i64),
    /// A string.
    Text(String),
}

/// One line from the daemon. A request gets any number of infos, and then exactly one result or error.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Reply<T = Value> {
    /// The request's id; null if it had none or could not be read.
    pub id: Option<Id>,
    /// What is said about it.
    #[serde(flatten)]
    pub body: Body<T>,
}

/// What a reply says.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Body<T = Value> {
    /// A job's progress, complete in itself.
    Info(T),
    /// The request is done.
    Result(T),
    /// The request has failed.
    Error(Error),
}

impl<T: Serialize> Reply<T> {
    /// A reply to the request with that id.
    pub fn new(id: Option<Id>, body: Body<T>) -> Self {
        Self { id, body }
    }

    /// The reply as it is sent, line feed included.
    pub fn to_line(&self) -> serde_json::Result<Vec<u8>> {
        let mut line = serde_json::to_vec(self)?;
        line.push(b'\n');
        Ok(line)
    }
}
