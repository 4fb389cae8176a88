//! A competition among folders of code, which grows as entries arrive and change.

pub mod site;
pub mod store;
