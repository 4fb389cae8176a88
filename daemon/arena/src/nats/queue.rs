//! The connection to the server, and its two streams.

use std::time::Duration;

use anyhow::Result;
use async_nats::jetstream::{
    self, Context,
    consumer::{PullConsumer, pull},
    stream::{Config, RetentionPolicy, Stream},
};
use spielwerk_protocol::{Error, ErrorCode};
use spielwerk_resources::wire::bad_request;
use tokio::runtime::Runtime;

use super::address::Servers;

/// The version of the messages is in the streams' names and subjects.
pub(super) const JOBS: (&str, &str) = ("SPIELWERK_V2_JOBS", "spielwerk.v2.jobs");
pub(super) const RESULTS: (&str, &str) = ("SPIELWERK_V2_RESULTS", "spielwerk.v2.results");
/// A job goes to another worker when its own has been silent this long.
pub(super) const SILENCE: Duration = Duration::from_secs(6);
/// How long a request for messages waits, and how long after a failure the next one comes.
pub(super) const BEAT: Duration = Duration::from_secs(1);
/// What a coordinator that never came back has left is dropped after this long.
const MAX_AGE: Duration = Duration::from_secs(24 * 3600);
/// The consumer that all workers share.
pub(super) const WORKERS: &str = "workers";

/// A connection that comes back by itself, for threads that block.
pub(super) struct Queue {
    pub(super) runtime: Runtime,
    pub(super) jetstream: Context,
}

impl Queue {
    pub(super) fn connect(list: &str) -> Result<Self, Error> {
        let servers = Servers::parse(list).map_err(|fault| bad_request("--nats", fault))?;
        let (failed, places) = (|message| Error::new(ErrorCode::Internal, message), servers.places());
        let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build();
        let runtime = runtime.map_err(|error| failed(format!("cannot start a thread: {error}")))?;
        let client = runtime.block_on(servers.options().connect(&servers.addresses[..]));
        let client = client.map_err(|error| failed(format!("cannot reach the NATS server at {places}: {error}")))?;
        let jetstream = runtime.block_on(async { jetstream::new(client) });
        runtime.block_on(stream(&jetstream, JOBS)).map_err(|error| {
            failed(format!("the NATS server at {places} needs JetStream (nats-server -js): {error}"))
        })?;
        Ok(Self { runtime, jetstream })
    }
}

/// Whoever comes first creates it, also after a server has lost its store.
pub(super) async fn stream(jetstream: &Context, (name, subject): (&str, &str)) -> Result<Stream> {
    let (name, subjects) = (name.to_owned(), vec![format!("{subject}.>")]);
    let config =
        Config { name, subjects, retention: RetentionPolicy::WorkQueue, max_age: MAX_AGE, ..Config::default() };
    Ok(jetstream.get_or_create_stream(config).await?)
}

pub(super) async fn consumer(stream: &Stream, name: &str, filter_subject: String) -> Result<PullConsumer> {
    let durable_name = Some(name.to_owned());
    let config = pull::Config {
        durable_name,
        filter_subject,
        ack_wait: SILENCE,
        max_ack_pending: -1,
        ..pull::Config::default()
    };
    Ok(stream.get_or_create_consumer(name, config).await?)
}

pub(super) async fn publish(jetstream: &Context, subject: String, message: Vec<u8>) -> Result<()> {
    jetstream.publish(subject, message.into()).await?.await?;
    Ok(())
}
