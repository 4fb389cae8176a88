//! Loading a library, and calling into it.

use std::{
    error::Error,
    ffi::{CStr, c_void},
    mem::offset_of,
    path::Path,
};

use spielwerk_bot::abi;
use spielwerk_games::Color;

use super::{
    call::Call,
    ffi::{self, Lent},
};
use crate::{os, plugin::manifest::Manifest};

const SYMBOL: &str = "spielwerk_plugin";
/// The table of ABI 1 ends with `destroy`. A later field may only be read if the table's size reaches it.
const LEAST_TABLE_BYTES: usize = offset_of!(abi::Plugin, destroy) + size_of::<usize>();

pub(super) struct Plugin {
    table: &'static abi::Plugin,
    pub(super) manifest: Manifest,
    pub(super) manifest_json: String,
}

/// A bot that the plugin has made.
pub(super) struct Instance {
    table: &'static abi::Plugin,
    bot: *mut c_void,
}

impl Plugin {
    /// It is never unloaded, since the destructors of its thread-local values would outlive their code.
    pub(super) fn load(path: &Path) -> Result<&'static Self, String> {
        let shown = path.display();
        // A bare file name would be looked for in the system's folders.
        let path = path.canonicalize().map_err(|error| format!("no plugin at {shown}: {error}"))?;
        // SAFETY: loading runs the library's code, which this process is there to contain.
        let library = unsafe { os::open_library(&path) }.map_err(|error| {
            // Its own message is only "dlopen failed".
            let cause = error.source().map_or(error.to_string(), ToString::to_string);
            let cause = cause.strip_prefix(&format!("{}: ", path.display())).unwrap_or(&cause);
            format!("cannot load {shown} as a library: {cause}")
        })?;
        // SAFETY: the header gives the symbol this type.
        let entry =
            unsafe { Box::leak(Box::new(library)).get::<unsafe extern "C" fn(u32) -> *const abi::Plugin>(SYMBOL) };
        let entry = entry.map_err(|_| format!("{shown} is no plugin: it does not export the symbol `{SYMBOL}`"))?;
        // SAFETY: the function takes any number, and gives null or a table that is valid for ever.
        let table = unsafe { checked(entry(abi::ABI)) }.map_err(|fault| format!("{shown} {fault}"))?;
        // SAFETY: a manifest that is not null ends in a zero byte.
        let manifest_json = unsafe { CStr::from_ptr(table.manifest) }.to_string_lossy().into_owned();
        let manifest =
            Manifest::parse(&manifest_json).map_err(|error| format!("{shown} has a bad manifest: {error}"))?;
        Ok(Box::leak(Box::new(Self { table, manifest, manifest_json })))
    }

    pub(super) fn create(&self, call: &Call<'_>) -> Instance {
        // SAFETY: the host's table is static, and the call outlives the function.
        let bot = unsafe { self.table.create.expect("it was checked")(&ffi::HOST, ffi::raw_call(call)) };
        call.conclude();
        Instance { table: self.table, bot }
    }
}

/// # Safety
/// `table` must be null, or point to as many bytes as its first field says, for ever.
unsafe fn checked(table: *const abi::Plugin) -> Result<&'static abi::Plugin, String> {
    let ours = abi::ABI;
    if table.is_null() {
        return Err(format!("was built for another ABI version than this host's, which is {ours}"));
    }
    // SAFETY: the tables of all versions begin with these two.
    let (size, version) = unsafe { ((*table).size, (*table).abi) };
    if version != ours {
        return Err(format!("was built for ABI version {version}, and this host's is {ours}"));
    }
    if size < LEAST_TABLE_BYTES {
        return Err(format!("gives its table's size as {size} bytes, and ABI version {ours} has {LEAST_TABLE_BYTES}"));
    }
    // SAFETY: it is large enough.
    let table = unsafe { &*table };
    let lacks = [
        ("manifest", table.manifest.is_null()),
        ("create", table.create.is_none()),
        ("choose", table.choose.is_none()),
    ];
    lacks.iter().find(|(_, lacks)| *lacks).map_or(Ok(table), |(field, _)| Err(format!("has no `{field}` in its table")))
}

impl Instance {
    pub(super) fn choose(&mut self, root: &mut Lent<'_>) -> u32 {
        let call = root.call();
        // SAFETY: the bot is this plugin's, and the call and the cursor outlive the function.
        let child = unsafe { self.table.choose.expect("it was checked")(self.bot, ffi::raw_call(call), root.raw()) };
        call.conclude();
        child
    }

    pub(super) fn evaluate(&mut self, root: &mut Lent<'_>, side: Color) -> f64 {
        let (call, player) = (root.call(), ffi::raw_player(side));
        // SAFETY: as in `choose`.
        let score = unsafe {
            match self.table.evaluate {
                Some(evaluate) => evaluate(self.bot, ffi::raw_call(call), root.raw(), player),
                None => (ffi::HOST.evaluate)(root.raw(), player),
            }
        };
        call.conclude();
        score
    }
}

impl Drop for Instance {
    fn drop(&mut self) {
        if let Some(destroy) = self.table.destroy {
            // SAFETY: the bot is this plugin's, and is not used again.
            unsafe { destroy(self.bot) };
        }
    }
}
