//! A queue of events. Each event also cancels the work in hand, which it has put out of date.

use crate::process::Cancel;
use crate::session::locked;
use anyhow::Result;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::time::Duration;

/// How long to wait for a further event. One save makes several: a rename, a write, a change of
/// mode.
const QUIET: Duration = Duration::from_millis(25);

pub struct Inbox<T> {
    receiver: Receiver<T>,
    sender: InboxSender<T>,
    interrupt: Cancel,
}

/// Puts events into an inbox, from any thread.
pub struct InboxSender<T> {
    channel: Sender<T>,
    /// The flag of the work in hand. The next event sets it.
    current: Arc<Mutex<Cancel>>,
}

impl<T> InboxSender<T> {
    pub fn send(&self, event: T) {
        let current = locked(&self.current);
        _ = self.channel.send(event);
        current.set();
    }
}

impl<T> Inbox<T> {
    pub fn new(interrupt: &Cancel) -> Result<Inbox<T>> {
        let (channel, receiver) = mpsc::channel();
        let current = Arc::new(Mutex::new(interrupt.child()?));
        Ok(Inbox {
            receiver,
            sender: InboxSender { channel, current },
            interrupt: interrupt.clone(),
        })
    }

    pub fn sender(&self) -> InboxSender<T> {
        InboxSender {
            channel: self.sender.channel.clone(),
            current: Arc::clone(&self.sender.current),
        }
    }

    /// The flag that cancels work which starts now.
    pub fn cancel(&self) -> Cancel {
        locked(&self.sender.current).clone()
    }

    /// The next event. If none comes for a moment, it returns `None` and makes a fresh cancel flag.
    pub fn next_if_soon(&self) -> Result<Option<T>> {
        self.interrupt.check()?;
        if let Ok(event) = self.receiver.recv_timeout(QUIET) {
            return Ok(Some(event));
        }
        // Senders hold this lock too, so no event can slip in between the last look and the fresh
        // flag.
        let mut current = locked(&self.sender.current);
        let late = self.receiver.try_recv().ok();
        if late.is_none() {
            *current = self.interrupt.child()?;
        }
        Ok(late)
    }

    pub fn wait(&self) -> Result<T> {
        loop {
            match self.next_if_soon()? {
                Some(event) => return Ok(event),
                None => self.cancel().wait()?,
            }
        }
    }
}
