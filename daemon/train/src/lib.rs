//! Internals of the `spielwerk` binary: self-play and the fitting of weights.
