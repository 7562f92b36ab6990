//! Stops work on Ctrl-C, or when its result is out of date.

use anyhow::Result;
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
use signal_hook::{flag, low_level};
use std::fmt;
use std::fs::File;
use std::io::{PipeReader, PipeWriter, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// The error of work that was cancelled.
#[derive(Debug)]
pub struct Cancelled;

impl fmt::Display for Cancelled {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("interrupted")
    }
}

impl std::error::Error for Cancelled {}

/// A flag that can also be waited for with `poll`.
#[derive(Clone)]
pub struct Cancel(Arc<Shared>);

struct Shared {
    is_set: Arc<AtomicBool>,
    exits_at_once: Arc<AtomicBool>,
    reader: PipeReader,
    writer: PipeWriter,
    parent: Option<Cancel>,
}

impl Cancel {
    /// Makes Ctrl-C exit with `code` at once or, after [`defer`](Self::defer), set this flag.
    pub fn on_interrupt(code: u8) -> Result<Cancel> {
        let cancel = Cancel::below(None)?;
        flag::register_conditional_shutdown(
            SIGINT,
            code.into(),
            Arc::clone(&cancel.0.exits_at_once),
        )?;
        // A file past the shell's limit is then an error like any other, not the end.
        flag::register(SIGXFSZ, Arc::default())?;
        cancel.set_by(SIGINT)?;
        Ok(cancel)
    }

    /// Makes the other requests to end do what Ctrl-C does after [`defer`](Self::defer).
    pub fn defer_every_end(&self) -> Result<()> {
        self.defer();
        [SIGTERM, SIGHUP, SIGQUIT].into_iter().try_for_each(|signal| self.set_by(signal))
    }

    fn set_by(&self, signal: i32) -> Result<()> {
        flag::register(signal, Arc::clone(&self.0.is_set))?;
        low_level::pipe::register(signal, self.0.writer.try_clone()?)?;
        Ok(())
    }

    /// From now on there is something to finish or tidy up before exiting.
    pub fn defer(&self) {
        self.0.exits_at_once.store(false, Ordering::SeqCst);
    }

    /// Like [`defer`](Self::defer), for as long as `work` takes.
    pub fn defer_during<T>(&self, work: impl FnOnce() -> T) -> T {
        let before = self.0.exits_at_once.swap(false, Ordering::SeqCst);
        let result = work();
        self.0.exits_at_once.store(before, Ordering::SeqCst);
        result
    }

    /// A flag that is set with this one, or alone.
    pub fn child(&self) -> Result<Cancel> {
        Cancel::below(Some(self.clone()))
    }

    fn below(parent: Option<Cancel>) -> Result<Cancel> {
        let (reader, writer) = std::io::pipe()?;
        let exits_at_once = Arc::new(AtomicBool::new(true));
        Ok(Cancel(Arc::new(Shared {
            is_set: Arc::default(),
            exits_at_once,
            reader,
            writer,
            parent,
        })))
    }

    pub fn set(&self) {
        if !self.0.is_set.swap(true, Ordering::SeqCst) {
            _ = (&self.0.writer).write(&[0]);
        }
    }

    pub fn check(&self) -> Result<(), Cancelled> {
        let is_set = self.chain().any(|cancel| cancel.0.is_set.load(Ordering::SeqCst));
        if is_set { Err(Cancelled) } else { Ok(()) }
    }

    /// Blocks until this flag is set.
    pub fn wait(&self) -> Result<()> {
        while self.check().is_ok() {
            super::unix::Poll::new(self.descriptors()).wait(None)?;
        }
        Ok(())
    }

    /// Blocks until `file` can be read, unless this flag is set first.
    pub fn wait_to_read(&self, file: &File) -> Result<()> {
        while !super::unix::Poll::new([file.as_fd()].into_iter().chain(self.descriptors()))
            .wait(None)?
            .has(0)
        {
            self.check()?;
        }
        Ok(())
    }

    /// Descriptors of which one becomes readable when this flag is set.
    pub(super) fn descriptors(&self) -> impl Iterator<Item = BorrowedFd<'_>> {
        self.chain().map(|cancel| cancel.0.reader.as_fd())
    }

    fn chain(&self) -> impl Iterator<Item = &Cancel> {
        std::iter::successors(Some(self), |cancel| cancel.0.parent.as_ref())
    }
}
