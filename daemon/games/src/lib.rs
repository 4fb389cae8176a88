//! Internals of the `spielwerk` binary: the rules, notations and records of its board games.
