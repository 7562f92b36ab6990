//! Runs numbered work on all cores, and delivers the results in order.
//!
//! Each thread takes the next number, does its work, and then delivers whichever results are next
//! in line. So results do not depend on the number of threads. Work never starts more than
//! `lead` numbers ahead of the next result to deliver, which limits the memory for waiting results.

use super::{Session, locked};
use crate::judge::Worker;
use anyhow::{Result, anyhow};
use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Condvar, Mutex, PoisonError};

/// How many items the work may run ahead of a slow one.
const LEAD: usize = 32;

type Work<'a, W, T> = &'a (dyn Fn(&mut W, usize) -> Result<T> + Sync);
type Deliver<'a, W, T> = &'a mut (dyn FnMut(&mut W, usize, T) -> Result<ControlFlow<()>> + Send);
/// Calls its argument with a worker, which one thread keeps for all its items.
type WithWorker<'a, W> = &'a (dyn Fn(&dyn Fn(&mut W)) -> Result<()> + Sync);

impl Session<'_> {
    /// Does `work` for each number, and passes the results to `deliver` in order. It stops when
    /// `deliver` breaks, or at the first error.
    pub fn in_order<T: Send>(
        &self,
        numbers: Range<usize>,
        work: impl Fn(&mut Worker, usize) -> Result<T> + Sync,
        deliver: impl FnMut(&mut Worker, usize, T) -> Result<ControlFlow<()>> + Send,
    ) -> Result<()> {
        self.in_order_within(LEAD.max(2 * self.jobs), numbers, work, deliver)
    }

    /// Like `in_order`, but work starts only when the result `lead` numbers before it is delivered.
    pub fn in_order_within<T: Send>(
        &self,
        lead: usize,
        numbers: Range<usize>,
        work: impl Fn(&mut Worker, usize) -> Result<T> + Sync,
        mut deliver: impl FnMut(&mut Worker, usize, T) -> Result<ControlFlow<()>> + Send,
    ) -> Result<()> {
        let with_worker = |work_loop: &dyn Fn(&mut Worker)| {
            self.with_worker(|worker| {
                work_loop(worker);
                Ok(())
            })
        };
        in_order(numbers, self.jobs.min(lead), lead, &with_worker, &work, &mut deliver)
    }
}

struct Queue<'a, W, T> {
    next_to_start: usize,
    next_to_deliver: usize,
    /// Results that are finished, but wait for an earlier one.
    waiting: BTreeMap<usize, Result<T>>,
    deliver: Deliver<'a, W, T>,
    /// The result of the whole run. Once this is set, no more work starts.
    final_result: Option<Result<()>>,
}

fn in_order<W, T: Send>(
    numbers: Range<usize>,
    jobs: usize,
    lead: usize,
    with_worker: WithWorker<W>,
    work: Work<W, T>,
    deliver: Deliver<W, T>,
) -> Result<()> {
    let queue = Mutex::new(Queue {
        next_to_start: numbers.start,
        next_to_deliver: numbers.start,
        waiting: BTreeMap::new(),
        deliver,
        final_result: None,
    });
    let progress = Condvar::new();
    let work_loop = |worker: &mut W| {
        let mut state = locked(&queue);
        loop {
            while state.final_result.is_none() && state.is_full(lead) {
                state = progress.wait(state).unwrap_or_else(PoisonError::into_inner);
            }
            let number = state.next_to_start;
            if state.final_result.is_some() || number >= numbers.end {
                return;
            }
            state.next_to_start += 1;
            drop(state);
            let result = work(worker, number);
            state = locked(&queue);
            let was_full = state.is_full(lead);
            state.waiting.insert(number, result);
            state.deliver_ready(worker);
            if was_full {
                progress.notify_all();
            }
        }
    };
    // A panic has to end the other threads too, or they would wait for its result for ever.
    let run_thread = || {
        catch_unwind(AssertUnwindSafe(|| with_worker(&work_loop))).unwrap_or_else(|_| {
            locked(&queue).final_result =
                Some(Err(anyhow!("the harness failed, through a bug of its own")));
            progress.notify_all();
            Ok(())
        })
    };
    std::thread::scope(|scope| {
        // If a thread or its worker cannot start, the others do its share.
        for _ in 1..jobs.min(numbers.len()) {
            _ = std::thread::Builder::new().spawn_scoped(scope, run_thread);
        }
        run_thread()
    })?;
    queue.into_inner().unwrap_or_else(PoisonError::into_inner).final_result.unwrap_or(Ok(()))
}

impl<W, T> Queue<'_, W, T> {
    /// Whether the work is so far ahead that no more may start until a result is delivered.
    fn is_full(&self, lead: usize) -> bool {
        self.next_to_start >= self.next_to_deliver + lead
    }

    /// Delivers results for as long as the next one in order is finished.
    fn deliver_ready(&mut self, worker: &mut W) {
        while self.final_result.is_none()
            && let Some(result) = self.waiting.remove(&self.next_to_deliver)
        {
            match result.and_then(|value| (self.deliver)(worker, self.next_to_deliver, value)) {
                Ok(ControlFlow::Continue(())) => self.next_to_deliver += 1,
                Ok(ControlFlow::Break(())) => self.final_result = Some(Ok(())),
                Err(error) => self.final_result = Some(Err(error)),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn delivered(work: Work<(), usize>) -> (Vec<usize>, Result<()>) {
        let mut seen = Vec::new();
        let with_worker = |work_loop: &dyn Fn(&mut ())| {
            work_loop(&mut ());
            Ok(())
        };
        let ended = in_order(0..1000, 4, LEAD, &with_worker, work, &mut |_, _, value| {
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
