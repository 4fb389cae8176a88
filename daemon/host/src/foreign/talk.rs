//! One exchange of plain lines with a peer, under one deadline.

use std::fmt::Display;

use crate::external::{Failure, Link, Notice, Watch};

pub(super) struct Talk<'a> {
    link: &'a mut Link,
    watch: Watch<'a>,
    /// The line that makes the peer move at once, if its protocol has one.
    pub(super) stop: Option<&'static str>,
}

impl<'a> Talk<'a> {
    pub(super) fn new(link: &'a mut Link, watch: Watch<'a>) -> Self {
        Self { link, watch, stop: None }
    }

    pub(super) fn say(&mut self, line: impl Display) -> Result<(), Failure> {
        self.link.send(format!("{line}\n").as_bytes(), self.watch.write_deadline())
    }

    /// Passes lines to `read` until it makes something of one.
    pub(super) fn listen<T>(&mut self, mut read: impl FnMut(&str) -> Result<Option<T>, Failure>) -> Result<T, Failure> {
        loop {
            if let Some(line) = self.link.receive(self.watch.next_look())?
                && let Some(value) = read(line.trim())?
            {
                return Ok(value);
            }
            if let (Some(Notice::Stop), Some(stop)) = (self.watch.due()?, self.stop) {
                self.say(stop)?;
            }
        }
    }
}
