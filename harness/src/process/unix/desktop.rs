//! The clipboard and the browser on Unix, where both are reached through other programs.

use crate::base::blob::Blob;
use crate::process::desktop::copy_with;
use std::os::unix::process::CommandExt;
use std::process::Command;

/// The first of these that is installed and works is used. `clip.exe` is for WSL.
const COPIERS: [&str; 5] =
    ["clip.exe", "wl-copy", "xclip -selection clipboard", "xsel --clipboard --input", "pbcopy"];
pub const NO_CLIPBOARD: &str =
    "none of wl-copy, xclip, xsel, pbcopy and clip.exe is there and works";
pub const OPENERS: &[&str] =
    if cfg!(target_os = "macos") { &["open"] } else { &["wslview", "xdg-open"] };

/// Copies `text` to the clipboard, and returns whether that worked.
pub fn copy(text: &str) -> bool {
    COPIERS.iter().any(|&command| {
        // Windows would read anything but UTF-16 in its local code page.
        let input: Blob = if command == "clip.exe" && !text.is_ascii() {
            text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>().into()
        } else {
            text.into()
        };
        copy_with(command, &input)
    })
}

/// Keeps the terminal's signals from reaching the program.
pub fn detach(command: &mut Command) {
    command.process_group(0);
}

/// Makes a program ignore Ctrl-C, while it may still use the terminal.
pub fn ignore_interrupts(command: &mut Command) {
    // SAFETY: `signal` may be called between fork and exec.
    unsafe {
        command.pre_exec(|| {
            libc::signal(libc::SIGINT, libc::SIG_IGN);
            Ok(())
        });
    }
}
