//! The harness's handle on a supervisor process, whose code is in `supervisor.rs`.

use super::supervisor::{CONTAINED, SUPERVISOR_FLAG};
use super::{Handle, platform, wire};
use crate::base::units::Size;
use crate::process::{ContainmentGaps, Execution, Job};
use std::io;
use std::net::Shutdown;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};

/// A small second process that starts the programs. This keeps the harness's memory out of a
/// program's peak, and the program is still ended if the harness is killed.
pub struct Supervisor {
    process: Child,
    socket: UnixStream,
}

impl Supervisor {
    pub fn new(scratch: &Path, is_contained: bool) -> io::Result<Supervisor> {
        let (socket, their_end) = UnixStream::pair()?;
        let mut command = Command::new(platform::harness_program()?);
        crate::process::set_environment(&mut command, scratch);
        let process = command
            .arg0("supervisor")
            .arg(SUPERVISOR_FLAG)
            .arg(scratch)
            .arg(if is_contained { CONTAINED } else { "free" })
            .stdin(OwnedFd::from(their_end))
            .stdout(Stdio::null())
            .spawn()?;
        Ok(Supervisor { process, socket })
    }

    pub fn start(&mut self, job: &Job, streams: [Handle; 3]) -> io::Result<()> {
        wire::send_job(&self.socket, job, streams)
    }

    /// A handle that becomes ready when the program has ended.
    pub fn handle(&self) -> Handle<'_> {
        self.socket.as_fd()
    }

    pub fn stop(&self) {
        _ = wire::send_stop(&self.socket);
    }

    /// Waits for the program to end. The inner error means that it could not be started.
    pub fn finish(&mut self) -> io::Result<(io::Result<Execution>, ContainmentGaps)> {
        wire::receive_reply(&self.socket)
    }

    /// Whether the running program is computing rather than waiting.
    pub fn is_busy(&self) -> bool {
        platform::usage(self.process.id(), Size::UNLIMITED).is_busy
    }

    /// Tells the supervisor to end, without waiting, so that several can end at the same time.
    pub fn close(&self) {
        _ = self.socket.shutdown(Shutdown::Write);
    }
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        self.close();
        _ = self.process.wait();
    }
}
