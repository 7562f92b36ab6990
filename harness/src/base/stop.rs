//! Lets a long computation notice that it should stop, without a flag passed through every call.

use std::cell::{Cell, RefCell};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

/// Asking may cost a system call, so only one of this many calls asks.
const CALLS_PER_QUESTION: u32 = 256;

/// How often the wait for another thread asks.
const TICK: Duration = Duration::from_millis(20);

type Question = Box<dyn Fn() -> bool>;

thread_local! {
    static QUESTION: RefCell<Option<Question>> = const { RefCell::new(None) };
    static CALLS: Cell<u32> = const { Cell::new(0) };
    static WAS_REQUESTED: Cell<bool> = const { Cell::new(false) };
}

/// Does `work` on this thread. Meanwhile, [`is_requested`] answers as `question` does.
/// Returns `None` if the work was asked to stop, since its result then means nothing.
pub fn asking<T>(question: impl Fn() -> bool + 'static, work: impl FnOnce() -> T) -> Option<T> {
    let outer = QUESTION.replace(Some(Box::new(question)));
    let result = work();
    QUESTION.set(outer);
    (!WAS_REQUESTED.replace(false)).then_some(result)
}

/// It is cheap enough for an inner loop. Once it is true, it stays so until the work has ended.
pub fn is_requested() -> bool {
    CALLS.set(CALLS.get().wrapping_add(1));
    if CALLS.get().is_multiple_of(CALLS_PER_QUESTION) { ask() } else { WAS_REQUESTED.get() }
}

fn ask() -> bool {
    if !WAS_REQUESTED.get() {
        WAS_REQUESTED
            .set(QUESTION.with_borrow(|question| question.as_ref().is_some_and(|ask| ask())));
    }
    WAS_REQUESTED.get()
}

/// Does `work` on a thread of its own, for work with long steps that cannot ask, such as sorting.
/// If a stop is requested, this returns `None` at once, and the thread ends when it next asks.
pub fn abandonable<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> std::io::Result<Option<T>> {
    let is_abandoned = Arc::new(AtomicBool::new(false));
    let flag = Arc::clone(&is_abandoned);
    let (sender, result) = channel();
    std::thread::Builder::new()
        .spawn(move || _ = sender.send(asking(move || flag.load(Relaxed), work)))?;
    loop {
        match result.recv_timeout(TICK) {
            Ok(result) => return Ok(result),
            Err(RecvTimeoutError::Disconnected) => {
                return Err(std::io::Error::other("the harness failed, through a bug of its own"));
            }
            Err(RecvTimeoutError::Timeout) if ask() => break,
            Err(RecvTimeoutError::Timeout) => {}
        }
    }
    is_abandoned.store(true, Relaxed);
    Ok(None)
}
