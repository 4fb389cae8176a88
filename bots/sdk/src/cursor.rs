use std::ops::Not;

use crate::{abi, child_index};

/// A side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    /// White.
    White = abi::WHITE as isize,
    /// Black.
    Black = abi::BLACK as isize,
}

impl Not for Player {
    type Output = Self;

    fn not(self) -> Self {
        if self == Self::White { Self::Black } else { Self::White }
    }
}

/// Who acts at a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Turn {
    /// A player chooses, maybe several times running.
    Player(Player),
    /// The dice choose, each child by its [probability](Cursor::probability).
    Chance,
    /// The game is over.
    Over,
}

impl Turn {
    pub(crate) fn from_raw(turn: i32) -> Self {
        match turn {
            abi::WHITE => Self::Player(Player::White),
            abi::BLACK => Self::Player(Player::Black),
            abi::CHANCE => Self::Chance,
            _ => Self::Over,
        }
    }
}

/// A place in the game's tree, with the path to it from the root.
///
/// The host checks every index and pop. A bad one does not return: the request fails with a message that names it.
pub struct Cursor<'call> {
    host: &'call abi::Host,
    raw: *mut abi::Cursor,
    is_fork: bool,
}

// SAFETY: any thread may use a cursor, one at a time, which not being `Sync` sees to.
unsafe impl Send for Cursor<'_> {}

macro_rules! host {
    ($cursor:ident.$function:ident($($argument:expr),*)) => {
        // SAFETY: the cursor is live and used by this thread alone, and a buffer comes with its true capacity.
        unsafe { ($cursor.host.$function)($cursor.raw $(, $argument)*) }
    };
}

impl<'call> Cursor<'call> {
    /// # Safety
    /// `raw` must be the host's cursor for a call that lasts for `'call`.
    pub(crate) unsafe fn lent(host: &'call abi::Host, raw: *mut abi::Cursor) -> Self {
        Self { host, raw, is_fork: false }
    }

    /// Who acts here. The draw rules count, with the moves before the root.
    #[inline]
    pub fn turn(&self) -> Turn {
        Turn::from_raw(host!(self.turn()))
    }

    /// 0 exactly when the game is over. Throws and cube actions are children like any move. Their order is fixed for a
    /// position, but the root has only those that the request allows.
    #[inline]
    pub fn child_count(&self) -> usize {
        host!(self.child_count()) as usize
    }

    /// How likely a child is at a chance node; 1 at any other.
    #[inline]
    pub fn probability(&self, child: usize) -> f64 {
        host!(self.probability(child_index(child)))
    }

    /// The move to a child, as the protocol writes it.
    pub fn move_text(&self, child: usize) -> String {
        text(|buffer| host!(self.move_text(child_index(child), buffer.as_mut_ptr().cast(), buffer.len())))
    }

    /// Goes down to a child.
    #[inline]
    pub fn push(&mut self, child: usize) {
        host!(self.push(child_index(child)));
    }

    /// Goes back up. The root has no parent.
    #[inline]
    pub fn pop(&mut self) {
        host!(self.pop());
    }

    /// Equal for equal positions, whatever the path to them. Another release may give other numbers.
    #[inline]
    pub fn hash(&self) -> u64 {
        host!(self.hash())
    }

    /// False where [`evaluate`](Self::evaluate) would mislead, as before a forced capture.
    #[inline]
    pub fn is_quiet(&self) -> bool {
        host!(self.is_quiet())
    }

    /// The points that a player can expect, by the built-in evaluation; in a finished game, its outcome. A plain win
    /// is 1, which gammons and the cube multiply.
    #[inline]
    pub fn evaluate(&self, player: Player) -> f64 {
        host!(self.evaluate(player as i32))
    }

    /// The same for each child.
    pub fn evaluate_children(&self, player: Player) -> Vec<f64> {
        let mut values = vec![0.0; self.child_count()];
        host!(self.evaluate_children(player as i32, values.as_mut_ptr(), values.len()));
        values
    }

    /// The points that a player has won, negative if lost. 0 in a draw and before the end.
    #[inline]
    pub fn outcome(&self, player: Player) -> i32 {
        host!(self.outcome(player as i32))
    }

    /// The board as numbers, in the game's layout, which the manual's page on bots gives.
    pub fn board(&self) -> Vec<i32> {
        filled(0, |buffer| host!(self.board(buffer.as_mut_ptr(), buffer.len())))
    }

    /// The position, as the protocol writes it.
    pub fn position_text(&self) -> String {
        text(|buffer| host!(self.position_text(buffer.as_mut_ptr().cast(), buffer.len())))
    }

    /// A second cursor at the same node with the same path, as for another thread.
    pub fn fork(&self) -> Self {
        Self { host: self.host, raw: host!(self.fork()), is_fork: true }
    }
}

impl Drop for Cursor<'_> {
    fn drop(&mut self) {
        if self.is_fork {
            host!(self.release());
        }
    }
}

/// What `fill` writes, given room for all of it and for `spare` elements more.
fn filled<T: Clone + Default>(spare: usize, fill: impl Fn(&mut [T]) -> usize) -> Vec<T> {
    let mut buffer = vec![T::default(); 256];
    let length = fill(&mut buffer);
    if length + spare > buffer.len() {
        buffer.resize(length + spare, T::default());
        fill(&mut buffer);
    }
    buffer.truncate(length);
    buffer
}

fn text(fill: impl Fn(&mut [u8]) -> usize) -> String {
    String::from_utf8(filled(1, fill)).expect("the host writes UTF-8")
}
