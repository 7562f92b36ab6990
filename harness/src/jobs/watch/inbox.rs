//! A queue of things that happen, each of which cancels the work that it makes out of date.

use crate::process::Cancel;
use crate::session::locked;
use anyhow::Result;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex};
use std::time::Duration;

/// One save is several events, such as a rename, a write and a change of mode.
const QUIET: Duration = Duration::from_millis(25);

pub struct Inbox<T> {
    receiver: Receiver<T>,
    post: Post<T>,
    interrupt: Cancel,
}

pub struct Post<T> {
    sender: Sender<T>,
    /// Set by the next event.
    current: Arc<Mutex<Cancel>>,
}

impl<T> Post<T> {
    pub fn send(&self, event: T) {
        let current = locked(&self.current);
        _ = self.sender.send(event);
        current.set();
    }
}

impl<T> Inbox<T> {
    pub fn new(interrupt: &Cancel) -> Result<Inbox<T>> {
        let (sender, receiver) = channel();
        let current = Arc::new(Mutex::new(interrupt.child()?));
        Ok(Inbox { receiver, post: Post { sender, current }, interrupt: interrupt.clone() })
    }

    pub fn post(&self) -> Post<T> {
        Post { sender: self.post.sender.clone(), current: Arc::clone(&self.post.current) }
    }

    /// The flag for work that starts now.
    pub fn cancel(&self) -> Cancel {
        locked(&self.post.current).clone()
    }

    /// The next event or, once all has been quiet for a moment, `None`.
    pub fn soon(&self) -> Result<Option<T>> {
        self.interrupt.check()?;
        if let Ok(event) = self.receiver.recv_timeout(QUIET) {
            return Ok(Some(event));
        }
        let mut current = locked(&self.post.current);
        let late = self.receiver.try_recv().ok();
        if late.is_none() {
            *current = self.interrupt.child()?;
        }
        Ok(late)
    }

    pub fn wait(&self) -> Result<T> {
        loop {
            match self.soon()? {
                Some(event) => return Ok(event),
                None => self.cancel().wait()?,
            }
        }
    }

    /// Waits for an event, and returns it with those that follow at once.
    pub fn burst(&self) -> Result<Vec<T>> {
        let mut events = vec![self.wait()?];
        while let Some(event) = self.soon()? {
            events.push(event);
        }
        Ok(events)
    }
}
