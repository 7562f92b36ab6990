//! A flag that can be waited for, and Ctrl-C.

use super::{Handle, checked, owned};
use std::io;
use std::os::windows::io::{AsHandle, AsRawHandle, OwnedHandle};
use std::ptr;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, OnceLock};
use windows_sys::Win32::Foundation::WAIT_OBJECT_0;
use windows_sys::Win32::System::Console::{CTRL_BREAK_EVENT, CTRL_C_EVENT, SetConsoleCtrlHandler};
use windows_sys::Win32::System::Threading::{CreateEventW, SetEvent, WaitForSingleObject};

/// Clones of a flag share their state.
#[derive(Clone)]
pub struct Flag(Arc<OwnedHandle>);

/// A console's handler is given nothing but the event, so it has to find these by itself.
static INTERRUPT: OnceLock<(Flag, u8, Arc<AtomicBool>)> = OnceLock::new();

impl Flag {
    pub fn new() -> io::Result<Flag> {
        // SAFETY: no pointer is given, and the handle is new.
        unsafe { owned(CreateEventW(ptr::null(), 1, 0, ptr::null())) }.map(Arc::new).map(Flag)
    }

    pub fn set(&self) {
        // SAFETY: the handle is an open event.
        unsafe { SetEvent(self.0.as_raw_handle()) };
    }

    pub fn is_set(&self) -> bool {
        is_ready(self.handle())
    }

    pub fn handle(&self) -> Handle<'_> {
        self.0.as_handle()
    }

    /// Makes Ctrl-C set the flag or, while `exits_at_once` is true, exit with `code`.
    pub fn set_by_interrupt(&self, code: u8, exits_at_once: Arc<AtomicBool>) -> io::Result<()> {
        _ = INTERRUPT.set((self.clone(), code, exits_at_once));
        // SAFETY: the handler is a plain function.
        checked(unsafe { SetConsoleCtrlHandler(Some(on_console_event), 1) })
    }

    /// Closing the console already sets the flag, and no other kind of termination can be caught.
    pub fn set_by_termination(&self) -> io::Result<()> {
        Ok(())
    }
}

pub fn is_ready(handle: Handle) -> bool {
    // SAFETY: the handle is open.
    unsafe { WaitForSingleObject(handle.as_raw_handle(), 0) == WAIT_OBJECT_0 }
}

/// Windows calls this on a new thread.
extern "system" fn on_console_event(event: u32) -> i32 {
    let Some((flag, code, exits_at_once)) = INTERRUPT.get() else { return 0 };
    if exits_at_once.load(SeqCst) {
        std::process::exit((*code).into());
    }
    flag.set();
    if matches!(event, CTRL_C_EVENT | CTRL_BREAK_EVENT) {
        return 1;
    }
    // The console is closing: a return would end the process before it has tidied up.
    loop {
        std::thread::park();
    }
}
