//! The clipboard and the browser on Windows.

use std::os::windows::process::CommandExt;
use std::process::Command;
use std::ptr;
use std::time::Duration;
use windows_sys::Win32::Foundation::GlobalFree;
use windows_sys::Win32::System::Console::GetConsoleWindow;
use windows_sys::Win32::System::DataExchange::{
    CloseClipboard, EmptyClipboard, OpenClipboard, SetClipboardData,
};
use windows_sys::Win32::System::Memory::{GMEM_MOVEABLE, GlobalAlloc, GlobalLock, GlobalUnlock};
use windows_sys::Win32::System::Threading::CREATE_NEW_PROCESS_GROUP;

pub const NO_CLIPBOARD: &str = "another program is holding the clipboard";
pub const OPENERS: &[&str] = &["rundll32 url.dll,FileProtocolHandler"];

/// The value of `CF_UNICODETEXT`. Importing it would build all of OLE's bindings.
const TEXT_FORMAT: u32 = 13;

/// Copies `text` to the clipboard, and returns whether that worked.
pub fn copy(text: &str) -> bool {
    let units: Vec<u16> = text.encode_utf16().chain([0]).collect();
    // A clipboard manager holds the clipboard for a moment after each change, so this retries.
    let is_open = (0..20).any(|attempt| {
        std::thread::sleep(Duration::from_millis(attempt));
        // SAFETY: the window is this console's, or none.
        unsafe { OpenClipboard(GetConsoleWindow()) != 0 }
    });
    // SAFETY: the memory has room for the text, and is freed unless the clipboard takes it over.
    is_open
        && unsafe {
            let memory = GlobalAlloc(GMEM_MOVEABLE, size_of_val(&*units));
            let buffer = GlobalLock(memory).cast::<u16>();
            let is_taken = !buffer.is_null() && {
                ptr::copy_nonoverlapping(units.as_ptr(), buffer, units.len());
                GlobalUnlock(memory);
                EmptyClipboard() != 0 && !SetClipboardData(TEXT_FORMAT, memory).is_null()
            };
            if !is_taken {
                GlobalFree(memory);
            }
            CloseClipboard();
            is_taken
        }
}

/// Keeps Ctrl-C from reaching the program.
pub fn detach(command: &mut Command) {
    command.creation_flags(CREATE_NEW_PROCESS_GROUP);
}

pub use detach as ignore_interrupts;
