//! The seccomp filter that passes some system calls to the supervisor, and the means to answer
//! them.
//!
//! The supervisor installs the filter on itself once, and every program inherits it.

use libc::{
    BPF_ABS, BPF_JEQ, BPF_JGE, BPF_JMP, BPF_JSET, BPF_LD, BPF_RET, BPF_W, c_long, sock_filter,
};
use std::fs::File;
use std::io;
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd};

/// The supervisor puts this in an unused argument of `clone`, so that the filter lets it through.
pub const SUPERVISOR_CLONE: u32 = 0x6a75_6467;

/// A system call that is filtered. With `is_at`, it has a folder's descriptor before each path.
#[derive(Clone, Copy, PartialEq)]
pub enum Call {
    Fork,
    Socket,
    /// `io_uring` could make sockets without the filter seeing it.
    Ring,
    Open {
        is_at: bool,
    },
    Link {
        is_at: bool,
    },
    Unlink {
        is_at: bool,
    },
    /// Changes a file's mode, owner, times or attributes, which Landlock does not restrict.
    Change {
        has_descriptor: bool,
        has_path: bool,
    },
}

const BY_PATH: Call = Call::Change { has_descriptor: false, has_path: true };
const BY_DESCRIPTOR: Call = Call::Change { has_descriptor: true, has_path: false };
const BY_BOTH: Call = Call::Change { has_descriptor: true, has_path: true };

const CALLS: &[(Call, &[c_long])] = {
    use libc::*;
    const FCHMODAT2: c_long = 452;
    const SETXATTRAT: c_long = 463;
    const REMOVEXATTRAT: c_long = 466;
    &[
        (Call::Fork, &[SYS_clone, SYS_clone3]),
        (Call::Socket, &[SYS_socket]),
        (Call::Ring, &[SYS_io_uring_setup]),
        (Call::Open { is_at: true }, &[SYS_openat]),
        (Call::Link { is_at: true }, &[SYS_linkat]),
        (Call::Unlink { is_at: true }, &[SYS_unlinkat]),
        (BY_PATH, &[SYS_setxattr, SYS_lsetxattr, SYS_removexattr, SYS_lremovexattr]),
        (BY_DESCRIPTOR, &[SYS_fchmod, SYS_fchown, SYS_fsetxattr, SYS_fremovexattr]),
        (
            BY_BOTH,
            &[SYS_fchmodat, FCHMODAT2, SYS_fchownat, SYS_utimensat, SETXATTRAT, REMOVEXATTRAT],
        ),
    ]
};

type Machine = (u32, &'static [(Call, &'static [c_long])]);

/// The kernel's name for this architecture, and the older calls that only it has.
#[cfg(target_arch = "x86_64")]
const MACHINE: Option<Machine> = {
    use libc::*;
    Some((
        0xc000_003e,
        &[
            (Call::Fork, &[SYS_fork, SYS_vfork]),
            (Call::Open { is_at: false }, &[SYS_open]),
            (Call::Link { is_at: false }, &[SYS_link]),
            (Call::Unlink { is_at: false }, &[SYS_unlink]),
            (BY_PATH, &[SYS_chmod, SYS_chown, SYS_lchown, SYS_utime, SYS_utimes]),
            (BY_BOTH, &[SYS_futimesat]),
        ],
    ))
};
#[cfg(target_arch = "aarch64")]
const MACHINE: Option<Machine> = Some((0xc000_00b7, &[]));
#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
const MACHINE: Option<Machine> = None;

fn calls() -> impl Iterator<Item = (Call, c_long)> {
    let older = MACHINE.map_or(&[][..], |(_, older)| older);
    CALLS
        .iter()
        .chain(older)
        .flat_map(|&(call, numbers)| numbers.iter().map(move |&number| (call, number)))
}

/// An `open` with none of these flags only reads, and is not passed on. `O_NOFOLLOW` is among them
/// because the C library opens shared memory with it.
const OPEN_FLAGS: u32 = (libc::O_WRONLY | libc::O_RDWR | libc::O_NOFOLLOW) as u32;

// Offsets in the kernel's `seccomp_data`.
const CALL: u32 = 0;
const ARCHITECTURE: u32 = 4;
const ARGUMENTS: u32 = 16;
/// Calls from this number up belong to the x32 interface.
const X32_CALLS: u32 = 0x4000_0000;

/// Installs the filter. Where the kernel cannot pass calls on, there is no listener: whatever is
/// dangerous is then refused, and the rest allowed.
pub fn install() -> io::Result<Option<Listener>> {
    let release = rustix::system::uname().release().to_string_lossy().into_owned();
    let version: Vec<u32> =
        release.split('.').take(2).filter_map(|part| part.parse().ok()).collect();
    // Before Linux 5.5, a listener can refuse a call but cannot let it proceed.
    if version[..] >= [5, 5][..]
        && let Ok(listener) = load(&filter(true)?, libc::SECCOMP_FILTER_FLAG_NEW_LISTENER)
    {
        // SAFETY: with that flag the call returned a new descriptor.
        return Ok(Some(Listener(unsafe { OwnedFd::from_raw_fd(listener) })));
    }
    load(&filter(false)?, 0).map(|_| None)
}

