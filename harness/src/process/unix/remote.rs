//! The harness's side of a supervisor.

use super::supervisor::{CONTAINED, SUPERVISOR_FLAG};
use super::{Handle, platform, wire};
use crate::base::units::Size;
use crate::process::{ContainmentGaps, Execution, Job};
use std::fs;
use std::io;
use std::net::Shutdown;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::fs::{DirBuilderExt, PermissionsExt};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};

/// A small second process, which starts the programs. That keeps the harness's own memory out of a
/// program's peak, and leaves someone to end the program if the harness is killed.
pub struct Supervisor {
    process: Child,
    socket: UnixStream,
}

impl Supervisor {
    pub fn new(scratch: &Path, is_contained: bool) -> io::Result<Supervisor> {
        let (socket, their_end) = UnixStream::pair()?;
        let mut command = Command::new(platform::own_program()?);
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

    /// It is ready once the program has ended.
    pub fn handle(&self) -> Handle<'_> {
        self.socket.as_fd()
    }

    pub fn stop(&self) {
        _ = wire::send_stop(&self.socket);
    }

    /// Waits for the program's end. The inner error is that it could not be started.
    pub fn finish(&mut self) -> io::Result<(io::Result<Execution>, ContainmentGaps)> {
        wire::receive_reply(&self.socket)
    }

    /// Whether the running program is computing rather than waiting.
    pub fn is_busy(&self) -> bool {
        platform::usage(self.process.id(), Size::UNLIMITED).is_busy
    }

    /// Lets it begin to end, so that several can do so side by side.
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

/// Makes a folder that no other user can look into.
pub fn make_private_folder(path: &Path) -> io::Result<()> {
    fs::DirBuilder::new().mode(0o700).create(path)
}

/// Removes a folder, even one that a program took its own rights to away from.
pub fn remove_folder(folder: &Path) -> io::Result<()> {
    fs::remove_dir_all(folder).or_else(|_| {
        fs::set_permissions(folder, fs::Permissions::from_mode(0o700))?;
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            if entry.file_type()?.is_dir() {
                remove_folder(&entry.path())?;
            }
        }
        fs::remove_dir_all(folder)
    })
}
