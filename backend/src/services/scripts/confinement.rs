//! Takes from a script's process all that it does not need, in case a script gets out of QuickJS.

use std::fs::File;
use std::io::ErrorKind;
use std::net::{Ipv4Addr, UdpSocket};

use serde::{Deserialize, Serialize};

/// What a thread was refused when it tried, once confined.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Denied {
    pub(super) files: bool,
    pub(super) sockets: bool,
}

/// Confines the calling thread for good, as far as the system allows.
pub(super) fn confine() -> Denied {
    #[cfg(all(
        target_os = "linux",
        any(target_arch = "x86_64", target_arch = "aarch64")
    ))]
    {
        // Either alone keeps files away, and the trial below tells if neither did.
        let _ = linux::lock_files();
        let _ = linux::filter_calls();
    }
    let is_denied = |error: std::io::Error| error.kind() == ErrorKind::PermissionDenied;
    Denied {
        files: File::open("/").is_err_and(is_denied),
        sockets: UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).is_err_and(is_denied),
    }
}

#[cfg(all(
    target_os = "linux",
    any(target_arch = "x86_64", target_arch = "aarch64")
))]
mod linux {
    use std::collections::BTreeMap;

    use landlock::{ABI, Access, AccessFs, AccessNet, Ruleset, RulesetAttr, Scope};
    use seccompiler::{
        BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
        SeccompRule,
    };

    /// Enough to use memory, the clock and the descriptors that it has, and to end.
    const ALLOWED: [libc::c_long; 25] = [
        libc::SYS_brk,
        libc::SYS_clock_gettime,
        libc::SYS_clock_nanosleep,
        libc::SYS_close,
        libc::SYS_exit,
        libc::SYS_exit_group,
        libc::SYS_futex,
        libc::SYS_getpid,
        libc::SYS_getrandom,
        libc::SYS_gettid,
        libc::SYS_gettimeofday,
        libc::SYS_madvise,
        libc::SYS_mmap,
        libc::SYS_mprotect,
        libc::SYS_mremap,
        libc::SYS_munmap,
        libc::SYS_nanosleep,
        libc::SYS_read,
        libc::SYS_restart_syscall,
        libc::SYS_rt_sigaction,
        libc::SYS_rt_sigprocmask,
        libc::SYS_rt_sigreturn,
        libc::SYS_sched_yield,
        libc::SYS_sigaltstack,
        libc::SYS_write,
    ];

    /// A rule set with no rule allows nothing that it handles.
    pub(super) fn lock_files() -> anyhow::Result<()> {
        let handled = Ruleset::default()
            .handle_access(AccessFs::from_all(ABI::V6))?
            .handle_access(AccessNet::from_all(ABI::V6))?
            .scope(Scope::from_all(ABI::V6))?;
        handled.create()?.restrict_self()?;
        Ok(())
    }

    pub(super) fn filter_calls() -> anyhow::Result<()> {
        let mut rules = BTreeMap::from_iter(ALLOWED.map(|call| (call, Vec::new())));
        // `abort` signals its own process.
        let own = u64::from(std::process::id());
        let own = SeccompCondition::new(0, SeccompCmpArgLen::Dword, SeccompCmpOp::Eq, own)?;
        rules.insert(libc::SYS_tgkill, vec![SeccompRule::new(vec![own])?]);
        let filter = SeccompFilter::new(
            rules,
            SeccompAction::Errno(libc::EPERM as u32),
            SeccompAction::Allow,
            std::env::consts::ARCH.try_into()?,
        )?;
        Ok(seccompiler::apply_filter(&BpfProgram::try_from(filter)?)?)
    }
}
