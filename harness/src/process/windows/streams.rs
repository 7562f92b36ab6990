//! Pipes, and waiting for several at once.
//!
//! Windows cannot wait for a pipe, only for a transfer that has begun. So each pipe has one under
//! way, and its flag is set when that is done.

use super::flag::is_ready;
use super::{Flag, checked, owned};
use crate::base::blob::CHUNK;
use crate::base::text::clean::LineFeeds;
use crate::process::Ready;
use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::os::windows::fs::OpenOptionsExt;
use std::os::windows::io::{AsHandle, AsRawHandle, BorrowedHandle, OwnedHandle};
use std::ptr::{self, NonNull};
use std::time::Duration;
use windows_sys::Win32::Foundation::{
    ERROR_IO_PENDING, ERROR_OPERATION_ABORTED, GENERIC_WRITE, WAIT_FAILED,
};
use windows_sys::Win32::Storage::FileSystem::{
    FILE_FLAG_FIRST_PIPE_INSTANCE, FILE_FLAG_OVERLAPPED, FILE_READ_ATTRIBUTES, PIPE_ACCESS_INBOUND,
    PIPE_ACCESS_OUTBOUND, ReadFile, WriteFile,
};
use windows_sys::Win32::System::IO::{CancelIoEx, GetOverlappedResult, OVERLAPPED};
use windows_sys::Win32::System::Pipes::{CreateNamedPipeW, PIPE_REJECT_REMOTE_CLIENTS};
use windows_sys::Win32::System::Threading::{INFINITE, WaitForMultipleObjects};

/// One less than a chunk, to leave space for a `\r` that was held back from the last read.
const MAX_READ: usize = CHUNK - 1;

/// A stream that can be given to a program, or that the harness can wait for.
pub type Handle<'a> = BorrowedHandle<'a>;

pub fn handle_of(stream: &impl AsHandle) -> Handle<'_> {
    stream.as_handle()
}

/// A set of handles to wait for.
pub struct Poll<'a>(Vec<Handle<'a>>);

impl<'a> Poll<'a> {
    pub fn new(readable: impl IntoIterator<Item = Handle<'a>>) -> Poll<'a> {
        Poll(readable.into_iter().collect())
    }

    /// Also waits for `handle`, and returns its index.
    pub fn reading(&mut self, handle: Handle<'a>) -> usize {
        self.0.push(handle);
        self.0.len() - 1
    }

    /// Like [`reading`](Self::reading).
    pub fn writing(&mut self, handle: Handle<'a>) -> usize {
        self.reading(handle)
    }

    /// Waits for a handle or the timeout.
    pub fn wait(self, timeout: Option<Duration>) -> io::Result<Ready> {
        let milliseconds = timeout.map_or(INFINITE, |time| time.as_micros().div_ceil(1000) as u32);
        let count = self.0.len() as u32;
        let handles = self.0.as_ptr().cast();
        // SAFETY: a borrowed handle has the layout of a raw one, and is open.
        if unsafe { WaitForMultipleObjects(count, handles, 0, milliseconds) } == WAIT_FAILED {
            return Err(io::Error::last_os_error());
        }
        Ok(self.0.into_iter().map(is_ready).collect())
    }
}

/// What the kernel may write to while a transfer is under way.
struct Transfer {
    state: OVERLAPPED,
    bytes: [u8; CHUNK],
}

struct Pipe {
    handle: OwnedHandle,
    done: Flag,
    /// This is owned like a `Box`. It is a raw pointer because the kernel keeps pointers into it.
    transfer: NonNull<Transfer>,
    is_under_way: bool,
}

// SAFETY: the pipe alone owns its transfer, and any thread may wait for a transfer or cancel it.
unsafe impl Send for Pipe {}

impl Pipe {
    /// Makes a pipe, and also returns its other end, which is an ordinary blocking handle.
    fn new(access: u32) -> io::Result<(Pipe, OwnedHandle)> {
        let name =
            format!(r"\\.\pipe\harness-{:x}", RandomState::new().hash_one(std::process::id()));
        let wide: Vec<u16> = name.encode_utf16().chain([0]).collect();
        let mode = access | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE;
        let size = CHUNK as u32;
        let kind = PIPE_REJECT_REMOTE_CLIENTS;
        // SAFETY: the name ends with a zero, and the handle is new.
        let handle = unsafe {
            owned(CreateNamedPipeW(wide.as_ptr(), mode, kind, 1, size, size, 0, ptr::null()))
        }?;
        let theirs = if access == PIPE_ACCESS_INBOUND {
            // Language runtimes read the attributes of their streams, to learn what they are.
            File::options().access_mode(GENERIC_WRITE | FILE_READ_ATTRIBUTES).open(name)?
        } else {
            File::open(name)?
        };
        let done = Flag::new()?;
        let transfer = Box::new(Transfer { state: OVERLAPPED::default(), bytes: [0; CHUNK] });
        let transfer = NonNull::from(Box::leak(transfer));
        Ok((Pipe { handle, done, transfer, is_under_way: false }, theirs.into()))
    }

