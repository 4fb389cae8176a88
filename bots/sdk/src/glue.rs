//! The C functions behind [`export!`](crate::export).

use std::{
    ffi::c_void,
    panic::{AssertUnwindSafe, catch_unwind},
    ptr,
};

use crate::{Bot, Call, Cursor, Player, Result, Turn, abi, call::c_text, child_index};

struct Instance<B> {
    host: &'static abi::Host,
    bot: B,
}

/// The host asks once, and keeps the table for ever.
pub fn table<B: Bot>(abi: u32) -> *const abi::Plugin {
    if abi != abi::ABI {
        return ptr::null();
    }
    Box::leak(Box::new(abi::Plugin {
        size: size_of::<abi::Plugin>(),
        abi,
        manifest: c_text(B::manifest().json()).into_raw(),
        create: Some(create::<B>),
        choose: Some(choose::<B>),
        evaluate: Some(evaluate::<B>),
        destroy: Some(destroy::<B>),
    }))
}

/// A panic that left an `extern "C"` function would abort the process, and take its message with it.
fn guarded<T>(call: &Call, work: impl FnOnce() -> Result<T>) -> Option<T> {
    let outcome = catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let message = panic.downcast_ref::<String>().map(String::as_str).or_else(|| panic.downcast_ref().copied());
        Err(format!("panicked: {}", message.unwrap_or("no message")).into())
    });
    outcome.inspect_err(|error| call.set_error(error)).ok()
}

fn player(turn: Turn) -> Result<Player> {
    if let Turn::Player(player) = turn { Ok(player) } else { Err("the host named no player".into()) }
}

unsafe extern "C" fn create<B: Bot>(host: *const abi::Host, call: *mut abi::Call) -> *mut c_void {
    // SAFETY: the table is valid for ever and has all of this major version's fields; the call lasts until we return.
    let (host, call) = unsafe { (&*host, Call::lent(&*host, call)) };
    guarded(&call, || B::new(&call))
        .map_or(ptr::null_mut(), |bot| Box::into_raw(Box::new(Instance { host, bot })).cast())
}

/// # Safety
/// The pointers must be those that the host has passed to a function which has not yet returned.
unsafe fn enter<B, T>(
    (instance, call, cursor): (*mut c_void, *mut abi::Call, *mut abi::Cursor),
    work: impl FnOnce(&mut B, &Call, &mut Cursor) -> Result<T>,
) -> Option<T> {
    // SAFETY: `create` made it, and the host calls from one thread.
    let Instance { host, bot } = unsafe { &mut *instance.cast::<Instance<B>>() };
    // SAFETY: `work` only borrows them, so neither outlives the host's call.
    let (call, mut cursor) = unsafe { (Call::lent(host, call), Cursor::lent(host, cursor)) };
    guarded(&call, || work(bot, &call, &mut cursor))
}

unsafe extern "C" fn choose<B: Bot>(instance: *mut c_void, call: *mut abi::Call, cursor: *mut abi::Cursor) -> u32 {
    let work = |bot: &mut B, call: &Call, cursor: &mut Cursor| bot.choose(call, cursor, player(cursor.turn())?);
    // SAFETY: the pointers are the host's.
    unsafe { enter((instance, call, cursor), work) }.map_or(0, child_index)
}

unsafe extern "C" fn evaluate<B: Bot>(
    instance: *mut c_void,
    call: *mut abi::Call,
    cursor: *mut abi::Cursor,
    view: i32,
) -> f64 {
    let work =
        |bot: &mut B, call: &Call, cursor: &mut Cursor| bot.evaluate(call, cursor, player(Turn::from_raw(view))?);
    // SAFETY: the pointers are the host's.
    unsafe { enter((instance, call, cursor), work) }.unwrap_or(0.0)
}

unsafe extern "C" fn destroy<B: Bot>(instance: *mut c_void) {
    // SAFETY: `create` made it, and the host does not use it again.
    let instance = unsafe { Box::from_raw(instance.cast::<Instance<B>>()) };
    drop(catch_unwind(AssertUnwindSafe(|| drop(instance))));
}
