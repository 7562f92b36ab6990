//! The clipboard and the browser, which other programs reach here.

use crate::base::blob::Blob;
use crate::process::desktop::copies;
use std::os::unix::process::CommandExt;
use std::process::Command;

/// `clip.exe` is WSL's. The first that is installed and works is used.
const COPIERS: [&str; 5] =
    ["clip.exe", "wl-copy", "xclip -selection clipboard", "xsel --clipboard --input", "pbcopy"];
pub const NO_CLIPBOARD: &str =
    "none of wl-copy, xclip, xsel, pbcopy and clip.exe is there and works";
pub const OPENERS: &[&str] =
    if cfg!(target_os = "macos") { &["open"] } else { &["wslview", "xdg-open"] };

/// Returns whether the clipboard took it.
pub fn copy(text: &str) -> bool {
    COPIERS.iter().any(|&command| {
        // Windows reads other bytes in its own code page.
        let input: Blob = if command == "clip.exe" && !text.is_ascii() {
            text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>().into()
        } else {
            text.into()
        };
        copies(command, &input)
    })
}

/// Keeps all that the terminal sends from the program.
pub fn set_aside(command: &mut Command) {
    command.process_group(0);
}

/// Keeps Ctrl-C from a program that may still use the terminal.
pub fn spare_interrupts(command: &mut Command) {
    // SAFETY: `signal` may be called between fork and exec.
    unsafe {
        command.pre_exec(|| {
            libc::signal(libc::SIGINT, libc::SIG_IGN);
            Ok(())
        });
    }
}
