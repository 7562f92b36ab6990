//! Lets the runs of a solution in LeetCode's style share one process, which saves starting it.
//!
//! A shared run may be changed by those before it, and its time and memory are not exact. So
//! whoever asks for sharing has to repeat a failure alone before reporting it.

use super::function::{turns, with_result};
use super::worker::Conditions;
use super::{Run, Worker};
use crate::base::units::Size;
use crate::compile::Program;
use crate::leetcode::{Exchange, REPLY_MARK};
use crate::process::{Execution, Exit, Resident, Runner, Tail};
use anyhow::Result;
use std::collections::hash_map::Entry;

/// A call that takes more than this part of its time limit is made alone, to measure it properly.
const PART_OF_LIMIT: u32 = 4;

impl Worker {
    /// Does `work`, whose runs may share a process with earlier ones. Also returns whether any did.
    pub fn sharing<T>(&mut self, work: impl FnOnce(&mut Worker) -> T) -> (T, bool) {
        self.sharing.is_on = true;
        let result = work(self);
        self.sharing.is_on = false;
        (result, std::mem::take(&mut self.sharing.was_used))
    }

    /// Ends the processes that were kept for sharing.
    pub fn end_shared_processes(&mut self) {
        self.sharing.residents.clear();
    }

    /// Returns `None` if the call has to be made alone: it may not share, or it did not go well.
    pub(super) fn call_shared(
        &mut self,
        program: &Program,
        conditions: Conditions,
        exchange: &Exchange,
    ) -> Result<Option<Run>> {
        if !self.sharing.is_on {
            return Ok(None);
        }
        let limits = conditions.limits;
        let resident = match self.sharing.residents.entry(program.key.clone()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => {
                let job = conditions.job(program, &[]);
                place.insert(Resident::new(Runner::new(self.is_contained)?, job, REPLY_MARK))
            }
        };
        let request = exchange.request();
        let answer = resident.ask(request.as_bytes(), limits.cpu / PART_OF_LIMIT, &self.cancel)?;
        let Some((output, time)) = answer else { return Ok(None) };
        let output = String::from_utf8_lossy(&output);
        let Some((_, Some(reply))) = turns(&output).next() else { return Ok(None) };
        let execution = Execution {
            exit: Exit::Code(0),
            stopped: None,
            cpu: time,
            wall: time,
            memory: Size(0),
            is_memory_upper_bound: false,
            was_denied: false,
        };
        let run = Run { is_shared: true, ..Run::new(program, execution, &limits, Tail::default()) };
        let run = Some(with_result(run, exchange, reply)).filter(|run| run.failure.is_none());
        self.sharing.was_used |= run.is_some();
        Ok(run)
    }
}
