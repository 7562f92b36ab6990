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

/// At most this many of a group's processes are sampled.
const MAX_PROCESSES: usize = 1024;
/// How long to wait for killed processes to end and release their files.
const END_TIMEOUT: Duration = Duration::from_secs(5);

pub struct Group(OwnedHandle);

/// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with space for the ids.
#[repr(C)]
struct Members {
    assigned: u32,
    listed: u32,
    ids: [usize; MAX_PROCESSES],
}

impl Group {
    /// The kernel ends the group soon after it has used `cpu`. That is needed because a sample
    /// misses the processes that have ended.
    pub fn new(cpu: Duration) -> io::Result<Group> {
        // SAFETY: no pointer is given, and the handle is new.
        let job = unsafe { owned(CreateJobObjectW(ptr::null(), ptr::null())) }?;
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.PerJobUserTimeLimit = (cpu.as_millis() as i64 + 1000) * 10_000;
        // The last flag spares the user a window for each crash.
        limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
            | JOB_OBJECT_LIMIT_JOB_TIME
            | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        let pointer = (&raw const limits).cast();
        let size = size_of_val(&limits) as u32;
        // SAFETY: the pointer is to that kind of information.
        checked(unsafe {
            SetInformationJobObject(
                job.as_raw_handle(),
                JobObjectExtendedLimitInformation,
                pointer,
                size,
            )
        })?;
        Ok(Group(job))
    }

    /// The program runs only once it is in the group. Ctrl-C does not reach it.
    pub fn spawn(&self, command: &mut Command) -> io::Result<Child> {
        // The child inherits this mode. A missing library then gives an exit code, and not a
        // window. SAFETY: it takes only a number.
        unsafe { SetErrorMode(SEM_FAILCRITICALERRORS) };
        let mut child =
            command.creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP).spawn()?;
        match self.add_and_resume(&child) {
            Ok(()) => Ok(child),
            Err(error) => child.kill().and(Err(error)),
        }
    }

    fn add_and_resume(&self, child: &Child) -> io::Result<()> {
        // SAFETY: both handles are open.
        checked(unsafe {
            AssignProcessToJobObject(self.0.as_raw_handle(), child.as_raw_handle())
        })?;
        for id in
            snapshot::processes(&[child.id()])?.into_iter().flat_map(|process| process.threads)
        {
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

    /// Ends every process, and returns the CPU time of all that ever were in the group.
    pub fn end(&self) -> Duration {
        self.kill();
        let start = Instant::now();
        while !self.members().is_empty() && start.elapsed() < END_TIMEOUT {
            std::thread::sleep(Duration::from_micros(200));
        }
        let mut account = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        self.query(JobObjectBasicAccountingInformation, &mut account);
        duration(account.TotalUserTime + account.TotalKernelTime)
    }

    fn members(&self) -> Vec<u32> {
        let mut members = Members { assigned: 0, listed: 0, ids: [0; MAX_PROCESSES] };
        self.query(JobObjectBasicProcessIdList, &mut members);
        members.ids.iter().take(members.listed as usize).map(|&id| id as u32).collect()
    }

    /// `answer` is plain data. It stays as it is if the call fails.
    fn query<T>(&self, kind: i32, answer: &mut T) {
        let pointer = ptr::from_mut(answer).cast();
        let size = size_of::<T>() as u32;
        // SAFETY: the pointer is to that many bytes.
        unsafe {
            QueryInformationJobObject(self.0.as_raw_handle(), kind, pointer, size, ptr::null_mut())
        };
    }
}

/// A process's peak resident memory, which is still known after it has ended.
pub fn peak_of(child: &Child) -> Size {
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    let size = size_of_val(&counters) as u32;
    // SAFETY: the handle is open, and `counters` has that size.
    unsafe { K32GetProcessMemoryInfo(child.as_raw_handle(), &mut counters, size) };
    Size(counters.PeakWorkingSetSize as u64)
}
