//! The seccomp filter: system calls that reach what Landlock and namespaces do not guard.
//!
//! A denied call fails with an error instead of killing the program, since runtimes try many
//! things that they can do without.

use std::collections::BTreeMap;
use std::error::Error;

use libc::c_long;
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition,
    SeccompFilter, SeccompRule, sock_filter,
};

use crate::run::protocol::Purpose;

#[rustfmt::skip]
const ALWAYS_DENIED: &[c_long] = &[
    // The network, and local services. io_uring would do the same out of the filter's sight.
    libc::SYS_socket, libc::SYS_connect, libc::SYS_bind, libc::SYS_io_uring_setup,
    // Other processes, and a program's own share of the cores.
    libc::SYS_ptrace, libc::SYS_process_vm_readv, libc::SYS_process_vm_writev,
    libc::SYS_pidfd_getfd, libc::SYS_setpriority, 
    libc::SYS_sched_setparam, libc::SYS_sched_setattr, libc::SYS_ioprio_set,
    // Memory that is not measured, and objects that outlive a run.
    libc::SYS_memfd_create, libc::SYS_shmget, libc::SYS_shmat, libc::SYS_shmctl, libc::SYS_msgget,
    libc::SYS_msgsnd, libc::SYS_msgrcv, libc::SYS_msgctl, libc::SYS_semget, libc::SYS_semop,
    libc::SYS_semtimedop, libc::SYS_semctl, libc::SYS_mq_open, libc::SYS_mq_unlink,
    libc::SYS_add_key, libc::SYS_request_key, libc::SYS_keyctl,
    // Parts of the kernel that no contest program needs.
    libc::SYS_unshare, libc::SYS_setns, libc::SYS_bpf, libc::SYS_perf_event_open,
    libc::SYS_userfaultfd, libc::SYS_syslog, libc::SYS_fanotify_init, libc::SYS_inotify_add_watch,
    // Changes to files that Landlock does not see, or not in all its versions.
    libc::SYS_truncate, libc::SYS_fchown, libc::SYS_fchownat, libc::SYS_setxattr,
    libc::SYS_lsetxattr, libc::SYS_fsetxattr, libc::SYS_removexattr, libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
    #[cfg(target_arch = "x86_64")] libc::SYS_chown,
    #[cfg(target_arch = "x86_64")] libc::SYS_lchown,
];

/// Landlock does not see these, so they could reach the user's files. They do nothing and succeed,
/// so that a script may still `touch` and `chmod` its own.
#[rustfmt::skip]
const IGNORED_EXCEPT_IN_BUILDS: &[c_long] = &[
    libc::SYS_fchmod, libc::SYS_fchmodat, libc::SYS_utimensat,
    #[cfg(target_arch = "x86_64")] libc::SYS_chmod,
    #[cfg(target_arch = "x86_64")] libc::SYS_utime,
    #[cfg(target_arch = "x86_64")] libc::SYS_utimes,
    #[cfg(target_arch = "x86_64")] libc::SYS_futimesat,
];

/// Mono complains on standard output if this fails, so it does nothing and succeeds.
const ALWAYS_IGNORED: &[c_long] = &[libc::SYS_sched_setscheduler];

/// `memfd_secret`, the first call after Landlock's. Later ones, and all of x32, number higher.
const FIRST_UNKNOWN_CALL: c_long = 447;
/// `FS_IOC_SETFLAGS` and `FS_IOC_FSSETXATTR`, which work on a file opened only for reading.
const ATTRIBUTE_IOCTLS: [i32; 2] = [0x4008_6602, 0x401c_5820];

