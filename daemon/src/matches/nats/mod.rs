//! Matches on many machines, through a NATS JetStream work queue.
//!
//! The queue only carries work: a result is published before its job is acknowledged, and the coordinator's journal
//! is the state. So whatever dies, a pair is at worst played twice, and counted once.

mod venue;
mod worker;

use std::time::Duration;

use anyhow::{Context as _, Result};
use async_nats::jetstream::{
    self, Context,
    consumer::{PullConsumer, pull},
    stream::{Config, RetentionPolicy, Stream},
};
use serde::{Deserialize, Serialize};
use spielwerk_arena::{Fixture, PairResult, Plan};
use tokio::runtime::Runtime;
pub(crate) use venue::NatsVenue;
pub(crate) use worker::Worker;

use crate::complaint::bad_input;

/// The version of the messages is in the streams' names and subjects.
const JOBS: (&str, &str) = ("SPIELWERK_V1_JOBS", "spielwerk.v1.jobs");
const RESULTS: (&str, &str) = ("SPIELWERK_V1_RESULTS", "spielwerk.v1.results");
/// A job goes to another worker when its own has been silent this long.
const SILENCE: Duration = Duration::from_secs(6);
/// How long a request for messages waits, and how long after a failure the next one comes.
const BEAT: Duration = Duration::from_secs(1);
/// What a coordinator that never came back has left is dropped after this long.
const MAX_AGE: Duration = Duration::from_secs(24 * 3600);

#[derive(Serialize, Deserialize)]
struct Job {
    /// A digest of the plan, which names its subjects.
    run: String,
    /// The coordinator's release. Rules and built-in bots are the same only within one.
    release: String,
    plan: Plan,
    fixture: Fixture,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Answer {
    Played(PairResult),
    /// This worker cannot play it, and leaves it to others.
    Declined(String),
    /// Nobody could.
    Failed(String),
}

/// A connection that comes back by itself, for threads that block.
struct Queue {
    runtime: Runtime,
    jetstream: Context,
}

impl Queue {
    fn connect(url: &str) -> Result<Self> {
        let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build()?;
        let jetstream = runtime.block_on(async {
            let address: async_nats::ServerAddr = url.parse().map_err(|error| bad_input(format!("--nats: {error}")))?;
            // The URL may hold a password, so messages name only the host.
            let place = format!("{}:{}", address.host(), address.port());
            let options = match (address.username(), address.password()) {
                (Some(user), Some(password)) => {
                    async_nats::ConnectOptions::with_user_and_password(user.into(), password.into())
                }
                (Some(token), None) => async_nats::ConnectOptions::with_token(token.into()),
                _ => async_nats::ConnectOptions::new(),
            };
            let client =
                options.connect(address).await.with_context(|| format!("cannot reach the NATS server at {place}"))?;
            let jetstream = jetstream::new(client);
            stream(&jetstream, JOBS)
                .await
                .with_context(|| format!("the NATS server at {place} needs JetStream (nats-server -js)"))?;
            anyhow::Ok(jetstream)
        })?;
        Ok(Self { runtime, jetstream })
    }
}

/// Whoever comes first creates it, also after a server has lost its store.
async fn stream(jetstream: &Context, (name, subject): (&str, &str)) -> Result<Stream> {
    let (name, subjects) = (name.to_owned(), vec![format!("{subject}.>")]);
    let config =
        Config { name, subjects, retention: RetentionPolicy::WorkQueue, max_age: MAX_AGE, ..Config::default() };
    Ok(jetstream.get_or_create_stream(config).await?)
}

async fn consumer(stream: &Stream, name: &str, filter_subject: String) -> Result<PullConsumer> {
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

async fn publish(jetstream: &Context, subject: String, message: &impl Serialize) -> Result<()> {
    jetstream.publish(subject, serde_json::to_vec(message)?.into()).await?.await?;
    Ok(())
}
