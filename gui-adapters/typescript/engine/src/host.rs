//! What this crate asks of the host. `spielwerk_games::platform` and the engine's `shipped` import the rest.

mod imports {
    #[link(wasm_import_module = "spielwerk")]
    unsafe extern "C" {
        pub(super) fn copy_parcel(to: *mut u8);
        pub(super) fn reply(line: *const u8, length: usize);
        pub(super) fn fail(message: *const u8, length: usize) -> !;
        pub(super) fn random(to: *mut u8, length: usize);
    }
}

/// The bytes that the host has set aside for this call.
pub(crate) fn parcel(length: usize) -> Vec<u8> {
    let mut bytes = vec![0; length];
    // SAFETY: the host writes as many bytes as it has announced.
    unsafe { imports::copy_parcel(bytes.as_mut_ptr()) };
    bytes
}

pub(crate) fn reply(line: &[u8]) {
    // SAFETY: the host reads just the line, before it returns.
    unsafe { imports::reply(line.as_ptr(), line.len()) }
}

/// Ends the engine. The host calls it no more, as a panic cannot unwind here.
pub(crate) fn fail(message: &str) -> ! {
    // SAFETY: the host reads just the message, and throws.
    unsafe { imports::fail(message.as_ptr(), message.len()) }
}

/// The `custom` backend of `getrandom`, which seeds what a request gives no seed for.
#[unsafe(no_mangle)]
unsafe extern "Rust" fn __getrandom_v03_custom(to: *mut u8, length: usize) -> Result<(), getrandom::Error> {
    // SAFETY: `getrandom` passes a buffer of that length, which the host fills.
    unsafe { imports::random(to, length) };
    Ok(())
}