pub(super) fn install(purpose: Purpose) -> Result<(), Box<dyn Error>> {
    let mut rules = rules_on_arguments()?;
    rules.extend(ALWAYS_DENIED.iter().map(|&call| (call, Vec::new())));
    #[allow(clippy::useless_conversion, reason = "a `long` is narrower on some targets")]
    let rules = rules.into_iter().map(|(call, rules)| (call.into(), rules));
    let denied = SeccompAction::Errno(libc::EPERM as u32);
    let architecture = std::env::consts::ARCH.try_into()?;
    let filter = SeccompFilter::new(rules.collect(), SeccompAction::Allow, denied, architecture)?;
    let mut program = absent_calls();
    let ignored = IGNORED_EXCEPT_IN_BUILDS
        .iter()
        .filter(|_| purpose == Purpose::Running)
        .chain(ALWAYS_IGNORED);
    program.extend(ignored.flat_map(|&call| {
        [jump(libc::BPF_JEQ, call, 0, 1), instruction(libc::BPF_RET, libc::SECCOMP_RET_ERRNO, 0, 0)]
    }));
    program.extend(BpfProgram::try_from(filter)?);
    Ok(seccompiler::apply_filter(&program)?)
}

fn rules_on_arguments() -> Result<BTreeMap<c_long, Vec<SeccompRule>>, BackendError> {
    let rule = |argument, comparison, value: i32| {
        let value = u64::from(value.cast_unsigned());
        let condition = SeccompCondition::new(argument, SeccompCmpArgLen::Dword, comparison, value);
        SeccompRule::new(vec![condition?])
    };
    let masked =
        |argument, mask: i32, value| rule(argument, SeccompCmpOp::MaskedEq(mask as u64), value);
    let another_process = || rule(0, SeccompCmpOp::Ne, 0);
    let truncating_read = |flags| masked(flags, libc::O_ACCMODE | libc::O_TRUNC, libc::O_TRUNC);
    let set_attributes = ATTRIBUTE_IOCTLS.map(|request| rule(1, SeccompCmpOp::Eq, request));
    Ok(BTreeMap::from([
        // Every other namespace needs a capability, which only a new user namespace would give.
        (libc::SYS_clone, vec![masked(0, libc::CLONE_NEWUSER, libc::CLONE_NEWUSER)?]),
        // Runtimes use socket pairs as pipes, but datagram and raw ones can send to any address.
        (libc::SYS_socketpair, vec![masked(1, 0b1110, libc::SOCK_DGRAM)?]),
        (libc::SYS_prlimit64, vec![another_process()?]),
        (libc::SYS_sched_setaffinity, vec![another_process()?]),
        // This mode takes disk space without counting towards the limit on a file's size.
        (libc::SYS_fallocate, vec![rule(1, SeccompCmpOp::Ne, 0)?]),
        (libc::SYS_ioctl, set_attributes.into_iter().collect::<Result<_, _>>()?),
        (libc::SYS_openat, vec![truncating_read(2)?]),
        #[cfg(target_arch = "x86_64")]
        (libc::SYS_open, vec![truncating_read(1)?]),
    ]))
}

/// Answers "no such call" where the filter cannot see the arguments or does not know the call, so
/// that libraries fall back on older ones. `seccompiler` allows only one answer in a filter.
fn absent_calls() -> BpfProgram {
    let absent = libc::SECCOMP_RET_ERRNO | libc::ENOSYS as u32;
    vec![
        instruction(libc::BPF_LD | libc::BPF_W | libc::BPF_ABS, 0, 0, 0),
        jump(libc::BPF_JEQ, libc::SYS_clone3, 2, 0),
        jump(libc::BPF_JEQ, libc::SYS_openat2, 1, 0),
        jump(libc::BPF_JGE, FIRST_UNKNOWN_CALL, 0, 1),
        instruction(libc::BPF_RET, absent, 0, 0),
    ]
}

fn instruction(code: u32, k: u32, jt: u8, jf: u8) -> sock_filter {
    sock_filter { code: code as u16, jt, jf, k }
}

fn jump(test: u32, call: c_long, if_true: u8, if_false: u8) -> sock_filter {
    instruction(libc::BPF_JMP | test, call as u32, if_true, if_false)
}
