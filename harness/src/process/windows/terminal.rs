//! The console's modes and its keys. The console can give keys as the bytes of a Unix terminal.

use super::{Poll, checked};
use std::borrow::Cow;
use std::io::{self, IsTerminal, stderr, stdin, stdout};
use std::os::windows::io::{AsHandle, AsRawHandle, RawHandle};
use std::time::{Duration, Instant};
use windows_sys::Win32::System::Console::{
    ENABLE_ECHO_INPUT, ENABLE_LINE_INPUT, ENABLE_VIRTUAL_TERMINAL_INPUT,
    ENABLE_VIRTUAL_TERMINAL_PROCESSING, ENABLE_WINDOW_INPUT, GetConsoleMode, INPUT_RECORD,
    KEY_EVENT, ReadConsoleInputW, SetConsoleMode, WINDOW_BUFFER_SIZE_EVENT,
};

/// The keyboard and the screen, whatever the standard streams are.
pub const KEYBOARD: &str = "CONIN$";
pub const SCREEN: &str = "CONOUT$";
/// The keys that end typed input.
pub const END_OF_INPUT: &str = "Ctrl-Z and Enter";
/// The code that Windows calls `VK_MENU`.
const ALT_KEY: u16 = 0x12;

fn mode_of(console: RawHandle) -> Option<u32> {
    let mut mode = 0;
    // SAFETY: any handle may be asked.
    (unsafe { GetConsoleMode(console, &mut mode) } != 0).then_some(mode)
}

fn set_mode(console: RawHandle, mode: u32) -> bool {
    // SAFETY: any handle may be told.
    unsafe { SetConsoleMode(console, mode) != 0 }
}

/// Whether the terminal obeys escape sequences. A console does only once it is asked to.
pub fn enable_escapes() -> bool {
    [stdout().as_raw_handle(), stderr().as_raw_handle()].into_iter().all(|console| {
        mode_of(console)
            .is_none_or(|mode| set_mode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING))
    })
}

/// Converts `bytes` to what standard output accepts. A console accepts only valid text.
pub fn printable(bytes: &[u8]) -> Cow<'_, [u8]> {
    if stdout().is_terminal() {
        String::from_utf8_lossy(bytes).into_owned().into_bytes().into()
    } else {
        bytes.into()
    }
}

#[derive(Clone)]
pub struct Modes(u32);

impl Modes {
    pub fn now() -> Option<Modes> {
        mode_of(stdin().as_raw_handle()).map(Modes)
    }

    /// The modes for reading single keys. They leave Ctrl-C working.
    pub fn for_keys(self) -> Modes {
        let plain = self.0 & !(ENABLE_LINE_INPUT | ENABLE_ECHO_INPUT);
        Modes(plain | ENABLE_VIRTUAL_TERMINAL_INPUT | ENABLE_WINDOW_INPUT)
    }

    pub fn reads_lines(&self) -> bool {
        self.0 & ENABLE_LINE_INPUT != 0
    }

    pub fn is_like(&self, other: &Modes) -> bool {
        self.0 == other.0
    }

    pub fn apply(&self) {
        set_mode(stdin().as_raw_handle(), self.0);
    }
}

#[derive(Default)]
pub struct Keys {
    /// The UTF-16 that has been typed. The two halves of a character may arrive separately.
    units: Vec<u16>,
    was_resized: bool,
}

impl Keys {
    pub fn new() -> io::Result<Keys> {
        Ok(Keys::default())
    }

    /// The bytes that come next, if any come in time.
    pub fn read(&mut self, timeout: Duration) -> io::Result<Option<Vec<u8>>> {
        let start = Instant::now();
        while self.units.last().is_none_or(|unit| (0xD800..0xDC00).contains(unit)) {
            let left = timeout.saturating_sub(start.elapsed());
            if Poll::new([stdin().as_handle()]).wait(Some(left))?.is_empty() {
                return Ok(None);
            }
            self.read_events()?;
        }
        Ok(Some(String::from_utf16_lossy(&std::mem::take(&mut self.units)).into_bytes()))
    }

    fn read_events(&mut self) -> io::Result<()> {
        let mut events = [INPUT_RECORD::default(); 1024];
        let mut count = 0;
        let buffer = events.as_mut_ptr();
        let capacity = events.len() as u32;
        // SAFETY: the buffer has that capacity.
        checked(unsafe {
            ReadConsoleInputW(stdin().as_raw_handle(), buffer, capacity, &mut count)
        })?;
        for event in &events[..count as usize] {
            self.was_resized |= u32::from(event.EventType) == WINDOW_BUFFER_SIZE_EVENT;
            if u32::from(event.EventType) == KEY_EVENT {
                // SAFETY: the event is a key's, and was read as UTF-16.
                let (key, unit) =
                    unsafe { (event.Event.KeyEvent, event.Event.KeyEvent.uChar.UnicodeChar) };
                // The console pastes a character that is on no key as if it were typed by its
                // number, with Alt held. It then arrives when Alt is released.
                if unit != 0 && (key.bKeyDown != 0 || key.wVirtualKeyCode == ALT_KEY) {
                    self.units.extend(std::iter::repeat_n(unit, key.wRepeatCount.max(1).into()));
                }
            }
        }
        Ok(())
    }

    /// Whether the window was resized since the last call.
    pub fn was_resized(&mut self) -> bool {
        std::mem::take(&mut self.was_resized)
    }

    /// Nothing suspends a process here.
    pub fn suspend_if_asked(&self, _prepare: impl FnOnce()) -> io::Result<()> {
        Ok(())
    }
}
