//! The child that loads one plugin, owns its cursors and speaks the protocol. It has one thread, so a move crosses the
//! pipe once each way and nothing else; `stop` is read whenever the plugin asks whether to stop.

mod call;
mod channel;
#[allow(unsafe_code)]
mod ffi;
mod game;
#[allow(unsafe_code)]
mod plugin;
mod progress;
mod serve;

pub use serve::serve;
