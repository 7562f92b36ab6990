//! Work on all cores, with results in order.

use super::{Session, locked};
use crate::judge::Worker;
use anyhow::Result;
use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};
use std::sync::{Condvar, Mutex, PoisonError};

/// How far the work may run ahead of a slow item. Results that wait hold memory and files.
const LEAD: usize = 32;

struct Queue<T, D> {
    next_to_start: usize,
    next_to_deliver: usize,
    waiting: BTreeMap<usize, Result<T>>,
    deliver: D,
    /// Set once nothing more is wanted.
    end: Option<Result<()>>,
}

impl Session<'_> {
    /// Does `work` for each number and hands the results to `deliver` in order, until it breaks.
    /// So the outcome is the same for any number of jobs.
    pub fn in_order<T: Send>(
        &self,
        numbers: Range<usize>,
        work: impl Fn(&mut Worker, usize) -> Result<T> + Sync,
        deliver: impl FnMut(&mut Worker, usize, T) -> Result<ControlFlow<()>> + Send,
    ) -> Result<()> {
        let queue = Mutex::new(Queue {
            next_to_start: numbers.start,
            next_to_deliver: numbers.start,
            waiting: BTreeMap::new(),
            deliver,
            end: None,
        });
        let (progress, lead) = (Condvar::new(), LEAD.max(2 * self.jobs));
        let worker = |worker: &mut Worker| {
            let mut held = locked(&queue);
            loop {
                while held.end.is_none() && held.next_to_start >= held.next_to_deliver + lead {
                    held = progress.wait(held).unwrap_or_else(PoisonError::into_inner);
                }
                let number = held.next_to_start;
                if held.end.is_some() || number >= numbers.end {
                    return Ok(());
                }
                held.next_to_start += 1;
                drop(held);
                let result = work(worker, number);
                held = locked(&queue);
                let was_full = held.next_to_start >= held.next_to_deliver + lead;
                held.waiting.insert(number, result);
                held.deliver_ready(worker);
                if was_full {
                    progress.notify_all();
                }
            }
        };
        std::thread::scope(|scope| {
            // A worker that cannot start leaves its share to the others.
            for _ in 1..self.jobs.min(numbers.len()) {
                _ = std::thread::Builder::new().spawn_scoped(scope, || self.with_worker(worker));
            }
            self.with_worker(worker)
        })?;
        queue.into_inner().unwrap_or_else(PoisonError::into_inner).end.unwrap_or(Ok(()))
    }
}

impl<T, D: FnMut(&mut Worker, usize, T) -> Result<ControlFlow<()>>> Queue<T, D> {
    fn deliver_ready(&mut self, worker: &mut Worker) {
        while self.end.is_none()
            && let Some(result) = self.waiting.remove(&self.next_to_deliver)
        {
            match result.and_then(|value| (self.deliver)(worker, self.next_to_deliver, value)) {
                Ok(ControlFlow::Continue(())) => self.next_to_deliver += 1,
                ended => self.end = Some(ended.map(drop)),
            }
        }
    }
}
