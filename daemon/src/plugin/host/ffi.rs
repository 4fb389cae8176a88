//! The functions that a plugin calls. Each trusts the pointers that it is given as far as the header demands of
//! plugins, and checks everything else.

use std::{
    ffi::{CStr, c_char},
    io::Write,
    ptr, slice,
    sync::Arc,
};

use spielwerk_bot::abi;
use spielwerk_engine::{Cursor, CursorError};
use spielwerk_games::{Color, Turn};

use super::{
    call::{Call, Counter, Values},
    channel::fail,
};

pub(super) static HOST: abi::Host = abi::Host {
    size: size_of::<abi::Host>(),
    turn,
    child_count,
    probability,
    move_text,
    push,
    pop,
    hash,
    is_quiet,
    evaluate,
    evaluate_children,
    outcome,
    board,
    position_text,
    fork,
    release,
    game,
    rule_number,
    rule_text,
    option_number,
    option_text,
    has_evaluation,
    limits,
    seed,
    should_stop,
    should_deepen,
    report,
    log,
    set_error,
};

/// What a `SpielwerkCursor` is.
pub(super) struct Lent<'a> {
    cursor: &'a mut dyn Cursor,
    call: &'a Call<'a>,
    nodes: Arc<Counter>,
    numbers: Vec<i32>,
    /// A fork owns its cursor.
    is_fork: bool,
}

impl<'a> Lent<'a> {
    pub(super) fn new(cursor: &'a mut dyn Cursor, call: &'a Call<'a>) -> Self {
        Self { cursor, call, nodes: call.add_counter(), numbers: Vec::new(), is_fork: false }
    }

    pub(super) fn call(&self) -> &'a Call<'a> {
        self.call
    }

    pub(super) fn raw(&mut self) -> *mut abi::Cursor {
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

pub(super) fn raw_call(call: &Call<'_>) -> *mut abi::Call {
    ptr::from_ref(call).cast_mut().cast()
}

pub(super) fn raw_player(color: Color) -> i32 {
    if color == Color::White { abi::WHITE } else { abi::BLACK }
}

#[inline(always)]
fn sound<T>(outcome: Result<T, CursorError>) -> T {
    outcome.unwrap_or_else(|error| fail(error))
}

/// What turns White's view into this player's.
fn sign(player: i32) -> i32 {
    match player {
        abi::WHITE => 1,
        abi::BLACK => -1,
        _ => fail(format_args!("bad player {player}: only SPIELWERK_WHITE and SPIELWERK_BLACK have a view")),
    }
}

/// Declares C functions whose first argument is a cursor or a call, and whose bodies get it as a reference.
macro_rules! functions {
    ($raw:ty => $reference:ident $own:ty; $(fn $name:ident($this:ident $(, $argument:ident: $type:ty)*) $(-> $result:ty)? $body:block)*) => {$(
        unsafe extern "C" fn $name($this: *mut $raw $(, $argument: $type)*) $(-> $result)? {
            // SAFETY: the host made it from this type, and a plugin keeps to its lifetime and its rule on threads.
            let $this = unsafe { $this.cast::<$own>().$reference() };
            let $this = $this.unwrap_or_else(|| fail(concat!("a null pointer was passed to ", stringify!($name))));
            $body
        }
    )*};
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

functions! {
    abi::Call => as_ref Call<'_>;

    fn game(call) -> *const c_char {
        call.context.game.as_ptr()
    }

    fn rule_number(call, name: *const c_char) -> f64 {
        // SAFETY: a string ends in a zero byte.
        unsafe { look_up(&call.context.rules, name) }.0
    }

    fn rule_text(call, name: *const c_char) -> *const c_char {
        // SAFETY: a string ends in a zero byte.
        unsafe { look_up(&call.context.rules, name) }.1
    }

    fn option_number(call, name: *const c_char) -> f64 {
        // SAFETY: a string ends in a zero byte.
        unsafe { look_up(&call.context.options, name) }.0
    }

    fn option_text(call, name: *const c_char) -> *const c_char {
        // SAFETY: a string ends in a zero byte.
        unsafe { look_up(&call.context.options, name) }.1
    }

    fn has_evaluation(call) -> bool {
        call.context.has_evaluation
    }

    fn limits(call) -> *const abi::Limits {
        &call.limits
    }

    fn seed(call) -> u64 {
        call.seed()
    }

    fn should_stop(call) -> bool {
        call.should_stop()
    }

    fn should_deepen(call, depth: u32) -> bool {
        call.should_deepen(depth)
    }

    fn report(call, report: *const abi::Report) {
        // SAFETY: a report has as many bytes as its first field says.
        if report.is_null() || unsafe { (*report).size } < size_of::<abi::Report>() {
            fail("a report whose `size` is not set");
        }
        // SAFETY: it is large enough.
        let report = unsafe { &*report };
        if report.path.is_null() || report.path_length == 0 {
            fail("a report without a move");
        }
        // SAFETY: the path has that length.
        call.report(report, unsafe { slice::from_raw_parts(report.path, report.path_length as usize) });
    }

    fn log(call, message: *const c_char) {
        // SAFETY: a string ends in a zero byte.
        let line = format!("{}: {}\n", call.context.bot, unsafe { text(message) }.to_string_lossy());
        let _nobody_to_tell = std::io::stderr().write_all(line.as_bytes());
    }

    fn set_error(call, message: *const c_char) {
        // SAFETY: a string ends in a zero byte.
        call.set_error(unsafe { text(message) }.to_string_lossy().into_owned());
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

/// # Safety
/// The string must be null or end in a zero byte, and last for `'a`.
unsafe fn text<'a>(string: *const c_char) -> &'a CStr {
    // SAFETY: by this function's contract.
    if string.is_null() { c"" } else { unsafe { CStr::from_ptr(string) } }
}

/// # Safety
/// As for [`text`].
unsafe fn look_up(values: &Values, name: *const c_char) -> (f64, *const c_char) {
    // SAFETY: by this function's contract.
    let found = values.get(unsafe { text(name) }.to_bytes());
    found.map_or((f64::NAN, ptr::null()), |(number, text)| (*number, text.as_ptr()))
}
