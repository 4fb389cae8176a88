//! Plugin bots.
