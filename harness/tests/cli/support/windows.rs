#![allow(unsafe_code)]

use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use windows_sys::Win32::System::Console::{CTRL_BREAK_EVENT, GenerateConsoleCtrlEvent};
use windows_sys::Win32::System::Threading::CREATE_NEW_PROCESS_GROUP;

pub const ABORT: &str = "(an abort)";

pub fn name_of(tool: &str) -> &str {
    if tool == "python3" { "python" } else { tool }
}

/// Links need Developer Mode on Windows, so each test builds its own programs there.
pub fn link_shared_builds(_cache: &std::path::Path) {}

pub fn interruptible(command: &mut Command) -> &mut Command {
    command.creation_flags(CREATE_NEW_PROCESS_GROUP)
}

/// Ctrl-Break, since Ctrl-C cannot be sent to one group alone.
pub fn interrupt(child: &Child) {
    // SAFETY: it takes only numbers.
    let is_sent = unsafe { GenerateConsoleCtrlEvent(CTRL_BREAK_EVENT, child.id()) } != 0;
    assert!(is_sent, "{}", std::io::Error::last_os_error());
}
