//! Child processes in job objects, which kill them with all that they have started.

use std::{
    io,
    os::windows::{
        io::{AsRawHandle, HandleOrNull, OwnedHandle},
        process::CommandExt,
    },
    process::{Child, Command, ExitStatus},
    ptr,
    sync::LazyLock,
};

use spielwerk_engine::Usage;
use windows_sys::Win32::{
    Foundation::{HANDLE, NTSTATUS, STATUS_ACCESS_VIOLATION, STATUS_DLL_NOT_FOUND, STATUS_STACK_OVERFLOW},
    System::{
        Diagnostics::Debug::{SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode},
        JobObjects::{
            AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
            JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectExtendedLimitInformation, SetInformationJobObject,
            TerminateJobObject,
        },
        Threading::{CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED, GetCurrentProcess},
    },
};

use super::{checked, usage};

#[link(name = "ntdll")]
unsafe extern "system" {
    /// The standard library keeps the handle of a child's first thread to itself, so `ResumeThread` cannot be used.
    fn NtResumeProcess(process: HANDLE) -> NTSTATUS;
}

/// This process's own job, which a child is born into. It covers the moment before the child has joined its group.
static FAMILY: LazyLock<Option<ProcessGroup>> = LazyLock::new(|| {
    // SAFETY: it only sets flags. Children inherit them, so a bot that crashes ends at once and shows no dialog.
    unsafe { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX) };
    // SAFETY: it only gives a constant.
    let this = unsafe { GetCurrentProcess() };
    ProcessGroup::new().ok().filter(|family| family.admit(this).is_ok())
});

/// Its members die when it is dropped, or with this process, which has the job's only handle.
pub(crate) struct ProcessGroup {
    job: OwnedHandle,
}

impl ProcessGroup {
    pub(crate) fn new() -> io::Result<Self> {
        // SAFETY: a job needs no attributes and no name, and the handle is null or ours to close.
        let job = unsafe { HandleOrNull::from_raw_handle(CreateJobObjectW(ptr::null(), ptr::null())) };
        let job = OwnedHandle::try_from(job).map_err(|_| io::Error::last_os_error())?;
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
        let (class, size) = (JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
        // SAFETY: the struct is the one for this class, and has that size.
        checked(unsafe { SetInformationJobObject(job.as_raw_handle(), class, (&raw const limits).cast(), size) })?;
        Ok(Self { job })
    }

    /// Starts the command as a member. It runs only once it has joined, so nothing that it starts stays outside.
    pub(crate) fn spawn(&self, command: &mut Command) -> io::Result<Child> {
        LazyLock::force(&FAMILY);
        // In a console group of its own it does not get our Ctrl-C.
        let mut child = command.creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP).spawn()?;
        let process = child.as_raw_handle();
        // SAFETY: the handle is open for as long as `child` lives.
        let running = self.admit(process).and_then(|()| match unsafe { NtResumeProcess(process) } {
            0.. => Ok(()),
            status => Err(io::Error::other(format!("it stays suspended, with the status {status:#x}"))),
        });
        running.inspect_err(|_| drop(child.kill())).map(|()| child)
    }

    pub(crate) fn usage(&self, _: &Child) -> Option<Usage> {
        usage::of_job(&self.job)
    }

    pub(crate) fn kill(&self) {
        // SAFETY: the handle is open.
        let _already_dead = unsafe { TerminateJobObject(self.job.as_raw_handle(), 1) };
    }

    fn admit(&self, process: HANDLE) -> io::Result<()> {
        // SAFETY: the system checks both handles.
        checked(unsafe { AssignProcessToJobObject(self.job.as_raw_handle(), process) })
    }
}

/// The rest of a sentence that begins with the process's name.
pub(crate) fn describe_exit(status: ExitStatus) -> String {
    match status.code() {
        Some(STATUS_ACCESS_VIOLATION) => "crashed with an access violation".to_owned(),
        Some(STATUS_STACK_OVERFLOW) => "crashed with a stack overflow".to_owned(),
        Some(STATUS_DLL_NOT_FOUND) => "ended because a DLL that it needs is missing".to_owned(),
        _ => format!("ended with {status}"),
    }
}
