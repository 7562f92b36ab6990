//! Lets a long computation notice that it should stop, without a flag passed through every call.

use std::cell::{Cell, RefCell};

/// Asking may cost a system call, so only one of this many calls asks.
const CALLS_PER_QUESTION: u32 = 256;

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
    if CALLS.get().is_multiple_of(CALLS_PER_QUESTION) && !WAS_REQUESTED.get() {
        WAS_REQUESTED
            .set(QUESTION.with_borrow(|question| question.as_ref().is_some_and(|ask| ask())));
    }
    WAS_REQUESTED.get()
}
