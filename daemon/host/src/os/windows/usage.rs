//! The CPU time and the memory that have been used.

use std::{
    os::windows::io::{AsRawHandle, OwnedHandle},
    process::Child,
    ptr,
    time::Duration,
};

use spielwerk_engine::Usage;
use windows_sys::Win32::{
    Foundation::FILETIME,
    System::{
        JobObjects::{
            JOBOBJECT_BASIC_ACCOUNTING_INFORMATION, JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JOBOBJECTINFOCLASS,
            JobObjectBasicAccountingInformation, JobObjectExtendedLimitInformation, QueryInformationJobObject,
        },
        ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS},
        Threading::{GetCurrentThread, GetThreadTimes},
    },
};

use super::checked;

/// The unit of the system's times.
const TICK_NANOSECONDS: u64 = 100;

pub(crate) fn thread_time() -> Duration {
    let [mut creation, mut exit, mut kernel, mut user] = [FILETIME::default(); 4];
    // SAFETY: it only writes the four times.
    unsafe { GetThreadTimes(GetCurrentThread(), &mut creation, &mut exit, &mut kernel, &mut user) };
    let ticks = |time: FILETIME| u64::from(time.dwHighDateTime) << 32 | u64::from(time.dwLowDateTime);
    Duration::from_nanos((ticks(kernel) + ticks(user)) * TICK_NANOSECONDS)
}

pub(crate) fn resident_mib(child: &Child) -> Option<u64> {
    let (mut counters, size) = (PROCESS_MEMORY_COUNTERS::default(), size_of::<PROCESS_MEMORY_COUNTERS>() as u32);
    // SAFETY: the handle is open, and the struct has that size.
    checked(unsafe { K32GetProcessMemoryInfo(child.as_raw_handle(), &mut counters, size) }).ok()?;
    Some(counters.WorkingSetSize as u64 >> 20)
}

/// All processes that have been in the job. Wine keeps no such accounts, and answers with zeros.
pub(super) fn of_job(job: &OwnedHandle) -> Option<Usage> {
    // SAFETY: each struct is the one for its class.
    let (times, limits) = unsafe {
        (
            query::<JOBOBJECT_BASIC_ACCOUNTING_INFORMATION>(job, JobObjectBasicAccountingInformation)?,
            query::<JOBOBJECT_EXTENDED_LIMIT_INFORMATION>(job, JobObjectExtendedLimitInformation)?,
        )
    };
    let cpu_time = Duration::from_nanos((times.TotalKernelTime + times.TotalUserTime) as u64 * TICK_NANOSECONDS);
    Some(Usage { cpu_time, peak_memory: limits.PeakJobMemoryUsed as u64 }).filter(|usage| usage.peak_memory > 0)
}

/// # Safety
/// `T` must be the struct of that class.
unsafe fn query<T: Default>(job: &OwnedHandle, class: JOBOBJECTINFOCLASS) -> Option<T> {
    let (mut answer, job, size) = (T::default(), job.as_raw_handle(), size_of::<T>() as u32);
    // SAFETY: by this function's contract.
    checked(unsafe { QueryInformationJobObject(job, class, (&raw mut answer).cast(), size, ptr::null_mut()) }).ok()?;
    Some(answer)
}