fn filter(has_listener: bool) -> io::Result<Vec<sock_filter>> {
    let (architecture, _) = MACHINE.ok_or(io::ErrorKind::Unsupported)?;
    let step = |code: u32, k: u32, jt: usize, jf: usize| sock_filter {
        code: code as u16,
        jt: jt as u8,
        jf: jf as u8,
        k,
    };
    let load_word = |offset: u32| step(BPF_LD | BPF_W | BPF_ABS, offset, 0, 0);
    let return_action = |action: u32| step(BPF_RET, action, 0, 0);
    let refuse = libc::SECCOMP_RET_ERRNO | libc::EPERM as u32;

    let mut steps = vec![
        load_word(ARCHITECTURE),
        step(BPF_JMP | BPF_JEQ, architecture, 1, 0),
        return_action(refuse),
    ];
    steps.extend([
        load_word(CALL),
        step(BPF_JMP | BPF_JGE, X32_CALLS, 0, 1),
        return_action(refuse),
    ]);
    let allow = return_action(libc::SECCOMP_RET_ALLOW);
    let argument = |index: u32| load_word(ARGUMENTS + 8 * index);
    for (call, number) in calls() {
        let action = match call {
            _ if has_listener => return_action(libc::SECCOMP_RET_USER_NOTIF),
            Call::Socket | Call::Ring | Call::Change { .. } => return_action(refuse),
            _ => continue,
        };
        let body = match call {
            Call::Open { is_at } => {
                vec![
                    argument(1 + u32::from(is_at)),
                    step(BPF_JMP | BPF_JSET, OPEN_FLAGS, 0, 1),
                    action,
                    allow,
                ]
            }
            _ if number == libc::SYS_clone => {
                vec![argument(3), step(BPF_JMP | BPF_JEQ, SUPERVISOR_CLONE, 1, 0), action, allow]
            }
            _ => vec![action],
        };
        steps.push(step(BPF_JMP | BPF_JEQ, number as u32, 0, body.len()));
        steps.extend(body);
    }
    steps.push(allow);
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

pub struct Listener(OwnedFd);

/// A call that waits for its answer.
pub struct Request {
    id: u64,
    pub call: Call,
    pub thread: u32,
    pub arguments: [u64; 6],
}

pub enum Reply {
    /// The kernel carries it out, as far as Landlock allows.
    Proceed,
    /// The broker has already carried it out for the caller.
    Done,
    Opened {
        file: File,
        closes_on_exec: bool,
    },
    Failed(io::Error),
}

impl Listener {
    /// Waits for a call.
    pub fn receive(&self) -> io::Result<Request> {
        // SAFETY: the request is plain data, which the kernel wants zeroed.
        let mut request: libc::seccomp_notif = unsafe { std::mem::zeroed() };
        self.control(libc::SECCOMP_IOCTL_NOTIF_RECV, &mut request)?;
        let known = calls().find(|&(_, number)| number == c_long::from(request.data.nr));
        let call = known.map_or(Call::Ring, |(call, _)| call);
        Ok(Request { id: request.id, call, thread: request.pid, arguments: request.data.args })
    }

    pub fn answer(&self, Request { id, .. }: Request, reply: Reply) {
        let mut response = libc::seccomp_notif_resp { id, val: 0, error: 0, flags: 0 };
        let result = match reply {
            Reply::Proceed => {
                response.flags = libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32;
                Ok(0)
            }
            Reply::Done => Ok(0),
            Reply::Opened { file, closes_on_exec } => {
                let newfd_flags = if closes_on_exec { libc::O_CLOEXEC as u32 } else { 0 };
                let srcfd = file.as_raw_fd() as u32;
                let mut new_descriptor =
                    libc::seccomp_notif_addfd { id, flags: 0, srcfd, newfd: 0, newfd_flags };
                self.control(libc::SECCOMP_IOCTL_NOTIF_ADDFD, &mut new_descriptor)
            }
            Reply::Failed(error) => Err(error),
        };
        match result {
            Ok(value) => response.val = value.into(),
            Err(error) => response.error = -error.raw_os_error().unwrap_or(libc::EIO),
        }
        // It fails only if the caller is gone.
        _ = self.control(libc::SECCOMP_IOCTL_NOTIF_SEND, &mut response);
    }

    fn control<T>(&self, operation: libc::Ioctl, data: &mut T) -> io::Result<i32> {
        // SAFETY: each caller above passes the structure that its operation takes.
        match unsafe { libc::ioctl(self.0.as_raw_fd(), operation, data as *mut T) } {
            -1 => Err(io::Error::last_os_error()),
            value => Ok(value),
        }
    }
}
