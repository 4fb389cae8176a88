//! The functions on a cursor.

use std::{ffi::c_char, ptr, sync::Arc};

use spielwerk_bot::abi;
use spielwerk_engine::{Cursor, CursorError};
use spielwerk_games::{Color, Turn};
use spielwerk_protocol::{Error, ErrorCode};

use crate::plugin::child::{
    call::{Call, Counter},
    channel::{fail, refuse},
};

/// What a `SpielwerkCursor` is.
pub(in crate::plugin::child) struct Lent<'a> {
    cursor: &'a mut dyn Cursor,
    call: &'a Call<'a>,
    nodes: Arc<Counter>,
    numbers: Vec<i32>,
    /// A fork owns its cursor.
    is_fork: bool,
}

impl<'a> Lent<'a> {
    pub(in crate::plugin::child) fn new(cursor: &'a mut dyn Cursor, call: &'a Call<'a>) -> Self {
        Self { cursor, call, nodes: call.add_counter(), numbers: Vec::new(), is_fork: false }
    }

    pub(in crate::plugin::child) fn call(&self) -> &'a Call<'a> {
        self.call
    }

    pub(in crate::plugin::child) fn raw(&mut self) -> *mut abi::Cursor {
        ptr::from_mut(self).cast()
    }

    /// For White.
    fn value(&mut self) -> f64 {
        match sound(self.cursor.outcome()) {
            Some(points) => points.into(),
            None if self.call.context.has_evaluation => self.cursor.estimate(),
            None => 0.0,
        }
    }
}

pub(in crate::plugin::child) fn raw_player(color: Color) -> i32 {
    if color == Color::White { abi::WHITE } else { abi::BLACK }
}

#[inline(always)]
fn sound<T>(outcome: Result<T, CursorError>) -> T {
    outcome.unwrap_or_else(|error| misused(error))
}

#[cold]
fn misused(error: CursorError) -> ! {
    match error {
        CursorError::TooManyMoves => refuse(Error::new(ErrorCode::TooLarge, error.to_string()).at("cursor")),
        _ => fail(error),
    }
}

/// What turns White's view into this player's.
fn sign(player: i32) -> i32 {
    match player {
        abi::WHITE => 1,
        abi::BLACK => -1,
        _ => fail(format_args!("bad player {player}: only SPIELWERK_WHITE and SPIELWERK_BLACK have a view")),
    }
}

functions! {
    abi::Cursor => as_mut Lent<'_>;

    fn turn(lent) -> i32 {
        match sound(lent.cursor.turn()) {
            Turn::Player(color) => raw_player(color),
            Turn::Chance => abi::CHANCE,
            Turn::Over => abi::OVER,
        }
    }

    fn child_count(lent) -> u32 {
        sound(lent.cursor.child_count()) as u32
    }

    fn probability(lent, child: u32) -> f64 {
        sound(lent.cursor.probability(child as usize))
    }

    fn move_text(lent, child: u32, buffer: *mut c_char, capacity: usize) -> usize {
        // SAFETY: the buffer has that capacity.
        unsafe { write_text(&sound(lent.cursor.move_text(child as usize)), buffer, capacity) }
    }

    fn push(lent, child: u32) {
        lent.nodes.add(1);
        sound(lent.cursor.push(child as usize));
    }

    fn pop(lent) {
        sound(lent.cursor.pop());
    }

    fn hash(lent) -> u64 {
        lent.cursor.hash()
    }

    fn is_quiet(lent) -> bool {
        lent.cursor.is_quiet()
    }

    fn evaluate(lent, player: i32) -> f64 {
        f64::from(sign(player)) * lent.value() + 0.0
    }

    fn evaluate_children(lent, player: i32, values: *mut f64, capacity: usize) -> usize {
        let (sign, count) = (f64::from(sign(player)), sound(lent.cursor.child_count()));
        let wanted = room(values, capacity).min(count);
        for child in 0..wanted {
            sound(lent.cursor.push(child));
            // SAFETY: the index is below the buffer's capacity.
            unsafe { values.add(child).write(sign * lent.value() + 0.0) };
            sound(lent.cursor.pop());
        }
        lent.nodes.add(wanted as u64);
        count
    }

    fn outcome(lent, player: i32) -> i32 {
        sign(player) * sound(lent.cursor.outcome()).unwrap_or(0)
    }

    fn board(lent, numbers: *mut i32, capacity: usize) -> usize {
        lent.numbers.clear();
        lent.cursor.numbers(&mut lent.numbers);
        // SAFETY: the buffer has that capacity.
        unsafe { write(&lent.numbers, numbers, capacity) };
        lent.numbers.len()
    }

    fn position_text(lent, buffer: *mut c_char, capacity: usize) -> usize {
        // SAFETY: the buffer has that capacity.
        unsafe { write_text(&lent.cursor.position_text(), buffer, capacity) }
    }

    fn fork(lent) -> *mut abi::Cursor {
        let fork = Lent { is_fork: true, ..Lent::new(Box::leak(lent.cursor.fork()), lent.call) };
        Box::into_raw(Box::new(fork)).cast()
    }

    fn release(lent) {
        if !lent.is_fork {
            fail("a release of the root cursor, which is the host's");
        }
        lent.call.retire_counter(&lent.nodes);
        // SAFETY: `fork` boxed both, and the plugin does not use them again.
        unsafe { drop((Box::from_raw(ptr::from_mut(lent.cursor)), Box::from_raw(lent))) };
    }
}

fn room<T>(buffer: *mut T, capacity: usize) -> usize {
    if buffer.is_null() { 0 } else { capacity }
}

/// Writes as many as fit, and says how many.
///
/// # Safety
/// The buffer must be null or have that capacity.
unsafe fn write<T: Copy>(items: &[T], buffer: *mut T, capacity: usize) -> usize {
    let count = room(buffer, capacity).min(items.len());
    // SAFETY: both have that many, and a copy of nothing may go to null.
    unsafe { ptr::copy_nonoverlapping(items.as_ptr(), buffer, count) };
    count
}

/// # Safety
/// As for [`write()`].
unsafe fn write_text(text: &str, buffer: *mut c_char, capacity: usize) -> usize {
    if let Some(before_zero) = room(buffer, capacity).checked_sub(1) {
        // SAFETY: the text is cut so that the zero fits too.
        unsafe { buffer.add(write(text.as_bytes(), buffer.cast(), before_zero)).write(0) };
    }
    text.len()
}
