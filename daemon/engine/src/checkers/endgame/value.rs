//! What the tables hold of a position.

/// The distance to mate: the plies to the end if there were no limit to those without progress. The mover wins an odd
/// number of plies before the end, and loses an even number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Mate(pub(super) u8);

impl Mate {
    pub(super) fn new(plies: Option<u8>) -> Self {
        Self(plies.map_or(0, |plies| plies.checked_add(1).expect("no ending of six pieces is that long")))
    }

    /// A draw has none.
    #[inline(always)]
    pub(super) fn plies(self) -> Option<u8> {
        self.0.checked_sub(1)
    }
}

/// The distance to progress of a win that the limit always turns into a draw, which is called a cursed win.
pub(super) const NEVER: u8 = u8::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Value {
    pub(super) mate: Mate,
    /// The distance to progress: the plies up to the end, or up to a capture or a man's move after which the winner still
    /// wins under the limit. The winner hurries and the loser delays. In a draw it means nothing.
    pub(super) progress: u8,
}
