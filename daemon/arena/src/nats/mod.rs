//! Matches on many machines, through a NATS JetStream work queue.
//!
//! The queue only carries work: a result is published before its job is acknowledged, and the coordinator's journal
//! is the state. So whatever dies, a pair is at worst played twice, and counted once.

mod address;
mod backend;
mod messages;
mod queue;
mod worker;

pub use backend::NatsBackend;
pub use worker::Worker;
