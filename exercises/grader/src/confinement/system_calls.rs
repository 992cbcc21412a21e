//! The system calls that a confined process may make. Any other fails, as if Linux lacked it.
//!
//! Landlock guards what is in a file, and little else. So what is missing here matters most:
//! sockets, signals to other processes, shared memory that outlives a case, a file's mode and
//! times, and leaving the process group by which the grader ends whatever was started.

use std::collections::BTreeMap;

use anyhow::Result;
use libc::*;
use seccompiler::SeccompCmpOp::{self, Eq, Ne};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCondition, SeccompFilter, SeccompRule,
};

#[rustfmt::skip]
const FILES: &[c_long] = &[
    SYS_openat, SYS_close, SYS_close_range, SYS_read, SYS_readv, SYS_pread64, SYS_write, SYS_writev,
    SYS_pwrite64, SYS_lseek, SYS_fstat, SYS_newfstatat, SYS_statx, SYS_statfs, SYS_fstatfs,
    SYS_faccessat, SYS_faccessat2, SYS_readlinkat, SYS_getdents64, SYS_getcwd, SYS_chdir,
    SYS_fchdir, SYS_mkdirat, SYS_unlinkat, SYS_renameat, SYS_renameat2, SYS_linkat, SYS_ftruncate,
    SYS_fsync, SYS_fdatasync, SYS_flock, SYS_umask, SYS_dup, SYS_dup3, SYS_pipe2, SYS_ppoll,
];

#[rustfmt::skip]
const MEMORY: &[c_long] = &[SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise];

/// Rust's `Command` hears of a failed start through a pair of sockets, which lead nowhere else.
#[rustfmt::skip]
const THREADS_AND_CHILDREN: &[c_long] = &[
    SYS_clone, SYS_clone3, SYS_execve, SYS_wait4, SYS_waitid, SYS_exit, SYS_exit_group, SYS_futex,
    SYS_set_robust_list, SYS_set_tid_address, SYS_rseq, SYS_sched_yield, SYS_sched_getaffinity,
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_sigaltstack, SYS_restart_syscall,
    SYS_socketpair, SYS_recvfrom,
];

#[rustfmt::skip]
const FACTS_AND_TIME: &[c_long] = &[
    SYS_getpid, SYS_getppid, SYS_gettid, SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid,
    SYS_getrlimit, SYS_getrusage, SYS_getrandom, SYS_uname, SYS_sysinfo, SYS_times,
    SYS_gettimeofday, SYS_clock_gettime, SYS_clock_getres, SYS_nanosleep, SYS_clock_nanosleep,
];

/// Linux came to Arm later, and gave it only the newer call that does the job of each of these.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const OLDER: &[c_long] = &[
    SYS_open, SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_mkdir, SYS_rmdir, SYS_unlink,
    SYS_rename, SYS_link, SYS_dup2, SYS_pipe, SYS_poll, SYS_fork, SYS_vfork, SYS_arch_prctl,
    SYS_time,
];
#[cfg(target_arch = "aarch64")]
const OLDER: &[c_long] = &[];

/// Like `F_SETOWN`, it has signals sent to a process of the caller's choice.
const F_SETOWN_EX: u64 = 15;

pub(super) fn restrict() -> Result<()> {
    let mut allowed = BTreeMap::new();
    for call in [FILES, MEMORY, THREADS_AND_CHILDREN, FACTS_AND_TIME, OLDER].concat() {
        allowed.insert(call, Vec::new());
    }
    let mut allow_if = |call, conditions| {
        allowed.insert(call, vec![SeccompRule::new(conditions)?]);
        anyhow::Ok(())
    };

    // `abort` signals its own process.
    allow_if(SYS_tgkill, vec![argument(0, Eq, std::process::id().into())?])?;
    // A limit may be read. With no new value to point at, none is changed.
    allow_if(SYS_prlimit64, vec![argument(2, Eq, 0)?])?;
    // Reading two pipes at once makes them non-blocking.
    allow_if(SYS_ioctl, vec![argument(1, Eq, FIONBIO)?])?;
    allow_if(SYS_fcntl, vec![command_is_not(F_SETOWN as u64)?, command_is_not(F_SETOWN_EX)?])?;

    let refuse = SeccompAction::Errno(ENOSYS as u32);
    let processor = std::env::consts::ARCH.try_into()?;
    let filter = SeccompFilter::new(allowed, refuse, SeccompAction::Allow, processor)?;
    Ok(seccompiler::apply_filter(&BpfProgram::try_from(filter)?)?)
}

fn argument(position: u8, comparison: SeccompCmpOp, value: u64) -> Result<SeccompCondition> {
    Ok(SeccompCondition::new(position, SeccompCmpArgLen::Qword, comparison, value)?)
}

/// Linux ignores the upper half of `fcntl`'s command, so the comparison must too.
fn command_is_not(command: u64) -> Result<SeccompCondition> {
    Ok(SeccompCondition::new(1, SeccompCmpArgLen::Dword, Ne, command)?)
}
