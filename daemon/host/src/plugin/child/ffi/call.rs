//! The functions on a call.

use std::{
    ffi::{CStr, c_char},
    io::Write,
    ptr, slice,
};

use spielwerk_bot::abi;

use crate::plugin::child::{
    call::{Call, Values},
    channel::fail,
};

pub(in crate::plugin::child) fn raw_call(call: &Call<'_>) -> *mut abi::Call {
    ptr::from_ref(call).cast_mut().cast()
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
