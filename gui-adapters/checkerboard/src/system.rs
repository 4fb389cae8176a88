//! What the DLL needs of Windows: its own file, the registry, and the code page of CheckerBoard's texts.

use std::{
    io,
    path::Path,
    ptr::{null, null_mut},
};

use windows_sys::Win32::{
    Globalization::{CP_ACP, MultiByteToWideChar, WideCharToMultiByte},
    System::{
        LibraryLoader::{
            GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS, GET_MODULE_HANDLE_EX_FLAG_PIN, GetModuleFileNameW,
            GetModuleHandleExW,
        },
        Registry::{HKEY_CURRENT_USER, REG_SZ, RRF_RT_REG_SZ, RegGetValueW, RegSetKeyValueW},
    },
};

/// Keeps the DLL loaded for good, since its threads outlive CheckerBoard's `FreeLibrary`. Gives its file's stem.
pub(crate) fn pin_this_library() -> String {
    static INSIDE: u16 = 0;
    let (mut library, mut path) = (null_mut(), vec![0; 1 << 15]);
    let flags = GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN;
    // SAFETY: with this flag the second argument is any address in the library, and the buffer has that length.
    let length = unsafe {
        GetModuleHandleExW(flags, &INSIDE, &mut library);
        GetModuleFileNameW(library, path.as_mut_ptr(), path.len() as u32)
    };
    let path = String::from_utf16_lossy(&path[..length as usize]);
    Path::new(&path).file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

pub(crate) fn recall(key: &str, name: &str) -> Option<String> {
    let (key, name, mut value) = (wide(key), wide(name), [0u16; 1024]);
    let (buffer, mut size) = (value.as_mut_ptr().cast(), size_of_val(&value) as u32);
    // SAFETY: the names end in a zero, and the buffer has that size.
    let error = unsafe {
        RegGetValueW(HKEY_CURRENT_USER, key.as_ptr(), name.as_ptr(), RRF_RT_REG_SZ, null_mut(), buffer, &mut size)
    };
    value.split(|&unit| unit == 0).next().filter(|_| error == 0).map(String::from_utf16_lossy)
}

pub(crate) fn remember(key: &str, name: &str, value: &str) -> io::Result<()> {
    let (key, name, value) = (wide(key), wide(name), wide(value));
    let (data, size) = (value.as_ptr().cast(), size_of_val(&*value) as u32);
    // SAFETY: the texts end in a zero, and the value has that size.
    match unsafe { RegSetKeyValueW(HKEY_CURRENT_USER, key.as_ptr(), name.as_ptr(), REG_SZ, data, size) } {
        0 => Ok(()),
        error => Err(io::Error::from_raw_os_error(error as i32)),
    }
}

pub(crate) fn decode(bytes: &[u8]) -> String {
    let (mut units, length) = (vec![0; bytes.len()], bytes.len() as i32);
    // SAFETY: both buffers have that length.
    let count = unsafe { MultiByteToWideChar(CP_ACP, 0, bytes.as_ptr(), length, units.as_mut_ptr(), length) };
    String::from_utf16_lossy(&units[..count as usize])
}

pub(crate) fn encode(text: &str) -> Vec<u8> {
    let units = Vec::from_iter(text.encode_utf16());
    let mut bytes = vec![0; 4 * units.len()];
    let (length, room) = (units.len() as i32, bytes.len() as i32);
    // SAFETY: the buffers have those lengths.
    let count =
        unsafe { WideCharToMultiByte(CP_ACP, 0, units.as_ptr(), length, bytes.as_mut_ptr(), room, null(), null_mut()) };
    bytes.truncate(count as usize);
    bytes
}

fn wide(text: &str) -> Vec<u16> {
    text.encode_utf16().chain([0]).collect()
}
