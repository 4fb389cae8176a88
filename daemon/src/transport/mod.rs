//! How a connection's bytes come and go: standard input and output, TCP, or the web server's streams.

pub(crate) mod network;
pub(crate) mod stdio;
pub(crate) mod tcp;
