//! The adapters, without their real peers.
