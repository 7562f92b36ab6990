//! Pipes, and waiting for several at once.

use super::platform;
use crate::base::blob::CHUNK;
use crate::process::Ready;
use rustix::event::{PollFd, PollFlags, Timespec};
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::time::Duration;

/// A stream that can be given to a program, or that the harness can wait for.
pub type Handle<'a> = BorrowedFd<'a>;

pub fn handle_of(stream: &impl AsFd) -> Handle<'_> {
    stream.as_fd()
}

/// A set of descriptors to wait for.
pub struct Poll<'a>(Vec<PollFd<'a>>);

impl<'a> Poll<'a> {
    pub fn new(readable: impl IntoIterator<Item = Handle<'a>>) -> Poll<'a> {
        Poll(readable.into_iter().map(|fd| PollFd::from_borrowed_fd(fd, PollFlags::IN)).collect())
    }

    /// Also waits for `fd` to be readable, and returns its index.
    pub fn reading(&mut self, fd: Handle<'a>) -> usize {
        self.0.push(PollFd::from_borrowed_fd(fd, PollFlags::IN));
        self.0.len() - 1
    }

    /// Also waits for `fd` to be writable, and returns its index.
    pub fn writing(&mut self, fd: Handle<'a>) -> usize {
        self.0.push(PollFd::from_borrowed_fd(fd, PollFlags::OUT));
        self.0.len() - 1
    }

    /// Waits for a descriptor, a signal or the timeout.
    pub fn wait(mut self, timeout: Option<Duration>) -> io::Result<Ready> {
        let timeout = timeout.and_then(|timeout| Timespec::try_from(timeout).ok());
        match rustix::event::poll(&mut self.0, timeout.as_ref()) {
            Err(rustix::io::Errno::INTR) => Ok(Ready::default()),
            Err(error) => Err(error.into()),
            Ok(_) => Ok(self.0.iter().map(|fd| !fd.revents().is_empty()).collect()),
        }
    }
}

/// The harness's end of a program's output.
pub struct FromProgram {
    pipe: PipeReader,
    count: usize,
}

impl FromProgram {
    /// Makes a pipe, and also returns the program's end of it.
    pub fn new() -> io::Result<(FromProgram, OwnedFd)> {
        io::pipe().map(|(pipe, theirs)| (FromProgram { pipe, count: 0 }, theirs.into()))
    }

    pub fn handle(&self) -> Handle<'_> {
        self.pipe.as_fd()
    }

    /// Reads what has arrived. Call it when the handle is ready. `None` means the end of the
    /// output.
    pub fn take<'a>(&mut self, buffer: &'a mut [u8]) -> io::Result<Option<&'a [u8]>> {
        let count = self.pipe.read(buffer)?;
        if self.count < CHUNK && self.count + count >= CHUNK {
            platform::widen_pipe(self.handle());
        }
        self.count += count;
        Ok((count > 0).then_some(&buffer[..count]))
    }
}

/// The harness's end of a program's input.
pub struct ToProgram(PipeWriter);

impl ToProgram {
    /// Makes a pipe, and also returns the program's end of it.
    pub fn new() -> io::Result<(ToProgram, OwnedFd)> {
        let (theirs, pipe) = io::pipe()?;
        rustix::io::ioctl_fionbio(&pipe, true)?;
        Ok((ToProgram(pipe), theirs.into()))
    }

    pub fn handle(&self) -> Handle<'_> {
        self.0.as_fd()
    }

    /// Writes without blocking, and returns how many bytes went in. The rest must be offered again.
    pub fn offer(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self.0.write(bytes) {
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => Ok(0),
            written => written,
        }
    }
}
