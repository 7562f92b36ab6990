//! The one loop behind `watch`, `check --watch` and `practice`.
//!
//! It does one thing at a time. Events, such as saves and keys, are handled at once, and only note
//! what has to be done. The slow work starts when no event has come for a moment, and the next
//! event cancels it. So a burst of saves leads to one run, and no run uses a file that is out of
//! date.

use super::Inbox;
use crate::process::Cancel;
use anyhow::Result;

/// What one command does with its events. An error from either step ends the loop.
pub trait Handler {
    type Event;

    /// Takes note of an event. This should be quick, since later events wait for it.
    fn handle(&mut self, event: Self::Event) -> Result<()>;

    /// Whether the events so far have left any work to do.
    fn has_work(&self) -> bool;

    /// Does the next piece of work. The next event sets `cancel`.
    fn work(&mut self, cancel: Cancel) -> Result<()>;

    fn is_finished(&self) -> bool {
        false
    }
}

/// Runs until the handler is finished. Ctrl-C ends it with the error `Cancelled`.
pub fn run_event_loop<H: Handler>(inbox: &Inbox<H::Event>, handler: &mut H) -> Result<()> {
    while !handler.is_finished() {
        let event = if handler.has_work() { inbox.next_if_soon()? } else { Some(inbox.wait()?) };
        match event {
            Some(event) => handler.handle(event)?,
            None => handler.work(inbox.cancel())?,
        }
    }
    Ok(())
}
