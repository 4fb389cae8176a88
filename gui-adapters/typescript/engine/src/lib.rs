//! The engine as a WebAssembly module: one connection, whose jobs run on the caller's thread.
//!
//! `src/wasm/instance.ts` is the host. Before it calls an export, it sets a *parcel* of bytes aside, whose length is
//! the argument. All output is lines of JSON, which go to [`host::reply`].

#![cfg(target_family = "wasm")]
#![expect(unsafe_code, reason = "the module's imports and exports")]

mod host;

use std::cell::RefCell;

use serde_json::{Value, json};
use spielwerk_resources::settings_file::{self, MAX_BYTES};
use spielwerk_service::{
    Resources,
    connection::{Connection, Jobs, Peer},
    daemon::{Caps, Daemon},
    protocol::{self, Error, ErrorCode},
};

/// In MiB. One allocation must stay below half of the 4 GiB that a module can address.
const MAX_HASH: u32 = 1024;

thread_local! {
    static SESSION: RefCell<(Connection, Jobs)> = RefCell::new(open());
}

fn open() -> (Connection, Jobs) {
    let caps = Caps { max_connections: 1, max_threads: 1, max_hash: MAX_HASH, ..Caps::default() };
    let daemon = Daemon::new(Resources::default(), caps, None);
    // The host takes every line at once, so nothing is left for a writer.
    let write_now = |line: &[u8]| {
        host::reply(line);
        line.len()
    };
    let (connection, _) = Connection::open(&daemon, Peer::Parent, Box::new(write_now));
    let jobs = connection.jobs_without_thread();
    (connection, jobs)
}

/// The host calls this first.
#[unsafe(no_mangle)]
extern "C" fn start() {
    std::panic::set_hook(Box::new(|panic| host::fail(&panic.to_string())));
}

/// Answers one request line. For a job, it returns when that has ended.
#[unsafe(no_mangle)]
extern "C" fn request(length: usize) {
    let mut line = host::parcel(length);
    line.push(b'\n');
    SESSION.with_borrow_mut(|(connection, jobs)| {
        // With no reply unsent and no job waiting, a connection never asks for a pause.
        connection.receive(&mut &line[..]);
        jobs.run_waiting();
    });
}

/// Gives what `spielwerk schema` prints.
#[unsafe(no_mangle)]
extern "C" fn schema() {
    answer(Ok(protocol::schema()));
}

/// Does what the web route `/settings/read` does.
#[unsafe(no_mangle)]
extern "C" fn read_settings(length: usize) {
    if length as u64 > MAX_BYTES {
        return answer(Err(Error::new(ErrorCode::TooLarge, format!("the file may have {MAX_BYTES} bytes at most"))));
    }
    answer(settings_file::to_json(&host::parcel(length)).map_err(|message| Error::new(ErrorCode::BadFile, message)));
}

/// Does what the web route `/settings/write` does.
#[unsafe(no_mangle)]
extern "C" fn write_settings(length: usize) {
    let settings = serde_json::from_slice(&host::parcel(length)).map_err(|error| error.to_string());
    let text = settings.and_then(settings_file::from_json);
    answer(text.map(|text| json!({ "text": text })).map_err(|message| Error::new(ErrorCode::BadRequest, message)));
}

fn answer(outcome: Result<Value, Error>) {
    let reply = match outcome {
        Ok(result) => json!({ "id": null, "result": result }),
        Err(error) => json!({ "id": null, "error": error }),
    };
    host::reply(reply.to_string().as_bytes());
}
