//! A program and all that it starts, in a Job Object. They end when the harness does.
//!
//! The job has no limit on memory. That would count what is committed and never touched, and make
//! an allocation fail, which looks like any other crash.

use super::snapshot::{self, Process};
use super::{checked, duration, owned};
use crate::base::units::Size;
use std::io;
use std::os::windows::io::{AsRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::ptr;
use std::time::{Duration, Instant};
use windows_sys::Win32::System::Diagnostics::Debug::{SEM_FAILCRITICALERRORS, SetErrorMode};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_JOB_TIME, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION, JOBOBJECT_EXTENDED_LIMIT_INFORMATION,
    JobObjectBasicAccountingInformation, JobObjectBasicProcessIdList,
    JobObjectExtendedLimitInformation, QueryInformationJobObject, SetInformationJobObject,
    TerminateJobObject,
};
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED, OpenThread, ResumeThread, THREAD_SUSPEND_RESUME,
};

/// So many of its processes are looked at.
const MOST_PROCESSES: usize = 1024;
/// A process that has been ended lets go of its files within this time.
const LONGEST_END: Duration = Duration::from_secs(5);

pub struct Group(OwnedHandle);

/// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room.
#[repr(C)]
struct Members {
    assigned: u32,
    listed: u32,
    ids: [usize; MOST_PROCESSES],
}

impl Group {
    /// The kernel ends it soon after `cpu`, since a sample misses the processes that have ended.
    pub fn new(cpu: Duration) -> io::Result<Group> {
        // SAFETY: no pointer is given, and the handle is new.
        let job = unsafe { owned(CreateJobObjectW(ptr::null(), ptr::null())) }?;
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.PerJobUserTimeLimit = (cpu.as_millis() as i64 + 1000) * 10_000;
        // The last spares the user a window for each crash.
        limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
            | JOB_OBJECT_LIMIT_JOB_TIME
            | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        let place = (&raw const limits).cast();
        let size = size_of_val(&limits) as u32;
        // SAFETY: the place holds that kind of information.
        checked(unsafe {
            SetInformationJobObject(
                job.as_raw_handle(),
                JobObjectExtendedLimitInformation,
                place,
                size,
            )
        })?;
        Ok(Group(job))
    }

    /// The program runs only once it is in the group. Ctrl-C does not reach it.
    pub fn spawn(&self, command: &mut Command) -> io::Result<Child> {
        // Inherited: a library that is missing then gives an exit code, and no window to wait for.
        // SAFETY: it takes only a number.
        unsafe { SetErrorMode(SEM_FAILCRITICALERRORS) };
        let mut child =
            command.creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP).spawn()?;
        match self.admit(&child) {
            Ok(()) => Ok(child),
            Err(error) => child.kill().and(Err(error)),
        }
    }

    fn admit(&self, child: &Child) -> io::Result<()> {
        // SAFETY: both handles are open.
        checked(unsafe {
            AssignProcessToJobObject(self.0.as_raw_handle(), child.as_raw_handle())
        })?;
        for id in snapshot::processes(&[child.id()])?.into_iter().flat_map(|it| it.threads) {
            // SAFETY: the handle is new, and open for the second call.
            let count = unsafe {
                ResumeThread(owned(OpenThread(THREAD_SUSPEND_RESUME, 0, id))?.as_raw_handle())
            };
            checked((count != u32::MAX).into())?;
        }
        Ok(())
    }

    pub fn processes(&self) -> Vec<Process> {
        snapshot::processes(&self.members()).unwrap_or_default()
    }

    /// Ends every process, without waiting.
    pub fn kill(&self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.0.as_raw_handle(), 1) };
    }

    /// Ends every process, and returns the CPU time of all that there were.
    pub fn end(&self) -> Duration {
        self.kill();
        let start = Instant::now();
        while !self.members().is_empty() && start.elapsed() < LONGEST_END {
            std::thread::sleep(Duration::from_micros(200));
        }
        let mut account = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        self.query(JobObjectBasicAccountingInformation, &mut account);
        duration(account.TotalUserTime + account.TotalKernelTime)
    }

    fn members(&self) -> Vec<u32> {
        let mut members = Members { assigned: 0, listed: 0, ids: [0; MOST_PROCESSES] };
        self.query(JobObjectBasicProcessIdList, &mut members);
        members.ids.iter().take(members.listed as usize).map(|&id| id as u32).collect()
    }

    /// `answer` is plain data. It stays as it is if the call fails.
    fn query<T>(&self, kind: i32, answer: &mut T) {
        let place = ptr::from_mut(answer).cast();
        let size = size_of::<T>() as u32;
        // SAFETY: the place has that size.
        unsafe {
            QueryInformationJobObject(self.0.as_raw_handle(), kind, place, size, ptr::null_mut())
        };
    }
}

/// The most that a process had resident, which is still known after its end.
pub fn peak_of(child: &Child) -> Size {
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    let size = size_of_val(&counters) as u32;
    // SAFETY: the handle is open, and the place has that size.
    unsafe { K32GetProcessMemoryInfo(child.as_raw_handle(), &mut counters, size) };
    Size(counters.PeakWorkingSetSize as u64)
}
