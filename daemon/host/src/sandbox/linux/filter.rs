//! The system calls that a bot is refused.

use std::{collections::BTreeMap, env::consts::ARCH, error::Error};

use libc::{c_int, c_long};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter, SeccompRule,
    apply_filter, sock_filter,
};

/// These look as if the kernel lacked them, so that libraries fall back on others.
#[rustfmt::skip]
const MISSING: &[c_long] = &[
    // Their arguments are behind pointers, and could ask for a namespace or for a SIGCONT.
    libc::SYS_clone3, libc::SYS_timer_create, libc::SYS_mq_open,
    // Memory that no process is charged for.
    libc::SYS_memfd_create, libc::SYS_memfd_secret, libc::SYS_shmget, libc::SYS_msgget, libc::SYS_semget,
    // Work that goes on during a pause.
    libc::SYS_io_uring_setup,
];

#[rustfmt::skip]
const FORBIDDEN: &[c_long] = &[
    // Leaving the process group.
    libc::SYS_setsid, libc::SYS_setpgid,
    // Rights, and the parts of the kernel that no namespace divides.
    libc::SYS_unshare, libc::SYS_setns, libc::SYS_ptrace, libc::SYS_bpf, libc::SYS_perf_event_open,
    libc::SYS_userfaultfd, libc::SYS_add_key, libc::SYS_request_key, libc::SYS_keyctl, libc::SYS_syslog,
];

/// `F_SETSIG`, which the `libc` crate lacks.
const SET_SIGNAL: c_int = 10;

type Rules = BTreeMap<c_long, Vec<SeccompRule>>;

pub(super) fn install(may_exec: bool) -> Result<(), Box<dyn Error + Send + Sync>> {
    let always = |calls: &[c_long]| Rules::from_iter(calls.iter().map(|&call| (call, Vec::new())));
    let mut forbidden = always(FORBIDDEN);
    forbidden.append(&mut always(if may_exec { &[] } else { &[libc::SYS_execve, libc::SYS_execveat] }));

    let is = |argument, value: c_int| (argument, SeccompCmpOp::Eq, value);
    let has = |argument, mask: c_int, bits: c_int| (argument, SeccompCmpOp::MaskedEq(mask as u64), bits);
    let shared = libc::MAP_SHARED | libc::MAP_ANONYMOUS;
    for (call, (argument, operator, value)) in [
        // Every way to end a pause.
        (libc::SYS_kill, is(1, libc::SIGCONT)),
        (libc::SYS_tkill, is(1, libc::SIGCONT)),
        (libc::SYS_tgkill, is(2, libc::SIGCONT)),
        (libc::SYS_rt_sigqueueinfo, is(1, libc::SIGCONT)),
        (libc::SYS_rt_tgsigqueueinfo, is(2, libc::SIGCONT)),
        (libc::SYS_pidfd_send_signal, is(1, libc::SIGCONT)),
        (libc::SYS_clone, has(0, libc::CSIGNAL, libc::SIGCONT)),
        (libc::SYS_prctl, is(0, libc::PR_SET_PDEATHSIG)),
        (libc::SYS_fcntl, is(1, SET_SIGNAL)),
        // Rights again.
        (libc::SYS_clone, has(0, libc::CLONE_NEWUSER, libc::CLONE_NEWUSER)),
        // With no files to open, the warden could not measure the memory.
        (libc::SYS_prlimit64, (0, SeccompCmpOp::Ne, 0)),
        // Its pages stay when they are unmapped, and then no process is charged for them.
        (libc::SYS_mmap, has(3, shared, shared)),
        // Some kinds, such as those to a virtual machine's host, pass by the network namespace.
        (libc::SYS_socket, (0, SeccompCmpOp::Ne, libc::AF_UNIX)),
    ] {
        let condition = SeccompCondition::new(argument, SeccompCmpArgLen::Dword, operator, value as u64)?;
        forbidden.entry(call).or_default().push(SeccompRule::new(vec![condition])?);
    }

    for (rules, error) in [(always(MISSING), libc::ENOSYS), (forbidden, libc::EPERM)] {
        let filter =
            SeccompFilter::new(rules, SeccompAction::Allow, SeccompAction::Errno(error as u32), ARCH.try_into()?);
        apply_filter(&BpfProgram::try_from(filter?)?)?;
    }
    Ok(apply_filter(&without_x32())?)
}

/// On x86-64 each call has a second number with bit 30 set, and seccompiler has no rule for a range.
fn without_x32() -> [sock_filter; 4] {
    let step = |code: u32, k, jf| sock_filter { code: code as u16, jt: 0, jf, k };
    [
        step(libc::BPF_LD | libc::BPF_W | libc::BPF_ABS, 0, 0),
        step(libc::BPF_JMP | libc::BPF_JGE | libc::BPF_K, 1 << 30, 1),
        step(libc::BPF_RET | libc::BPF_K, libc::SECCOMP_RET_ERRNO | libc::ENOSYS as u32, 0),
        step(libc::BPF_RET | libc::BPF_K, libc::SECCOMP_RET_ALLOW, 0),
    ]
}
