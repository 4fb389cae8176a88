//! A pipe to a child that can be waited for with a deadline.
//!
//! Windows cannot poll a pipe. Our end is therefore opened for overlapped I/O: a transfer is begun, and goes on in a
//! buffer of the pipe's own while the caller does other things.

use std::{
    cell::UnsafeCell,
    fs::File,
    hash::{BuildHasher, RandomState},
    io,
    os::windows::io::{AsRawHandle, HandleOrInvalid, OwnedHandle},
    process,
    ptr::{null, null_mut},
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use windows_sys::Win32::{
    Foundation::{ERROR_BROKEN_PIPE, ERROR_IO_INCOMPLETE, ERROR_IO_PENDING, ERROR_OPERATION_ABORTED, WAIT_TIMEOUT},
    Storage::FileSystem::{
        FILE_FLAG_FIRST_PIPE_INSTANCE, FILE_FLAG_OVERLAPPED, PIPE_ACCESS_DUPLEX, ReadFile, WriteFile,
    },
    System::{
        IO::{CancelIoEx, GetOverlappedResult, OVERLAPPED},
        Pipes::{CreateNamedPipeW, PIPE_REJECT_REMOTE_CLIENTS},
        Threading::WaitForSingleObject,
    },
};

use super::checked;

const BYTES: usize = 64 << 10;

/// Our end, which is either read or written.
pub(crate) struct Pipe {
    handle: OwnedHandle,
    /// The system has it while `is_pending`.
    transfer: Box<UnsafeCell<Transfer>>,
    is_pending: bool,
    /// What has been read, and not yet handed out.
    unread: Vec<u8>,
}

struct Transfer {
    state: OVERLAPPED,
    bytes: [u8; BYTES],
}

// SAFETY: `OVERLAPPED` only looks as if it held pointers, and any thread may finish or cancel a transfer.
unsafe impl Send for Pipe {}

impl Pipe {
    /// Also gives the child's end, which blocks as usual.
    pub(super) fn new() -> io::Result<(Self, File)> {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        let unique = RandomState::new().hash_one(COUNT.fetch_add(1, Relaxed));
        let name = format!(r"\\.\pipe\spielwerk-{}-{unique:x}", process::id());
        let wide = Vec::from_iter(name.encode_utf16().chain([0]));
        // With one instance, nobody else can be connected if our own `open` succeeds.
        let (mode, size) = (PIPE_ACCESS_DUPLEX | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE, BYTES as u32);
        // SAFETY: the name ends in a zero, and the handle is invalid or ours to close.
        let handle = unsafe {
            let handle = CreateNamedPipeW(wide.as_ptr(), mode, PIPE_REJECT_REMOTE_CLIENTS, 1, size, size, 0, null());
            HandleOrInvalid::from_raw_handle(handle)
        };
        let handle = OwnedHandle::try_from(handle).map_err(|_| io::Error::last_os_error())?;
        let theirs = File::options().read(true).write(true).open(name)?;
        let transfer = Box::new(UnsafeCell::new(Transfer { state: OVERLAPPED::default(), bytes: [0; BYTES] }));
        Ok((Self { handle, transfer, is_pending: false, unread: Vec::new() }, theirs))
    }

    /// `None` if nothing has arrived, and 0 at the end.
    pub(super) fn read(&mut self, buffer: &mut [u8]) -> io::Result<Option<usize>> {
        match self.fill(0) {
            Err(error) if is(&error, ERROR_BROKEN_PIPE) => return Ok(Some(0)),
            outcome => outcome?,
        }
        let count = buffer.len().min(self.unread.len());
        buffer[..count].copy_from_slice(self.unread.drain(..count).as_slice());
        Ok((count > 0).then_some(count))
    }

    pub(super) fn wait_for_input(&mut self, milliseconds: u32) -> bool {
        self.fill(milliseconds).is_err() || !self.unread.is_empty()
    }

    /// `None` while the bytes are on their way. The next call must then bring the same ones.
    pub(super) fn write(&mut self, bytes: &[u8]) -> io::Result<Option<usize>> {
        if !self.is_pending {
            let count = bytes.len().min(BYTES);
            self.transfer.get_mut().bytes[..count].copy_from_slice(&bytes[..count]);
            let (handle, (state, bytes)) = (self.handle.as_raw_handle(), self.lend());
            // SAFETY: both stay in place and untouched until the transfer has ended, which `drop` waits for.
            self.note_begun(checked(unsafe { WriteFile(handle, bytes, count as u32, null_mut(), state) }))?;
        }
        self.outcome()
    }

    /// Waits for the end of the pending transfer. Without an event of its own, that signals the handle.
    pub(super) fn wait(&self, milliseconds: u32) -> bool {
        // SAFETY: the handle is open.
        unsafe { WaitForSingleObject(self.handle.as_raw_handle(), milliseconds) != WAIT_TIMEOUT }
    }

    fn fill(&mut self, milliseconds: u32) -> io::Result<()> {
        if !self.unread.is_empty() {
            return Ok(());
        }
        if !self.is_pending {
            let (handle, (state, bytes)) = (self.handle.as_raw_handle(), self.lend());
            // SAFETY: as in `write`.
            self.note_begun(checked(unsafe { ReadFile(handle, bytes, BYTES as u32, null_mut(), state) }))?;
        }
        let mut outcome = self.outcome()?;
        if self.is_pending && self.wait(milliseconds) {
            outcome = self.outcome()?;
        }
        if let Some(count) = outcome {
            self.unread.extend(&self.transfer.get_mut().bytes[..count]);
        }
        Ok(())
    }

    fn lend(&self) -> (*mut OVERLAPPED, *mut u8) {
        let transfer = self.transfer.get();
        // SAFETY: both are fields of the box, and neither is read.
        unsafe { (&raw mut (*transfer).state, (&raw mut (*transfer).bytes).cast()) }
    }

    fn note_begun(&mut self, begun: io::Result<()>) -> io::Result<()> {
        begun.or_else(|error| if is(&error, ERROR_IO_PENDING) { Ok(()) } else { Err(error) })?;
        self.is_pending = true;
        Ok(())
    }

    /// The count of bytes, if the pending transfer has ended with one.
    fn outcome(&mut self) -> io::Result<Option<usize>> {
        let mut count = 0;
        // SAFETY: the state is that of a transfer on this handle.
        let ended = checked(unsafe { GetOverlappedResult(self.handle.as_raw_handle(), self.lend().0, &mut count, 0) });
        self.is_pending = ended.as_ref().is_err_and(|error| is(error, ERROR_IO_INCOMPLETE));
        match ended {
            // A transfer is cancelled when the thread that began it ends. The next call begins another.
            Err(error) if self.is_pending || is(&error, ERROR_OPERATION_ABORTED) => Ok(None),
            ended => ended.map(|()| Some(count as usize)),
        }
    }
}

impl Drop for Pipe {
    fn drop(&mut self) {
        if self.is_pending {
            let (handle, state) = (self.handle.as_raw_handle(), self.lend().0);
            // SAFETY: the state is that of a transfer on this handle, and the system is done with it after the wait.
            unsafe {
                CancelIoEx(handle, state);
                GetOverlappedResult(handle, state, &mut 0, 1);
            }
        }
    }
}

fn is(error: &io::Error, code: u32) -> bool {
    error.raw_os_error() == Some(code as i32)
}