    /// Begins to write `bytes` or, given `None`, to read. If that fails, the flag is set at once.
    fn begin(&mut self, bytes: Option<&[u8]>) -> io::Result<()> {
        let handle = self.handle.as_raw_handle();
        let transfer = self.transfer.as_ptr();
        let event = self.done.handle().as_raw_handle();
        // SAFETY: no transfer is under way, and this one's memory stays until it has ended.
        let begun = checked(unsafe {
            let state = &raw mut (*transfer).state;
            let buffer = (&raw mut (*transfer).bytes).cast::<u8>();
            state.write(OVERLAPPED { hEvent: event, ..OVERLAPPED::default() });
            match bytes.map(|bytes| &bytes[..bytes.len().min(CHUNK)]) {
                Some(bytes) => {
                    buffer.copy_from(bytes.as_ptr(), bytes.len());
                    WriteFile(handle, buffer, bytes.len() as u32, ptr::null_mut(), state)
                }
                None => ReadFile(handle, buffer, MAX_READ as u32, ptr::null_mut(), state),
            }
        });
        match begun {
            Err(error) if error.raw_os_error() != Some(ERROR_IO_PENDING as i32) => {
                self.done.set();
                Err(error)
            }
            _ => {
                self.is_under_way = true;
                Ok(())
            }
        }
    }

    /// Waits for the transfer, and returns its bytes.
    fn end(&mut self) -> io::Result<&[u8]> {
        if !std::mem::take(&mut self.is_under_way) {
            return Err(io::ErrorKind::BrokenPipe.into());
        }
        let mut count = 0;
        let transfer = self.transfer.as_ptr();
        // SAFETY: this is the transfer that was begun. Once the call returns, the kernel has let
        // go.
        unsafe {
            let state = &raw const (*transfer).state;
            checked(GetOverlappedResult(self.handle.as_raw_handle(), state, &mut count, 1))?;
            Ok(&(&(*transfer).bytes)[..count as usize])
        }
    }
}

impl Drop for Pipe {
    fn drop(&mut self) {
        // SAFETY: the handle is open.
        unsafe { CancelIoEx(self.handle.as_raw_handle(), ptr::null()) };
        _ = self.end();
        // SAFETY: it came from a box, and the kernel has let go.
        drop(unsafe { Box::from_raw(self.transfer.as_ptr()) });
    }
}

/// The harness's end of a program's output. On Windows, C, Python and Java write `\r\n` where they
/// would write `\n` on a judge, so this converts it back.
pub struct FromProgram {
    pipe: Pipe,
    line_feeds: LineFeeds,
}

impl FromProgram {
    /// Makes a pipe, and also returns the program's end of it.
    pub fn new() -> io::Result<(FromProgram, OwnedHandle)> {
        let (mut pipe, theirs) = Pipe::new(PIPE_ACCESS_INBOUND)?;
        pipe.begin(None)?;
        Ok((FromProgram { pipe, line_feeds: LineFeeds::default() }, theirs))
    }

    pub fn handle(&self) -> Handle<'_> {
        self.pipe.done.handle()
    }

    /// Reads what has arrived. Call it when the handle is ready. `None` means the end of the
    /// output.
    pub fn take<'a>(&mut self, buffer: &'a mut [u8]) -> io::Result<Option<&'a [u8]>> {
        let mut unused = &mut *buffer;
        match self.pipe.end() {
            Ok(bytes) => self.line_feeds.convert(bytes, &mut unused)?,
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => return Ok(None),
            // Windows cancels a read when the thread that began it ends. Nothing is lost.
            Err(error) if error.raw_os_error() == Some(ERROR_OPERATION_ABORTED as i32) => {}
            Err(error) => return Err(error),
        }
        let left = unused.len();
        // If this fails, the next call finds the end.
        _ = self.pipe.begin(None);
        Ok(Some(&buffer[..buffer.len() - left]))
    }
}

/// The harness's end of a program's input.
pub struct ToProgram(Pipe);

impl ToProgram {
    /// Makes a pipe, and also returns the program's end of it.
    pub fn new() -> io::Result<(ToProgram, OwnedHandle)> {
        let (pipe, theirs) = Pipe::new(PIPE_ACCESS_OUTBOUND)?;
        pipe.done.set();
        Ok((ToProgram(pipe), theirs))
    }

    pub fn handle(&self) -> Handle<'_> {
        self.0.done.handle()
    }

    /// Writes without blocking, and returns how many bytes went in. The rest must be offered again.
    pub fn offer(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if !self.0.is_under_way {
            self.0.begin(Some(bytes))?;
        }
        if self.0.done.is_set() { self.0.end().map(<[u8]>::len) } else { Ok(0) }
    }
}
