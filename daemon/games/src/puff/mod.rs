//! Puff and backgammon.
