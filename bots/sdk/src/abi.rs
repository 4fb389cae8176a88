//! The C interface, which `include/spielwerk_bot.h` documents. A test keeps the two in step.

#![allow(missing_docs)]

use std::ffi::{c_char, c_void};

pub const ABI: u32 = 1;
pub const WHITE: i32 = 0;
pub const BLACK: i32 = 1;
pub const CHANCE: i32 = 2;
pub const OVER: i32 = 3;
pub const REPORTED: u32 = 0xffffffff;

/// Only ever behind a pointer.
#[repr(C)]
pub struct Call([u8; 0]);

/// Only ever behind a pointer.
#[repr(C)]
pub struct Cursor([u8; 0]);

#[repr(C)]
pub struct Limits {
    pub size: usize,
    pub threads: u32,
    pub lines: u32,
    pub depth: u32,
    pub moves_to_go: u32,
    pub nodes: u64,
    pub move_time: f64,
    pub clock_time: f64,
    pub increment: f64,
}

#[repr(C)]
pub struct Report {
    pub size: usize,
    pub path: *const u32,
    pub path_length: u32,
    pub rank: u32,
    pub depth: u32,
    pub mate_plies: i32,
    pub score: f64,
    pub nodes: u64,
}

#[repr(C)]
pub struct Host {
    pub size: usize,
    pub turn: unsafe extern "C" fn(*mut Cursor) -> i32,
    pub child_count: unsafe extern "C" fn(*mut Cursor) -> u32,
    pub probability: unsafe extern "C" fn(*mut Cursor, u32) -> f64,
    pub move_text: unsafe extern "C" fn(*mut Cursor, u32, *mut c_char, usize) -> usize,
    pub push: unsafe extern "C" fn(*mut Cursor, u32),
    pub pop: unsafe extern "C" fn(*mut Cursor),
    pub hash: unsafe extern "C" fn(*mut Cursor) -> u64,
    pub is_quiet: unsafe extern "C" fn(*mut Cursor) -> bool,
    pub evaluate: unsafe extern "C" fn(*mut Cursor, i32) -> f64,
    pub evaluate_children: unsafe extern "C" fn(*mut Cursor, i32, *mut f64, usize) -> usize,
    pub outcome: unsafe extern "C" fn(*mut Cursor, i32) -> i32,
    pub board: unsafe extern "C" fn(*mut Cursor, *mut i32, usize) -> usize,
    pub position_text: unsafe extern "C" fn(*mut Cursor, *mut c_char, usize) -> usize,
    pub fork: unsafe extern "C" fn(*mut Cursor) -> *mut Cursor,
    pub release: unsafe extern "C" fn(*mut Cursor),
    pub game: unsafe extern "C" fn(*mut Call) -> *const c_char,
    pub rule_number: unsafe extern "C" fn(*mut Call, *const c_char) -> f64,
    pub rule_text: unsafe extern "C" fn(*mut Call, *const c_char) -> *const c_char,
    pub option_number: unsafe extern "C" fn(*mut Call, *const c_char) -> f64,
    pub option_text: unsafe extern "C" fn(*mut Call, *const c_char) -> *const c_char,
    pub has_evaluation: unsafe extern "C" fn(*mut Call) -> bool,
    pub limits: unsafe extern "C" fn(*mut Call) -> *const Limits,
    pub seed: unsafe extern "C" fn(*mut Call) -> u64,
    pub should_stop: unsafe extern "C" fn(*mut Call) -> bool,
    pub should_deepen: unsafe extern "C" fn(*mut Call, u32) -> bool,
    pub report: unsafe extern "C" fn(*mut Call, *const Report),
    pub log: unsafe extern "C" fn(*mut Call, *const c_char),
    pub set_error: unsafe extern "C" fn(*mut Call, *const c_char),
}

#[repr(C)]
pub struct Plugin {
    pub size: usize,
    pub abi: u32,
    pub manifest: *const c_char,
    pub create: Option<unsafe extern "C" fn(*const Host, *mut Call) -> *mut c_void>,
    pub choose: Option<unsafe extern "C" fn(*mut c_void, *mut Call, *mut Cursor) -> u32>,
    pub evaluate: Option<unsafe extern "C" fn(*mut c_void, *mut Call, *mut Cursor, i32) -> f64>,
    pub destroy: Option<unsafe extern "C" fn(*mut c_void)>,
}
