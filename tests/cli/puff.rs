//! Puff and backgammon through the protocol and the command line.
