//! Refuses sockets and changes to files' metadata, and bounds the number of processes.
//!
//! The supervisor installs the filter on itself once, and every program inherits it.

use super::procfs;
use crate::process::TASK_LIMIT;
use libc::{BPF_ABS, BPF_JEQ, BPF_JGE, BPF_JMP, BPF_LD, BPF_RET, BPF_W, c_long, sock_filter};
use std::io;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, FromRawFd, OwnedFd};

/// In an unused argument, marks the supervisor's own `clone`, which has nobody to ask for leave.
pub const OWN_CLONE: u32 = 0x6a75_6467;

/// The kernel's name for this architecture, and the older calls that only it has.
#[cfg(target_arch = "x86_64")]
const MACHINE: Option<(u32, &[c_long], &[c_long])> = {
    use libc::*;
    Some((
        0xc000_003e,
        &[SYS_chmod, SYS_chown, SYS_lchown, SYS_utime, SYS_utimes, SYS_futimesat],
        &[SYS_fork, SYS_vfork],
    ))
};
#[cfg(target_arch = "aarch64")]
const MACHINE: Option<(u32, &[c_long], &[c_long])> = Some((0xc000_00b7, &[], &[]));
#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
const MACHINE: Option<(u32, &[c_long], &[c_long])> = None;

/// Landlock leaves these open. `io_uring` could make sockets behind the filter's back.
const REFUSED: &[c_long] = {
    use libc::*;
    const FCHMODAT2: c_long = 452;
    const SETXATTRAT: c_long = 463;
    const REMOVEXATTRAT: c_long = 466;
    &[
        SYS_socket,
        SYS_io_uring_setup,
        SYS_fchmod,
        SYS_fchmodat,
        FCHMODAT2,
        SYS_fchown,
        SYS_fchownat,
        SYS_utimensat,
        SYS_setxattr,
        SYS_lsetxattr,
        SYS_fsetxattr,
        SETXATTRAT,
        SYS_removexattr,
        SYS_lremovexattr,
        SYS_fremovexattr,
        REMOVEXATTRAT,
    ]
};

// Offsets in the kernel's `seccomp_data`.
const CALL: u32 = 0;
const ARCHITECTURE: u32 = 4;
const FOURTH_ARGUMENT: u32 = 40;
/// Calls from this number up belong to the x32 interface.
const X32_CALLS: u32 = 0x4000_0000;

/// Installs the filter. The gate is missing where the kernel cannot pass forks to it.
pub fn install() -> io::Result<Option<ForkGate>> {
    let release = rustix::system::uname().release().to_string_lossy().into_owned();
    let version: Vec<u32> =
        release.split('.').take(2).filter_map(|part| part.parse().ok()).collect();
    // Before 5.5 a request can be refused but not granted.
    if version[..] >= [5, 5][..]
        && let Ok(listener) =
            load(&filter(libc::SECCOMP_RET_USER_NOTIF)?, libc::SECCOMP_FILTER_FLAG_NEW_LISTENER)
    {
        // SAFETY: with that flag the call returned a new descriptor.
        return Ok(Some(ForkGate {
            listener: unsafe { OwnedFd::from_raw_fd(listener) },
            tasks: 1,
        }));
    }
    load(&filter(libc::SECCOMP_RET_ALLOW)?, 0).map(|_| None)
}

fn filter(on_fork: u32) -> io::Result<Vec<sock_filter>> {
    let (architecture, old_refused, old_forks) = MACHINE.ok_or(io::ErrorKind::Unsupported)?;
    let step = |code: u32, k: u32, jt: usize, jf: usize| sock_filter {
        code: code as u16,
        jt: jt as u8,
        jf: jf as u8,
        k,
    };
    let fetch = |offset: u32| step(BPF_LD | BPF_W | BPF_ABS, offset, 0, 0);
    let give = |action: u32| step(BPF_RET, action, 0, 0);
    let refuse = libc::SECCOMP_RET_ERRNO | libc::EPERM as u32;

    let mut steps =
        vec![fetch(ARCHITECTURE), step(BPF_JMP | BPF_JEQ, architecture, 1, 0), give(refuse)];
    steps.extend([fetch(CALL), step(BPF_JMP | BPF_JGE, X32_CALLS, 0, 1), give(refuse)]);
    for (calls, action) in [
        ([REFUSED, old_refused].concat(), refuse),
        ([&[libc::SYS_clone3], old_forks].concat(), on_fork),
    ] {
        // A match jumps to the `give` after the list; the last miss jumps over it.
        let later = (0..calls.len()).rev();
        steps.extend(calls.iter().zip(later).map(|(&call, later)| {
            step(BPF_JMP | BPF_JEQ, call as u32, later, usize::from(later == 0))
        }));
        steps.push(give(action));
    }
    steps.extend([
        step(BPF_JMP | BPF_JEQ, libc::SYS_clone as u32, 0, 3),
        fetch(FOURTH_ARGUMENT),
        step(BPF_JMP | BPF_JEQ, OWN_CLONE, 1, 0),
        give(on_fork),
        give(libc::SECCOMP_RET_ALLOW),
    ]);
    Ok(steps)
}

fn load(steps: &[sock_filter], flags: libc::c_ulong) -> io::Result<i32> {
    let program = libc::sock_fprog { len: steps.len() as u16, filter: steps.as_ptr().cast_mut() };
    // Without this flag, some kernels slow a filtered program down to guard against speculation.
    let flags = flags | libc::SECCOMP_FILTER_FLAG_SPEC_ALLOW;
    // SAFETY: the kernel copies the program, which is valid during the call.
    match unsafe {
        libc::syscall(libc::SYS_seccomp, libc::SECCOMP_SET_MODE_FILTER, flags, &raw const program)
    } {
        -1 => Err(io::Error::last_os_error()),
        result => Ok(result as i32),
    }
}

/// Grants or refuses each new process and thread. `RLIMIT_NPROC` would not do: it counts all of
/// a user's processes, and does not bind root.
pub struct ForkGate {
    listener: OwnedFd,
    /// No fewer than are alive: they are only counted again when this reaches the limit.
    tasks: usize,
}

impl ForkGate {
    pub fn reset(&mut self) {
        self.tasks = 1;
    }

    pub fn answer(&mut self) {
        // SAFETY: the request is plain data, which the kernel wants zeroed.
        let mut request: libc::seccomp_notif = unsafe { std::mem::zeroed() };
        // SAFETY: the pointer is to the structure that this `ioctl` fills.
        if unsafe {
            libc::ioctl(self.listener.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_RECV, &mut request)
        } != 0
        {
            return;
        }
        if self.tasks >= TASK_LIMIT {
            self.tasks = procfs::count_tasks();
        }
        let mut response =
            libc::seccomp_notif_resp { id: request.id, val: 0, error: -libc::EAGAIN, flags: 0 };
        if self.tasks < TASK_LIMIT {
            self.tasks += 1;
            (response.error, response.flags) = (0, libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32);
        }
        // SAFETY: the pointer is to the structure that this `ioctl` reads.
        unsafe {
            libc::ioctl(self.listener.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_SEND, &mut response)
        };
    }
}

impl AsFd for ForkGate {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.listener.as_fd()
    }
}
