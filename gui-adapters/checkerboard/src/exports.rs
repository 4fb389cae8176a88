//! The three functions that CheckerBoard calls. No panic leaves them.

use std::{
    ffi::{CStr, c_char},
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{
        LazyLock,
        atomic::{AtomicI32, Ordering::Relaxed},
    },
};

use anyhow::{Result, anyhow};

use crate::{
    board::{Board, Position},
    engine::Engine,
    moves::RawMove,
    search::{Claim, limits},
    system,
};

/// The size of a reply and of the status line.
pub(crate) const TEXT_BYTES: usize = 1024;

static ENGINE: LazyLock<Engine> = LazyLock::new(|| Engine::new(&system::pin_this_library()));

/// Answers a command, and returns 1 if it was understood.
///
/// # Safety
/// `command` must end in a zero byte, and `reply` must have room for the reply.
#[unsafe(no_mangle)]
unsafe extern "system" fn enginecommand(command: *const c_char, reply: *mut u8) -> i32 {
    // SAFETY: by this function's contract.
    let command = system::decode(unsafe { CStr::from_ptr(command) }.to_bytes());
    let answer = guarded(|| ENGINE.obey(&command));
    let is_understood = answer.is_ok();
    // SAFETY: likewise.
    unsafe { write_text(reply, &answer.unwrap_or_else(|error| format!("error: {error:#}"))) };
    is_understood.into()
}

/// Searches, makes the move on the board, and describes it in `played`.
///
/// # Safety
/// `status` must be null or have 1024 bytes. Another thread may read it, and may write `play_now`.
#[unsafe(no_mangle)]
unsafe extern "system" fn getmove(
    board: &mut Board,
    colour: i32,
    seconds: f64,
    status: *mut u8,
    play_now: Option<&AtomicI32>,
    info: i32,
    more_info: i32,
    played: *mut RawMove,
) -> i32 {
    // SAFETY: by this function's contract.
    let show = |text: &str| unsafe { write_text(status, text) };
    let must_play = || play_now.is_some_and(|flag| flag.load(Relaxed) != 0);
    let claim = guarded(|| {
        let position = Position::of_board(board, colour, ENGINE.variant)?;
        let (best, claim) = ENGINE.search(position, limits(seconds, info, more_info), &must_play, &show)?;
        if let Some(best) = best {
            best.after.put_on(board, ENGINE.variant);
            // SAFETY: it is null or points to a `CBmove`.
            unsafe { write_move(played, best.raw(ENGINE.variant)) };
        }
        Ok(claim)
    });
    claim.inspect_err(|error| show(&format!("error: {error:#}"))).unwrap_or(Claim::Unknown) as i32
}

/// Returns 1 if a legal move leads from one square to the other, and describes it in `found`.
///
/// # Safety
/// `found` must be null or point to a `CBmove`.
#[unsafe(no_mangle)]
unsafe extern "system" fn islegal(board: &Board, colour: i32, from: i32, to: i32, found: *mut RawMove) -> i32 {
    let legal = guarded(|| {
        ENGINE.find_move(Position::of_board(board, colour, ENGINE.variant)?, (from.try_into()?, to.try_into()?))
    });
    let Ok(Some(legal)) = legal else { return 0 };
    // SAFETY: by this function's contract.
    unsafe { write_move(found, legal.raw(ENGINE.variant)) };
    1
}

fn guarded<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(anyhow!("the engine has a bug")))
}

/// # Safety
/// `place` must be null or valid.
unsafe fn write_move(place: *mut RawMove, raw: RawMove) {
    if !place.is_null() {
        // SAFETY: by this function's contract.
        unsafe { place.write(raw) };
    }
}

/// # Safety
/// `buffer` must be null, or have room for the text and a zero, or for [`TEXT_BYTES`].
unsafe fn write_text(buffer: *mut u8, text: &str) {
    let mut bytes = system::encode(text);
    bytes.truncate(TEXT_BYTES - 1);
    bytes.push(0);
    // From the end, so that whoever reads meanwhile always finds a zero.
    for (at, byte) in bytes.into_iter().enumerate().rev().filter(|_| !buffer.is_null()) {
        // SAFETY: by this function's contract.
        unsafe { buffer.add(at).write_volatile(byte) };
    }
}
