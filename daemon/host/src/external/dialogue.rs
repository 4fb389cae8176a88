//! Requests and replies of our protocol over a link.

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Value, value::RawValue};
use spielwerk_engine::Usage;
use spielwerk_protocol::{Empty, Hello, make};

use super::{
    chatter::Chatter,
    failure::Failure,
    link::Link,
    setup::Setup,
    watch::{Notice, Watch},
};

const MAX_MESSAGE_CHARS: usize = 1000;

pub(super) struct Dialogue {
    link: Link,
    last_id: u64,
    line: Vec<u8>,
    /// Until a program has greeted, what it has printed.
    chatter: Option<Chatter>,
}

#[derive(Serialize)]
struct Request<'a, T> {
    id: u64,
    cmd: &'a str,
    #[serde(flatten)]
    fields: T,
}

#[derive(Deserialize)]
struct Reply<'a> {
    id: Option<u64>,
    #[serde(borrow)]
    info: Option<&'a RawValue>,
    #[serde(borrow)]
    result: Option<&'a RawValue>,
    error: Option<Value>,
}

impl Dialogue {
    pub(super) fn new(link: Link) -> Self {
        Self { link, last_id: 0, line: Vec::new(), chatter: None }
    }

    pub(super) fn close(self) {
        self.link.close();
    }

    pub(super) fn usage(&self) -> Option<Usage> {
        self.link.usage()
    }

    /// Sends `hello`, and gives its result.
    pub(super) fn greet(&mut self, setup: &Setup, watch: Watch<'_>) -> Result<Value, Failure> {
        self.chatter = Chatter::of(setup);
        let greeting = self.ask("hello", make!(Hello { token: setup.token.clone() }), watch, drop);
        let chatter = self.chatter.take();
        greeting.map_err(|failure| chatter.into_iter().fold(failure, |failure, chatter| chatter.explain(failure)))
    }

    /// Sends a request and waits for its result. An `info` that cannot be read is passed over.
    pub(super) fn ask<T: DeserializeOwned>(
        &mut self,
        cmd: &str,
        fields: impl Serialize,
        mut watch: Watch<'_>,
        mut on_info: impl FnMut(T),
    ) -> Result<T, Failure> {
        let id = self.send(cmd, fields, &watch)?;
        loop {
            let mut received = self.link.receive(watch.next_look())?;
            if let Some(chatter) = &mut self.chatter {
                received = received.and_then(|line| chatter.divert(line));
            }
            if let Some(line) = received {
                let garbage = |why: &str| Failure::garbage(&line, why);
                let reply: Reply<'_> = serde_json::from_str(&line).map_err(|_| {
                    garbage("which is no reply of the protocol (other output belongs on standard error)")
                })?;
                match reply {
                    // Replies to `stop` and `ponderhit`, which a simple bot gives only after its move.
                    Reply { id: Some(other), .. } if other != id && (1..=self.last_id).contains(&other) => {}
                    Reply { error: Some(error), .. } => return Err(refusal(cmd, &error)),
                    _ if reply.id != Some(id) => return Err(garbage(&format!("which lacks the request's id, {id}"))),
                    Reply { result: Some(result), .. } => {
                        self.link.rest();
                        return serde_json::from_str(result.get())
                            .map_err(|error| garbage(&format!("which is no result of `{cmd}`: {error}")));
                    }
                    Reply { info: Some(info), .. } => {
                        watch.saw_info();
                        serde_json::from_str(info.get()).into_iter().for_each(&mut on_info);
                    }
                    _ => return Err(garbage("which has no `result`, `info` or `error`")),
                }
            }
            if let Some(notice) = watch.due()? {
                self.send(if notice == Notice::Stop { "stop" } else { "ponderhit" }, Empty::default(), &watch)?;
            }
        }
    }

    fn send(&mut self, cmd: &str, fields: impl Serialize, watch: &Watch<'_>) -> Result<u64, Failure> {
        self.last_id += 1;
        self.line.clear();
        serde_json::to_writer(&mut self.line, &Request { id: self.last_id, cmd, fields }).expect("a request is JSON");
        self.line.push(b'\n');
        self.link.send(&self.line, watch.write_deadline())?;
        Ok(self.last_id)
    }
}

fn refusal(cmd: &str, error: &Value) -> Failure {
    if error["code"] == "too_large" && error["field"] == "cursor" {
        return Failure::TooManyMoves;
    }
    let message = error["message"].as_str().or(error.as_str()).map_or_else(|| error.to_string(), str::to_owned);
    let message = String::from_iter(message.chars().take(MAX_MESSAGE_CHARS));
    Failure::refused(&format!("failed at `{cmd}`: {message}"))
}
