//! Work on all cores, with results in order.

use super::{Session, locked};
use crate::judge::Worker;
use anyhow::{Result, anyhow};
use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Condvar, Mutex, PoisonError};

/// How far the work may run ahead of a slow item. Results that wait hold memory and files.
const LEAD: usize = 32;

type Work<'a, W, T> = &'a (dyn Fn(&mut W, usize) -> Result<T> + Sync);
type Deliver<'a, W, T> = &'a mut (dyn FnMut(&mut W, usize, T) -> Result<ControlFlow<()>> + Send);
/// Lends a worker to one thread.
type Lend<'a, W> = &'a (dyn Fn(&dyn Fn(&mut W)) -> Result<()> + Sync);

impl Session<'_> {
    /// Does `work` for each number and hands the results to `deliver` in order, until it breaks.
    /// So the outcome is the same for any number of jobs.
    pub fn in_order<T: Send>(
        &self,
        numbers: Range<usize>,
        work: impl Fn(&mut Worker, usize) -> Result<T> + Sync,
        deliver: impl FnMut(&mut Worker, usize, T) -> Result<ControlFlow<()>> + Send,
    ) -> Result<()> {
        self.in_order_within(LEAD.max(2 * self.jobs), numbers, work, deliver)
    }

    /// The same, where no work starts before the result `lead` numbers back has been delivered.
    pub fn in_order_within<T: Send>(
        &self,
        lead: usize,
        numbers: Range<usize>,
        work: impl Fn(&mut Worker, usize) -> Result<T> + Sync,
        mut deliver: impl FnMut(&mut Worker, usize, T) -> Result<ControlFlow<()>> + Send,
    ) -> Result<()> {
        let lend = |serve: &dyn Fn(&mut Worker)| {
            self.with_worker(|worker| {
                serve(worker);
                Ok(())
            })
        };
        in_order(numbers, self.jobs.min(lead), lead, &lend, &work, &mut deliver)
    }
}

struct Queue<'a, W, T> {
    next_to_start: usize,
    next_to_deliver: usize,
    waiting: BTreeMap<usize, Result<T>>,
    deliver: Deliver<'a, W, T>,
    /// Set once nothing more is wanted.
    end: Option<Result<()>>,
}

fn in_order<W, T: Send>(
    numbers: Range<usize>,
    jobs: usize,
    lead: usize,
    lend: Lend<W>,
    work: Work<W, T>,
    deliver: Deliver<W, T>,
) -> Result<()> {
    let queue = Mutex::new(Queue {
        next_to_start: numbers.start,
        next_to_deliver: numbers.start,
        waiting: BTreeMap::new(),
        deliver,
        end: None,
    });
    let progress = Condvar::new();
    let serve = |worker: &mut W| {
        let mut held = locked(&queue);
        loop {
            while held.end.is_none() && held.next_to_start >= held.next_to_deliver + lead {
                held = progress.wait(held).unwrap_or_else(PoisonError::into_inner);
            }
            let number = held.next_to_start;
            if held.end.is_some() || number >= numbers.end {
                return;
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
    // The others would wait for ever for the result of a thread that panicked.
    let thread = || {
        catch_unwind(AssertUnwindSafe(|| lend(&serve))).unwrap_or_else(|_| {
            locked(&queue).end = Some(Err(anyhow!("the harness failed, through a bug of its own")));
            progress.notify_all();
            Ok(())
        })
    };
    std::thread::scope(|scope| {
        // A worker that cannot start leaves its share to the others.
        for _ in 1..jobs.min(numbers.len()) {
            _ = std::thread::Builder::new().spawn_scoped(scope, thread);
        }
        thread()
    })?;
    queue.into_inner().unwrap_or_else(PoisonError::into_inner).end.unwrap_or(Ok(()))
}

impl<W, T> Queue<'_, W, T> {
    fn deliver_ready(&mut self, worker: &mut W) {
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

#[cfg(test)]
mod tests {
    use super::*;

    fn delivered(work: Work<(), usize>) -> (Vec<usize>, Result<()>) {
        let mut seen = Vec::new();
        let lend = |serve: &dyn Fn(&mut ())| {
            serve(&mut ());
            Ok(())
        };
        let ended = in_order(0..1000, 4, LEAD, &lend, work, &mut |_, _, value| {
            seen.push(value);
            Ok(ControlFlow::Continue(()))
        });
        (seen, ended)
    }

    #[test]
    fn results_arrive_in_order_up_to_the_first_error() {
        let (seen, ended) =
            delivered(&|_, number| if number == 700 { Err(anyhow!("no")) } else { Ok(number) });
        assert_eq!(seen, Vec::from_iter(0..700));
        assert_eq!(ended.unwrap_err().to_string(), "no");
    }

    #[test]
    fn a_panic_in_one_worker_ends_the_others_with_an_error() {
        let (seen, ended) =
            delivered(&|_, number| if number == 5 { panic!("a bug") } else { Ok(number) });
        assert!(seen.len() <= 5 && ended.is_err());
    }
}
