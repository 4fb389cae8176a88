//! A blocking client over any byte stream: a socket, a child process, or pipes to a daemon in the same process.

use std::{
    io::{self, BufRead, BufReader, Read, Write},
    sync::{Arc, Mutex, PoisonError},
};

use serde::Serialize;

use crate::{Body, Command, Error, Id, Reply};

/// Why a call gave no result.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ClientError {
    /// The daemon answered with an error.
    #[error(transparent)]
    Refused(Error),
    /// The connection broke or ended.
    #[error("lost the connection to the daemon: {0}")]
    Io(#[from] io::Error),
    /// The other side does not speak the protocol.
    #[error("the daemon's reply cannot be read: {0}")]
    Garbled(#[from] serde_json::Error),
}

/// Sends requests and reads their replies.
pub struct Client {
    input: BufReader<Box<dyn Read + Send>>,
    sender: Sender,
}

/// Sends requests without waiting, also from another thread: a `stop` during a call, for one.
#[derive(Clone)]
pub struct Sender(Arc<Mutex<(Box<dyn Write + Send>, u64)>>);

impl Sender {
    /// Sends a request under a new id, and returns that.
    pub fn send<C: Command>(&self, command: &C) -> Result<Id, ClientError> {
        #[derive(Serialize)]
        struct Line<'a, C> {
            id: u64,
            cmd: &'static str,
            #[serde(flatten)]
            command: &'a C,
        }
        let (output, last_id) = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        *last_id += 1;
        let mut line = serde_json::to_vec(&Line { id: *last_id, cmd: C::NAME, command })?;
        line.push(b'\n');
        output.write_all(&line)?;
        output.flush()?;
        Ok(Id::Unsigned(*last_id))
    }
}

impl Client {
    /// A client that reads replies from `input` and writes requests to `output`.
    pub fn new(input: impl Read + Send + 'static, output: impl Write + Send + 'static) -> Self {
        Self { input: BufReader::new(Box::new(input)), sender: Sender(Arc::new(Mutex::new((Box::new(output), 0)))) }
    }

    /// A second way to send on this connection.
    pub fn sender(&self) -> Sender {
        self.sender.clone()
    }

    /// Sends a request and waits for its result. Replies to other requests are skipped meanwhile.
    pub fn call<C: Command>(&mut self, command: &C) -> Result<C::Reply, ClientError> {
        self.watch(command, |_| {})
    }

    /// Like [`call`](Client::call), and passes on the job's progress.
    pub fn watch<C: Command>(
        &mut self,
        command: &C,
        mut progress: impl FnMut(C::Info),
    ) -> Result<C::Reply, ClientError> {
        let id = self.sender.send(command)?;
        loop {
            let reply = self.receive()?;
            match reply.body {
                // Without an id, it is the daemon's word that it could not read the line or take the connection.
                Body::Error(error) if reply.id.as_ref().is_none_or(|other| *other == id) => {
                    return Err(ClientError::Refused(error));
                }
                Body::Info(info) if reply.id.as_ref() == Some(&id) => progress(serde_json::from_value(info)?),
                Body::Result(result) if reply.id.as_ref() == Some(&id) => return Ok(serde_json::from_value(result)?),
                _ => {}
            }
        }
    }

    /// Waits for the next reply to any request.
    pub fn receive(&mut self) -> Result<Reply, ClientError> {
        let mut line = String::new();
        while line.trim().is_empty() {
            line.clear();
            if self.input.read_line(&mut line)? == 0 {
                return Err(io::Error::new(io::ErrorKind::UnexpectedEof, "it was closed").into());
            }
        }
        Ok(serde_json::from_str(&line)?)
    }
}
