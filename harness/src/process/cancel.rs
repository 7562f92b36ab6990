//! Stops work on Ctrl-C, or when its result is out of date.

use super::system::{Flag, Handle, Poll, handle_of};
use anyhow::Result;
use std::fmt;
use std::fs::File;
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

/// A flag that tells work to stop. It can be checked, or waited for together with pipes.
#[derive(Clone)]
pub struct Cancel(Arc<Shared>);

struct Shared {
    flag: Flag,
    exits_at_once: Arc<AtomicBool>,
    parent: Option<Cancel>,
}

impl Cancel {
    /// Makes Ctrl-C exit at once with `code`. After [`defer`](Self::defer), Ctrl-C sets the
    /// returned flag instead.
    pub fn on_interrupt(code: u8) -> Result<Cancel> {
        let cancel = Cancel::with_parent(None)?;
        cancel.0.flag.set_by_interrupt(code, Arc::clone(&cancel.0.exits_at_once))?;
        Ok(cancel)
    }

    /// Like [`defer`](Self::defer), and makes other requests to terminate, such as `SIGTERM`, set
    /// the flag too.
    pub fn defer_termination(&self) -> Result<()> {
        self.defer();
        Ok(self.0.flag.set_by_termination()?)
    }

    /// Makes Ctrl-C only set the flag, because there is something to finish or tidy up first.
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

    /// Makes a flag that counts as set whenever this one is. It can also be set by itself.
    pub fn child(&self) -> Result<Cancel> {
        Cancel::with_parent(Some(self.clone()))
    }

    fn with_parent(parent: Option<Cancel>) -> Result<Cancel> {
        let exits_at_once = Arc::new(AtomicBool::new(true));
        Ok(Cancel(Arc::new(Shared { flag: Flag::new()?, exits_at_once, parent })))
    }

    pub fn set(&self) {
        self.0.flag.set();
    }

    pub fn check(&self) -> Result<(), Cancelled> {
        if self.chain().any(|cancel| cancel.0.flag.is_set()) { Err(Cancelled) } else { Ok(()) }
    }

    /// Blocks until this flag is set.
    pub fn wait(&self) -> Result<()> {
        while self.check().is_ok() {
            Poll::new(self.handles()).wait(None)?;
        }
        Ok(())
    }

    /// Blocks until `file` can be read, unless this flag is set first.
    pub fn wait_to_read(&self, file: &File) -> Result<()> {
        while !Poll::new([handle_of(file)].into_iter().chain(self.handles())).wait(None)?.has(0) {
            self.check()?;
        }
        Ok(())
    }

    /// One of these becomes ready when this flag is set.
    pub(super) fn handles(&self) -> impl Iterator<Item = Handle<'_>> {
        self.chain().map(|cancel| cancel.0.flag.handle())
    }

    fn chain(&self) -> impl Iterator<Item = &Cancel> {
        std::iter::successors(Some(self), |cancel| cancel.0.parent.as_ref())
    }
}
