//! The search of the games without dice.
