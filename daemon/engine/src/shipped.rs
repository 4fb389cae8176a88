//! The weights and tables that come with the engine.
//!
//! They are part of a native binary. WebAssembly gets each from its host, so that a page downloads only what its game
//! needs. Ask for a file as late as possible, and only once: from a `LazyLock`.

/// The bytes of a file in the folder `weights`, or of one that the build script has `built`.
#[cfg(not(target_family = "wasm"))]
macro_rules! shipped {
    ($name:literal) => {
        include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/weights/", $name)).as_slice()
    };
    (built $name:literal) => {
        include_bytes!(concat!(env!("OUT_DIR"), "/", $name)).as_slice()
    };
}

#[cfg(target_family = "wasm")]
macro_rules! shipped {
    ($(built)? $name:literal) => {
        $crate::shipped::from_host($name)
    };
}

pub(crate) use shipped;

#[cfg(target_family = "wasm")]
#[expect(unsafe_code, reason = "the host's functions")]
pub(crate) fn from_host(name: &str) -> &'static [u8] {
    #[link(wasm_import_module = "spielwerk")]
    unsafe extern "C" {
        /// Makes the file the host's parcel, and gives its length. If that fails, the host ends the engine.
        fn load(name: *const u8, length: usize) -> usize;
        fn copy_parcel(to: *mut u8);
    }
    // SAFETY: the host reads just the name, and writes as many bytes as it has announced.
    unsafe {
        let bytes = vec![0; load(name.as_ptr(), name.len())].leak();
        copy_parcel(bytes.as_mut_ptr());
        bytes
    }
}
