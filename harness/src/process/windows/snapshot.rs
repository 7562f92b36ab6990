//! Reads the kernel's list of every process and thread. Nothing else tells a thread that waits for
//! a core from one that sleeps.

use super::duration;
use crate::base::units::Size;
use std::io;
use std::time::Duration;
use windows_sys::Wdk::System::SystemInformation::{
    NtQuerySystemInformation, SystemProcessInformation,
};
use windows_sys::Win32::Foundation::STATUS_INFO_LENGTH_MISMATCH;
use windows_sys::Win32::System::WindowsProgramming::{
    SYSTEM_PROCESS_INFORMATION as ProcessRow, SYSTEM_THREAD_INFORMATION as ThreadRow,
};

/// The thread states Ready, Running, Standby, Transition and DeferredReady.
const BUSY_STATES: [u32; 5] = [1, 2, 3, 6, 7];
const WAITING: u32 = 5;
/// Reasons to wait: for a free page, and for a page from the disk in two ways.
const PAGING: [u32; 3] = [1, 2, 9];
const TRANSFER: u32 = 0;

pub struct Process {
    pub threads: Vec<u32>,
    /// The CPU time of the threads that are alive.
    pub cpu: Duration,
    pub memory: Size,
    pub peak: Size,
    pub is_busy: bool,
    /// It waits to read or write a file or a pipe.
    pub is_transferring: bool,
}

/// The processes among `ids` that exist.
pub fn processes(ids: &[u32]) -> io::Result<Vec<Process>> {
    let list = list()?;
    let mut found = Vec::new();
    let mut row = list.as_ptr().cast::<ProcessRow>();
    loop {
        // SAFETY: the kernel wrote a process's row here, aligned, and its threads' right after it.
        let (process, threads) = unsafe {
            let count = (*row).NumberOfThreads as usize;
            (&*row, std::slice::from_raw_parts(row.add(1).cast::<ThreadRow>(), count))
        };
        if ids.contains(&(process.UniqueProcessId as u32)) {
            // MS-TSTS 2.2.2.15.1 has these two as the times in the kernel and outside it.
            let times = threads.iter().flat_map(|thread| &thread.Reserved1[..2]);
            let waits_for = |reason: u32| {
                threads
                    .iter()
                    .any(|thread| (thread.ThreadState, thread.WaitReason) == (WAITING, reason))
            };
            found.push(Process {
                threads: threads.iter().map(|thread| thread.ClientId.UniqueThread as u32).collect(),
                cpu: duration(times.sum()),
                memory: Size(process.WorkingSetSize as u64),
                peak: Size(process.PeakWorkingSetSize as u64),
                is_busy: threads.iter().any(|thread| BUSY_STATES.contains(&thread.ThreadState))
                    || PAGING.into_iter().any(waits_for),
                is_transferring: waits_for(TRANSFER),
            });
        }
        if process.NextEntryOffset == 0 {
            return Ok(found);
        }
        // SAFETY: the offset leads to the next row.
        row = unsafe { row.byte_add(process.NextEntryOffset as usize) };
    }
}

/// The raw list. It is held in 64-bit words, so that its rows are aligned.
fn list() -> io::Result<Vec<u64>> {
    let mut needed = 1 << 19;
    loop {
        // The list may grow between two calls.
        let mut words = vec![0; needed as usize / 4];
        let buffer = words.as_mut_ptr().cast();
        let size = size_of_val(&*words) as u32;
        // SAFETY: the buffer has that size.
        match unsafe {
            NtQuerySystemInformation(SystemProcessInformation, buffer, size, &mut needed)
        } {
            0.. => return Ok(words),
            STATUS_INFO_LENGTH_MISMATCH => needed = needed.max(size),
            status => return Err(io::Error::other(format!("cannot list processes: {status:#X}"))),
        }
    }
}
