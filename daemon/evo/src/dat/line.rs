use crate::draft::Placed;
use crate::{Lineup, Place};

/// A line that is not blank.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
    /// Whether the lines switched off just above hold one club's line-up and then the next one's name.
    pub after_split_clubs: bool,
}

impl Line<'_> {
    pub(super) fn place(self) -> Place {
        Place::Line(self.number)
    }

    pub(super) fn placed<T>(self, value: T) -> Placed<T> {
        Placed { value, place: self.place() }
    }

    pub(super) fn lineup(self) -> Option<Lineup> {
        Lineup::parse(self.text)
    }
}
