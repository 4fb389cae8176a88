//! Game records and their review.

mod command;
mod job;
mod records;
