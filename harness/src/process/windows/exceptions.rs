//! The exceptions that end a program on Windows, where each becomes the program's exit code.

use crate::process::Exit;
use windows_sys::Win32::Foundation::{
    STATUS_ACCESS_VIOLATION, STATUS_BREAKPOINT, STATUS_CONTROL_C_EXIT, STATUS_DLL_NOT_FOUND,
    STATUS_ENTRYPOINT_NOT_FOUND, STATUS_HEAP_CORRUPTION, STATUS_ILLEGAL_INSTRUCTION,
    STATUS_INTEGER_DIVIDE_BY_ZERO, STATUS_INTEGER_OVERFLOW, STATUS_NO_MEMORY,
    STATUS_STACK_BUFFER_OVERRUN, STATUS_STACK_OVERFLOW,
};

/// What `abort` exits with in the older of the two C runtimes.
const ABORT_CODE: i32 = 3;

const NAMES: [(i32, &str); 12] = [
    (STATUS_ACCESS_VIOLATION, "STATUS_ACCESS_VIOLATION (an invalid memory access)"),
    (STATUS_BREAKPOINT, "STATUS_BREAKPOINT"),
    (STATUS_CONTROL_C_EXIT, "STATUS_CONTROL_C_EXIT"),
    (STATUS_DLL_NOT_FOUND, "STATUS_DLL_NOT_FOUND (a library is not on the PATH)"),
    (
        STATUS_ENTRYPOINT_NOT_FOUND,
        "STATUS_ENTRYPOINT_NOT_FOUND (the PATH has another compiler's library first)",
    ),
    (STATUS_HEAP_CORRUPTION, "STATUS_HEAP_CORRUPTION (a write past an allocation)"),
    (
        STATUS_ILLEGAL_INSTRUCTION,
        "STATUS_ILLEGAL_INSTRUCTION (undefined behaviour, or a failed check)",
    ),
    (STATUS_INTEGER_DIVIDE_BY_ZERO, "STATUS_INTEGER_DIVIDE_BY_ZERO"),
    (STATUS_INTEGER_OVERFLOW, "STATUS_INTEGER_OVERFLOW (in a division)"),
    (STATUS_NO_MEMORY, "STATUS_NO_MEMORY"),
    (STATUS_STACK_BUFFER_OVERRUN, "STATUS_STACK_BUFFER_OVERRUN (an abort)"),
    (STATUS_STACK_OVERFLOW, "STATUS_STACK_OVERFLOW"),
];

impl Exit {
    /// The codes of the system's warnings and errors start with these bits. `exit(-1)` does not.
    pub(super) fn of(code: i32) -> Exit {
        match code as u32 >> 16 {
            0x8000 | 0xC000 => Exit::Signal(code),
            _ => Exit::Code(code),
        }
    }

    pub fn is_abort(self) -> bool {
        matches!(self, Exit::Signal(STATUS_STACK_BUFFER_OVERRUN) | Exit::Code(ABORT_CODE))
    }

    pub fn is_invalid_access(self) -> bool {
        self == Exit::Signal(STATUS_ACCESS_VIOLATION)
    }

    pub fn is_stack_overflow(self) -> bool {
        self == Exit::Signal(STATUS_STACK_OVERFLOW)
    }

    /// Files have no limit here.
    pub fn is_file_too_large(self) -> bool {
        false
    }
}

/// An exception's name and its usual cause.
pub fn signal_name(code: i32) -> String {
    let known = NAMES.iter().find(|(status, _)| *status == code);
    known.map_or(format!("exception {code:#010X}"), |(_, name)| name.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_systems_own_codes_are_exceptions() {
        assert_eq!([Exit::of(-1), Exit::of(101)], [Exit::Code(-1), Exit::Code(101)]);
        assert!(Exit::of(0xC000_00FD_u32 as i32).is_stack_overflow());
        assert_eq!(signal_name(0xC000_0094_u32 as i32), "STATUS_INTEGER_DIVIDE_BY_ZERO");
        assert_eq!(signal_name(0xC000_0123_u32 as i32), "exception 0xC0000123");
    }
}
