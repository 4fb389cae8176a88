//! Giving memory back to the system. Left alone, glibc keeps what a busy hour took for as long as the process lives.

/// Makes large blocks go back as soon as they are freed.
pub fn hoard_less_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it only sets a threshold, which the allocator reads under its own locks.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 1 << 20);
    }
}

/// Gives back the free pages between the blocks that are in use.
pub fn return_free_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it touches no block that is in use, and any thread may call it.
    unsafe {
        libc::malloc_trim(0);
    }
}
