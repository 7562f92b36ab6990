//! Uses Landlock to keep a program's writes inside one folder, and to stop it signalling others.
//!
//! The system calls are made directly, because the rules are built once and are applied between
//! `clone` and `exec`, where nothing may allocate.

use std::ffi::c_long;
use std::fs::File;
use std::io;
use std::os::fd::{AsRawFd, BorrowedFd, FromRawFd, OwnedFd};
use std::path::Path;

const WRITE_FILE: u64 = 1 << 1;
/// The rights to remove and to make each kind of file.
const CHANGE_FOLDER: u64 = 0x1ff << 4;
const REFER: u64 = 1 << 13;
const TRUNCATE: u64 = 1 << 14;
const SCOPE_SIGNALS: u64 = 1 << 1;
const ASK_VERSION: usize = 1;
const PATH_BENEATH: usize = 1;

#[repr(C, packed)]
struct PathRule {
    allowed: u64,
    folder: i32,
}

/// Builds the ruleset, with as many of the restrictions as this kernel supports.
pub fn writes_only_in(scratch: &Path) -> io::Result<OwnedFd> {
    // SAFETY: with this flag the call reads no memory.
    let version = checked(unsafe {
        libc::syscall(libc::SYS_landlock_create_ruleset, 0usize, 0usize, ASK_VERSION)
    })?;
    let since = |first: c_long, bits: u64| if version >= first { bits } else { 0 };
    let writes = WRITE_FILE | CHANGE_FOLDER | since(2, REFER) | since(3, TRUNCATE);
    let handled: [u64; 3] = [writes, 0, since(6, SCOPE_SIGNALS)];
    // SAFETY: the size is that of the array, and the call returns a new descriptor.
    let ruleset = unsafe {
        let fd = libc::syscall(
            libc::SYS_landlock_create_ruleset,
            handled.as_ptr(),
            size_of_val(&handled),
            0usize,
        );
        OwnedFd::from_raw_fd(checked(fd)? as i32)
    };
    for (path, allowed) in [(scratch, writes), (Path::new("/dev/null"), WRITE_FILE)] {
        let opened = File::open(path)?;
        let rule = PathRule { allowed, folder: opened.as_raw_fd() };
        // SAFETY: the rule has the kernel's layout, and its descriptor is open.
        checked(unsafe {
            libc::syscall(
                libc::SYS_landlock_add_rule,
                ruleset.as_raw_fd(),
                PATH_BENEATH,
                &raw const rule,
                0usize,
            )
        })?;
    }
    Ok(ruleset)
}

pub fn restrict_self(ruleset: BorrowedFd) -> io::Result<()> {
    // SAFETY: the call takes only numbers.
    checked(unsafe { libc::syscall(libc::SYS_landlock_restrict_self, ruleset.as_raw_fd(), 0usize) })
        .map(drop)
}

fn checked(result: c_long) -> io::Result<c_long> {
    if result < 0 { Err(io::Error::last_os_error()) } else { Ok(result) }
}
